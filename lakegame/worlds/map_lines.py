"""Which lines of a map are rows, and which are comments or a title. `maps` has the grammar."""

import re
from statistics import mode

from lakegame.worlds.map_row import (
    OTHER_COMMENT,
    RUN_OF_TILES,
    TILE_CHARACTER,
    Row,
    Tiles,
    is_known,
    split_row,
    splitter,
)
from lakegame.worlds.tiles import ROCK

UP_TO_A_COMMENT = re.compile(f"{TILE_CHARACTER}*#", re.IGNORECASE)
UP_TO_A_WORD = re.compile(rf"{TILE_CHARACTER}*\s", re.IGNORECASE)
TRIPLE_QUOTES = r'^ *\w+ *= *"""|"""'
PACKED_ROW = re.compile(r"""\s*["']?([SFHG#.]{2,})["']?,?(?=\s+#)""", re.IGNORECASE)
QUOTED = re.compile(r"""^\s*["']([^"']*)["'],?\s*$""")
SIZE = re.compile(r"(# )?\d+( X \d+)?|\d+ \d+")


def plain_rows(text: str) -> list[Row]:
    lines = re.sub(f"(?m){OTHER_COMMENT}|{TRIPLE_QUOTES}", "", text).split("\n")
    lines = [QUOTED.sub(r"\1", line) for line in lines]
    texts = [QUOTED.sub(r"\1", _before_comment(line)) for line in lines]
    split = splitter(texts)
    found = [Row(number, tiles) for number, text in enumerate(texts, 1) if (tiles := split(text))]
    width = _width([row.tiles for row in found])
    has_rocks = any(len(tiles) == width and ROCK in tiles for _, tiles in found)
    rows: list[Row] = []
    for number, tiles in found:
        whole = split(lines[number - 1])
        # This `#` starts no comment: it is a rock before a typo, or a cell such as #N/A.
        is_in_a_cell = not tiles[-1] and re.match(r"#\S", "".join(whole[-1:]))
        if len(whole) == width and (len(tiles) != width or is_in_a_cell):
            tiles = whole
        if tiles[0].startswith(ROCK):
            rest = split_row(texts[number - 1].lstrip().lstrip(ROCK))
            is_switched_off = not has_rocks and len(rest) in (0, width) and all(rest)
            is_row = _looks_like_a_row(tiles, width) and not is_switched_off
        else:
            is_header = width > 1 and tiles == tuple(map(str, range(width)))
            is_row = bool(rows) or (_looks_like_a_row(tiles, width) and not is_header)
        if is_row or _begins_with_a_row(texts[number - 1], width):
            rows.append(Row(number, tiles))
    return rows or [row for row in found if not row.tiles[0].startswith(ROCK)]


def _before_comment(line: str) -> str:
    """A line that begins with `#` is kept whole, since it takes the map's width to judge it."""
    if ROCK not in line:
        return line
    packed = PACKED_ROW.match(line)
    if packed and not re.fullmatch("[SHG]*#[SHG#]*", packed[1].upper()):  # Or spaces may be ice.
        return packed[0]
    match = UP_TO_A_COMMENT.match(line)
    row = match[0].rstrip(ROCK).rstrip() if match else ""
    cells = split_row(line)
    has_comment = _has_words(cells) or any(" #" in cell for cell in cells)
    return row if has_comment and row.strip("\"'") else line


def _width(lines: list[Tiles]) -> int:
    """The commonest width among the lines that look most like rows."""
    known = [tiles for tiles in lines if all(map(is_known, tiles)) and not _has_words(tiles)]
    sure = [tiles for tiles in known if tiles[0] != ROCK and not set(tiles).isdisjoint("SFHG.")]
    return mode(map(len, sure or [tiles for tiles in known if "S" in tiles] or lines or [()]))


def _looks_like_a_row(tiles: Tiles, width: int) -> bool:
    """A line is a row if two of these three tests hold."""
    fits = len(tiles) == width or (len(tiles) == 1 and len(tiles[0]) == width)
    is_mostly_tiles = 2 * sum(map(_is_meant_as_tiles, tiles)) > len(tiles)
    has_no_words = not _has_words(tiles) and tiles != (ROCK,)
    return fits + is_mostly_tiles + has_no_words >= 2


def _begins_with_a_row(text: str, width: int) -> bool:
    """As `FFFF top row` does, which has a comment with no marker."""
    match = UP_TO_A_WORD.match(text)
    tiles = split_row(match[0]) if match else ()
    return (
        len(tiles) == width > 2 and all(map(is_known, tiles)) and not set(tiles).isdisjoint("SFHG.")
    )


def _is_meant_as_tiles(cell: str) -> bool:
    return is_known(cell) or RUN_OF_TILES.fullmatch(cell) is not None


def _has_words(tiles: Tiles) -> bool:
    """As `my map`, `Lake` and a size do, where `FXOF` and `XXXX` do not."""
    if any(len(cell) > 1 and not _is_meant_as_tiles(cell) for cell in tiles):
        return True
    for word in re.findall(r"[^\W\d]+", "".join(tile or " " for tile in tiles)):
        others = [letter for letter in word if not is_known(letter)]
        if len(set(others)) > 1 and 2 * len(others) > len(word):
            return True
    return SIZE.fullmatch(" ".join(tiles)) is not None
