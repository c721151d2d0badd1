"""The rows of a map that is written one row a line.

`#` is a rock wherever that makes a row of the right width. Elsewhere it begins a comment.
A line that could be either, or could be a title or a row of exits, is refused.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from lakegame.errors import InputError
from lakegame.worlds.map_row import OTHER_COMMENT, Row, is_number, words_in
from lakegame.worlds.tiles import LETTERS, ROCK, is_exit, is_tile

BEFORE_A_COMMENT = re.compile(r"(?=\s#)")
FIRST_TILE = re.compile(r"""[\s"'|]*(?:[-+−.0-9]+|.)["']?""")
ROW_NUMBER = re.compile(r"#\s*([0-9]{1,3})\s*$")


def plain_rows(text: str) -> list[Row]:
    texts = _without_row_numbers(re.sub(OTHER_COMMENT, "", text).split("\n"))
    lines = [_Line(number, line) for number, line in enumerate(texts, 1) if words_in(line)]
    if not lines:
        return []
    width = _width(lines)
    usual = next((line for line in reversed(lines) if _has_letters(line.longest)), lines[0])
    lines = [line for line in lines if not line.is_numbering(usual.separator, width)]
    rows = [row for line in lines if (row := line.row(width)).tiles]
    rows = _without_title(rows, width)
    if rows:
        _refuse_doubtful_comments(lines, rows, width)
        _refuse_doubtful_numbers(rows)
    return rows


class _Line:
    def __init__(self, number: int, text: str) -> None:
        self.number, self.text = number, text
        self.before_comment = Row(number, words_in(text.partition("#")[0]))
        self.longest = self.before_comment
        """The most of it that can be a row."""
        self.widths: list[int] = []
        """After how many tiles the row can end, if a `#` is a rock."""
        if "#" in text:
            self._find_rocks()

    def _find_rocks(self) -> None:
        """A row is all tiles, and either all separated or none. `SFFF # 1` ends in a comment."""
        words: list[str] = []
        has_rock = False
        for part in BEFORE_A_COMMENT.split(self.text):
            more = words_in(part)
            has_rock = has_rock or ROCK in part
            if all(map(is_tile, more)):
                words += more
                if has_rock:
                    self.widths.append(len(words))
                continue
            if has_rock and not words and len(more) == 1 and set(more[0]) <= {*LETTERS, ROCK}:
                words, self.widths = [more[0]], [len(more[0])]
            break
        if self.widths:
            self.longest = Row(self.number, tuple(words))

    @property
    def whole(self) -> Row:
        return Row(self.number, words_in(self.text))

    @property
    def separator(self) -> str:
        """What stands after its first tile."""
        rest = FIRST_TILE.sub("", self.text, count=1)
        mark = rest.lstrip(" ")[:1]
        if mark in (",", ";", "|", "\t"):
            return mark
        return " " if rest.startswith(" ") else ""

    def is_numbering(self, separator: str, width: int) -> bool:
        """Whether it is a comment such as `# 0 1 2` or `# 2024`, and not a rock beside exits."""
        numbers = self.longest.tiles[1:]
        if self.before_comment.tiles or not _are_unsigned(numbers):
            return False
        return self.separator != separator or (width > 2 and _counts_up(numbers))

    def row(self, width: int) -> Row:
        """It has no tiles if the line is a comment."""
        if width in self.widths:
            return Row(self.number, self.longest.words[:width])
        if len(self.before_comment.tiles) in (0, width):
            return self.before_comment
        # It is a row with a mistake in it. The whole line shows an unknown tile after a rock.
        fits = width in (len(self.whole.words), len(self.whole.tiles))
        return self.whole if fits and _has_letters(self.before_comment) else self.longest


def _has_letters(row: Row) -> bool:
    return not set(row.tiles).isdisjoint(LETTERS)


def _are_unsigned(tiles: Sequence[str]) -> bool:
    return bool(tiles) and all(tile.isdecimal() for tile in tiles)


def _counts_up(tiles: Sequence[str], firsts: Sequence[int] = (0, 1)) -> bool:
    return any(list(tiles) == [str(first + n) for n in range(len(tiles))] for first in firsts)


def _width(lines: list[_Line]) -> int:
    """A row with no rock leaves no doubt. With none of those, most rows are taken to be right."""
    rows = [line for line in lines if _has_letters(line.longest)]
    rows = [line for line in rows if all(map(is_tile, line.longest.tiles))] or rows or lines
    sure = [line for line in rows if not line.widths]
    likely = [line for line in rows if line.before_comment.tiles]
    return Counter(len(line.longest.tiles) for line in sure or likely or rows).most_common(1)[0][0]


def _without_row_numbers(lines: list[str]) -> list[str]:
    """Rows that end in `# 0`, `# 1` and so on have comments there, not a wall and exits."""
    rows = [line for line in lines if words_in(line.partition("#")[0])]
    numbers = [match[1] for line in rows if (match := ROW_NUMBER.search(line))]
    if len(numbers) > 1 and len(numbers) >= len(rows) - 1 and _counts_up(numbers):
        return [ROW_NUMBER.sub("", line) for line in lines]
    return lines


def _without_title(rows: list[Row], width: int) -> list[Row]:
    has_exits = any(is_exit(word) for row in rows[1:] for word in row.words)

    def is_title(row: Row) -> bool:
        """It is mostly other letters, and could not pass for a row with a slip in it."""
        tiles = row.tiles
        fits = len(tiles) == width
        if _are_unsigned(tiles):
            is_header = width > 1 and _counts_up(tiles, [0] if has_exits else [0, 1])
            is_size = width <= 2 and not has_exits
            return not fits or is_header or is_size
        if all(map(is_tile, tiles)):
            return False
        if fits and row.is_separated and any(is_number(tile) or tile == ROCK for tile in tiles):
            return False
        letters = sum(tile in LETTERS for tile in tiles)
        return 2 * letters < len("".join(tiles)) and not (letters and fits)

    return list(dropwhile(is_title, rows)) or rows


def _refuse_doubtful_comments(lines: list[_Line], rows: list[Row], width: int) -> None:
    """A row with a slip in it must not be dropped for a comment."""
    taken = {row.line for row in rows}
    has_rocks = any(ROCK in row.tiles for row in rows if set(row.tiles) != {ROCK})
    for line in lines:
        if line.number in taken or line.before_comment.tiles:
            continue
        if _may_be_a_row(line, rows, width, has_rocks):
            raise InputError(
                f"has {len(line.whole.tiles)} tiles on line {line.number}, which may be a row or "
                f"a comment. Write a row like the others, with {width} tiles, or begin a comment "
                "with //."
            )


def _may_be_a_row(line: _Line, rows: list[Row], width: int, has_rocks: bool) -> bool:
    whole = line.whole
    tiles = whole.tiles
    if abs(len(tiles) - width) > 1:
        return False
    if len(tiles) == width and all(map(is_tile, tiles)) and _has_letters(whole):
        return True
    rest = tuple(dropwhile(lambda tile: tile == ROCK, tiles))
    known = sum(tile in (*LETTERS, ROCK) or is_number(tile) for tile in rest)
    is_prose = line.text.islower() and known < len(rest)
    if is_prose or (len(whole.words) > 1 and not whole.is_separated):
        return False
    if has_rocks:
        return 2 * known >= len(rest)
    # With a whole row after its #, it is one that was switched off.
    if len(rest) == width or not _has_letters(whole) or 2 * known <= len(rest):
        return False
    is_inside = rows[0].line < line.number < rows[-1].line
    is_like_the_rows = len(rest) > 1 and whole.is_separated == rows[0].is_separated
    return tiles.count(ROCK) > 1 or (is_inside and is_like_the_rows)


def _refuse_doubtful_numbers(rows: list[Row]) -> None:
    """A spreadsheet's numbering, a size or the wind would pass for exits."""
    advice = "or, if they are exits, write +1 for 1 and so on."
    if len(rows) > 1 and _counts_up([row.tiles[0] for row in rows]):
        raise InputError(f"has row numbers in its first column. Remove them {advice}")
    for row in (rows[0], rows[-1]):
        if _are_unsigned(row.tiles):
            raise InputError(f"has only numbers on line {row.line}. Remove them {advice}")
