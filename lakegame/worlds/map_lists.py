"""The Python and JSON lists in a map file. The text is scanned, never evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from lakegame.errors import InputError
from lakegame.worlds.map_row import OTHER_COMMENT, Row, words_in

TOKEN = re.compile(
    rf"""(?P<comment>#[^\n]*)|{OTHER_COMMENT}|[bru]?(?P<text>"[^"\n]*"|'[^'\n]*')"""
    r"|(?P<word>[-+−–]?(?:[0-9]*\.)?[0-9]+(?:e[-+]?[0-9]+)?(?!\w)|\w+)|(?P<sign>\S)"
)
UNQUOTED_ROCKS = re.compile(r"#[#SFHG]*[\s,\]]*", re.IGNORECASE)
CLOSERS = {"[": "]", "(": ")", "{": "}"}
SUMS = tuple("+-−–—*/")
DEEPEST = 50


@dataclass
class Brackets:
    """A list, or a tuple or a dict inside one."""

    name: str
    line: int
    closer: str
    items: list["Row | Brackets"] = field(default_factory=list)

    @property
    def inner(self) -> list["Brackets"]:
        return [item for item in self.items if isinstance(item, Brackets)]

    @property
    def parts(self) -> list[Row]:
        return [item for item in self.items if isinstance(item, Row)]

    @property
    def holds_rows(self) -> bool:
        """As ["SF", "FG"] does, where ["S", "F"] and ["SF"] are each one row."""
        return len(self.parts) > 1 and all(len(part.tiles) > 1 for part in self.parts)

    def as_row(self) -> Row:
        return Row(self.line, tuple(chain(*(part.words for part in self.parts))))


def lists_in(text: str) -> Iterator[tuple[str, list[Row]]]:
    """Each list that could be a map, with the name before it."""
    for outermost in _scan(text):
        yield from _maps_in(outermost)


def _maps_in(brackets: Brackets) -> Iterator[tuple[str, list[Row]]]:
    inner = brackets.inner
    if any(each.inner for each in inner) or (inner and all(each.holds_rows for each in inner)):
        for each in inner:
            yield from _maps_in(each)
    else:
        rows = [item if isinstance(item, Row) else item.as_row() for item in brackets.items]
        yield brackets.name, rows


def _scan(text: str) -> Iterator[Brackets]:
    name, line, seen, quoted = "", 1, 0, True
    unclosed: list[Brackets] = []
    for token in TOKEN.finditer(text):
        line, seen = line + text.count("\n", seen, token.start()), token.start()
        word, sign = token["text"] or token["word"], token["sign"]
        if unclosed and not quoted and UNQUOTED_ROCKS.fullmatch(token["comment"] or ""):
            raise InputError(f"has a # on line {line} that may be a rock. Put each row in quotes.")
        if word:
            quoted = token["text"] is not None
            if not unclosed or unclosed[-1].closer == "}":
                name = word.strip("\"'").lower()
            if unclosed:
                unclosed[-1].items.append(Row(line, words_in(word)))
        elif unclosed and sign in SUMS:  # No sum is worked out, so it is refused as a tile.
            unclosed[-1].items.append(Row(line, (sign,)))
        elif sign == "[" or (unclosed and sign in CLOSERS):
            if len(unclosed) == DEEPEST:
                raise InputError(f"has more than {DEEPEST} open brackets on line {line}.")
            opened = Brackets(name, line, CLOSERS[sign])
            if unclosed:
                unclosed[-1].items.append(opened)
            unclosed.append(opened)
        elif any(sign == each.closer for each in unclosed):
            closed = unclosed.pop()
            while closed.closer != sign:
                closed = unclosed.pop()
            if not unclosed:
                yield closed
    if unclosed and unclosed[0].items:
        raise InputError(f"has a list on line {unclosed[0].line} that is never closed with ].")
