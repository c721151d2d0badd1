"""The Python and JSON lists in a map file. The text is scanned, never evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lakegame.errors import InputError

COMMENT = r"(?:#|//|```|sep=)[^\n]*"
TOKEN = re.compile(rf"""{COMMENT}|[bru]?(?P<text>"[^"\n]*"|'[^'\n]*')|(?P<word>\w+)|(?P<sign>\S)""")
SEPARATORS = re.compile(r"""[\s,;|"']""")
CLOSERS = {"[": "]", "(": ")", "{": "}"}
DEEPEST = 50


class Row(NamedTuple):
    line: int
    tiles: str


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
    def words(self) -> list[str]:
        return [item.tiles for item in self.items if isinstance(item, Row)]

    @property
    def holds_rows(self) -> bool:
        """As ["SF", "FG"] does, where ["S", "F"] and ["SF"] are each one row."""
        return len(self.words) > 1 and all(len(word) > 1 for word in self.words)


def bare(text: str) -> str:
    return SEPARATORS.sub("", text).upper()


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
        rows = [
            item if isinstance(item, Row) else Row(item.line, "".join(item.words))
            for item in brackets.items
        ]
        yield brackets.name, rows


def _scan(text: str) -> Iterator[Brackets]:
    name, line, seen = "", 1, 0
    unclosed: list[Brackets] = []
    for token in TOKEN.finditer(text):
        line, seen = line + text.count("\n", seen, token.start()), token.start()
        word, sign = token["text"] or token["word"], token["sign"]
        if word:
            if not unclosed or unclosed[-1].closer == "}":
                name = word.strip("\"'").lower()
            if unclosed:
                unclosed[-1].items.append(Row(line, bare(word)))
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
