"""The rows of a map that is written one row a line.

`#` is a rock wherever that makes a row of the right width. Elsewhere it begins a comment.
"""

import re
from collections import Counter
from itertools import dropwhile
from typing import NamedTuple

from lakegame.errors import InputError
from lakegame.worlds.lake import LONGEST_SIDE
from lakegame.worlds.tiles import LETTERS, ROCK, is_exit, is_tile

OTHER_COMMENT = r"(?://|```|sep=)[^\n]*"
SEPARATORS = re.compile(r"""[\s,;|"']+""")
DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
ROW_NUMBER = re.compile(r"#\s*([0-9]{1,3})\s*$")
LONGEST_ROW = 4000
"""In characters. A `#` further along than this is never a rock."""

Tiles = tuple[str, ...]


class Row(NamedTuple):
    line: int
    tiles: Tiles


def tiles_in(text: str) -> Tiles:
    """Letters need no separator between them, and numbers do."""
    words = _words(text)
    return tuple(tile for word in words for tile in ([word] if is_exit(word) else word))


def _words(text: str) -> list[str]:
    text = text.upper().replace("−", "-").strip(" ,")
    if re.search("[;\t ]", text) and "," not in DECIMAL_COMMA.sub("", text):
        text = DECIMAL_COMMA.sub(".", text)
    return [word for word in SEPARATORS.split(text) if word]


def plain_rows(text: str) -> list[Row]:
    texts = _without_row_numbers(re.sub(OTHER_COMMENT, "", text).split("\n"))
    lines = [_Line(number, line) for number, line in enumerate(texts, 1) if _words(line)]
    if not lines:
        return []
    width = _width(lines)
    usual = next((line for line in reversed(lines) if set(line.longest) & set(LETTERS)), lines[0])
    lines = [line for line in lines if not line.is_numbering(usual.separator, width)]
    rows = [Row(line.number, tiles) for line in lines if (tiles := line.row(width))]
    rows = _without_title(rows, width)
    if rows:
        _refuse_doubtful_comments(lines, rows, width)
    _refuse_row_numbers(rows)
    return rows


class _Line:
    def __init__(self, number: int, text: str) -> None:
        self.number, self.text = number, text
        self.before_comment = tiles_in(text.partition("#")[0])
        self.with_rocks: list[Tiles] = []
        """The rows that it could be if a `#` is a rock, the longest last."""
        if "#" in text:
            comments = [match.start() for match in re.finditer(r"\s#", text[:LONGEST_ROW])]
            for end in [*comments[: 2 * LONGEST_SIDE], len(text)]:
                if "#" in text[:end] and _is_clearly_a_row(text[:end]):
                    self.with_rocks.append(tiles_in(text[:end]))

    @property
    def longest(self) -> Tiles:
        return self.with_rocks[-1] if self.with_rocks else self.before_comment

    @property
    def separator(self) -> str:
        """What stands after its first tile."""
        match = re.match(r"""[\s"'|]*(?:[-+−.0-9]+|.)["']?( *[,;|\t]| ?)""", self.text)
        return (match[1].strip(" ") or match[1]) if match else ""

    def is_numbering(self, separator: str, width: int) -> bool:
        """Whether it is a comment such as `# 0 1 2` or `# 2024`, and not a rock beside exits."""
        numbers = self.longest[1:]
        if self.before_comment or not numbers or not all(map(is_exit, numbers)):
            return False
        unsigned = all(tile.isdecimal() for tile in numbers)
        return unsigned and (self.separator != separator or (width > 2 and _counts_up(numbers)))

    def row(self, width: int) -> Tiles:
        """Empty for a comment."""
        for tiles in self.with_rocks:
            if len(tiles) == width:
                return tiles
        return self.before_comment if len(self.before_comment) in (0, width) else self.longest


def _is_clearly_a_row(text: str) -> bool:
    """All tiles, and either all separated or none. `SFFF # 1` is a row and a comment."""
    words = _words(text)
    if len(words) == 1:
        return set(words[0]) <= {*LETTERS, ROCK}
    return all(map(is_tile, words))


def _width(lines: list[_Line]) -> int:
    """A row with no rock leaves no doubt. With none of those, most rows are taken to be right."""
    rows = [line for line in lines if set(line.longest) & set(LETTERS)]
    rows = [line for line in rows if all(map(is_tile, line.longest))] or rows or lines
    sure = [line for line in rows if not line.with_rocks]
    likely = [line for line in rows if line.before_comment]
    return Counter(len(line.longest) for line in sure or likely or rows).most_common(1)[0][0]


def _without_row_numbers(lines: list[str]) -> list[str]:
    """Rows that end in `# 0`, `# 1` and so on have comments there, not a wall and exits."""
    rows = [line for line in lines if _words(line.partition("#")[0])]
    numbers = [match[1] for line in rows if (match := ROW_NUMBER.search(line))]
    if len(numbers) > 1 and len(numbers) >= len(rows) - 1 and _counts_up(numbers):
        return [ROW_NUMBER.sub("", line) for line in lines]
    return lines


def _counts_up(tiles: list[str] | Tiles) -> bool:
    return any(list(tiles) == [str(n + first) for n in range(len(tiles))] for first in (0, 1))


def _without_title(rows: list[Row], width: int) -> list[Row]:
    def is_title(row: Row) -> bool:
        """It is mostly other letters, and could not pass for a row with a slip in it."""
        tiles = row.tiles
        if all(tile.isdecimal() for tile in tiles):
            size = (str(len(rows) - 1), str(width))
            return len(tiles) != width or _counts_up(tiles) or tiles == size or width == 1
        if all(map(is_tile, tiles)):
            return False
        letters, length = sum(tile in LETTERS for tile in tiles), len("".join(tiles))
        return 2 * letters < length and not (letters and len(tiles) == width)

    return list(dropwhile(is_title, rows)) or rows


def _refuse_doubtful_comments(lines: list[_Line], rows: list[Row], width: int) -> None:
    """A row with a tile too many or too few must not be dropped for a comment."""
    taken = {row.line for row in rows}
    has_rocks = any(row.tiles.count(ROCK) for row in rows if set(row.tiles) != {ROCK})
    for line in lines:
        tiles = tiles_in(line.text)
        if line.number in taken or line.before_comment or not all(map(is_tile, tiles)):
            continue
        rest = tuple(dropwhile(lambda tile: tile == ROCK, tiles))
        has_letters = bool(set(rest) & set(LETTERS))
        # With a whole row after its #, it is one that was switched off.
        nearly = abs(len(tiles) - width) == 1 and bool(line.with_rocks) and len(rest) != width
        rocky = has_rocks or (has_letters and tiles.count(ROCK) > 1)
        if (len(tiles) == width and has_letters) or (nearly and rocky):
            raise InputError(
                f"has {len(tiles)} tiles on line {line.number}, which may be a row or a comment. "
                f"Write a row like the others, with {width} tiles, or begin a comment with //."
            )


def _refuse_row_numbers(rows: list[Row]) -> None:
    """A spreadsheet's row numbers would pass for exits."""
    if len(rows) > 1 and _counts_up([row.tiles[0] for row in rows]):
        raise InputError(
            "has row numbers in its first column. Remove them or, if they are exits, write +1 "
            "for 1 and so on."
        )
