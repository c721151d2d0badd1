"""The Python and JSON lists in a map file. The text is scanned, never evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lakegame.base.errors import InputError
from lakegame.worlds.map_row import BLANK, OTHER_COMMENT, Row, normalized, split_row, splitter

TOKEN = re.compile(
    rf"""(?P<comment>#[^\n]*)|{OTHER_COMMENT}|[bru]?(?P<text>"[^"\n]*"|'[^'\n]*')"""
    r"|(?P<word>[-+−–]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?(?!\w)|\w+)"
    r"|(?P<sign>\S)"
)
UNQUOTED_ROCKS = re.compile(r"#[#SFHG.]*[\s,\]]*", re.IGNORECASE)
CLOSERS = {"[": "]", "(": ")", "{": "}"}
PUNCTUATION = ",;:|\\[](){}"
DEEPEST = 50


class Item(NamedTuple):
    line: int
    text: str


@dataclass
class Brackets:
    """A list, or a tuple or a dict inside one."""

    name: str
    line: int
    closer: str
    items: list["Item | Brackets"] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.items if isinstance(item, Item)]

    @property
    def holds_rows(self) -> bool:
        """As ["SF", "FG"] does, where ["S", "F"] and ["SF"] are each one row."""
        return len(self.texts) > 1 and all(len(split_row(text)) > 1 for text in self.texts)


def lists_in(text: str) -> Iterator[tuple[str, list[Row]]]:
    """Each list that could be a map, with the name before it."""
    for outermost in _scan(text):
        yield from _maps_in(outermost)


def _maps_in(brackets: Brackets) -> Iterator[tuple[str, list[Row]]]:
    inner = [item for item in brackets.items if isinstance(item, Brackets)]
    is_deeper = any(isinstance(item, Brackets) for each in inner for item in each.items)
    if is_deeper or (inner and all(each.holds_rows for each in inner)):
        for each in inner:
            yield from _maps_in(each)
        return
    cells = [[item.text] if isinstance(item, Item) else item.texts for item in brackets.items]
    split = splitter([texts[0] for texts in cells if len(texts) == 1])
    rows = []
    for item, texts in zip(brackets.items, cells, strict=True):
        tiles = split(texts[0]) if len(texts) == 1 else tuple(map(normalized, texts))
        rows.append(Row(item.line, tiles or (BLANK,)))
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
                unclosed[-1].items.append(Item(line, word[1:-1] if quoted else word))
        elif unclosed and sign and sign not in PUNCTUATION:  # No sum is worked out.
            unclosed[-1].items.append(Item(line, sign))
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
