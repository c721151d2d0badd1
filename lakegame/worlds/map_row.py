"""One row of a map, as it was written."""

import re
from dataclasses import dataclass
from functools import cached_property

from lakegame.worlds.tiles import is_exit

OTHER_COMMENT = r"(?://|```|sep=)[^\n]*"
MINUS_SIGNS = str.maketrans("−–", "--")
SEPARATORS = re.compile(r"""[\s;|"']+""")
DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")
"""Or decimals, in much of the world."""

Tiles = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    line: int
    words: tuple[str, ...]
    """What stands between the separators."""

    @cached_property
    def tiles(self) -> Tiles:
        """Letters need no separator between them, and numbers do."""
        tiles: list[str] = []
        for word in self.words:
            tiles += [word] if is_number(word) else word
        return tuple(tiles)

    @property
    def is_separated(self) -> bool:
        return len(self.words) == len(self.tiles)


def is_number(word: str) -> bool:
    return is_exit(word) or THOUSANDS.fullmatch(word) is not None


def words_in(text: str) -> tuple[str, ...]:
    text = text.upper().translate(MINUS_SIGNS).strip(" ,")
    commas_separate = "," in DECIMAL_COMMA.sub("", text) or not re.search("[;\t ]", text)
    words = SEPARATORS.split(text.replace(",", " ") if commas_separate else text)
    return tuple(
        word if THOUSANDS.fullmatch(word) else word.replace(",", ".") for word in words if word
    )
