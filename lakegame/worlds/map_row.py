"""One row of a map, split into its tiles."""

import csv
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lakegame.base.errors import InputError
from lakegame.worlds.tiles import is_exit, is_tile

OTHER_COMMENT = r"(?://|```|sep=)[^\n]*"
MINUS_SIGNS = str.maketrans("−–", "--")
DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+")
"""Or decimals, in much of the world."""
TILE_CHARACTER = r"""(?:[-+−–\s\d,;|"'SFHG#.]|(?<=\d)E)"""
"""Or a separator."""
DRAWN_ROW = re.compile(r"\t*[SHG# ]+|\s*#(?!.*\w\w)[^\d,;|\t]*#")
RUN_OF_TILES = re.compile(r"(?=.*[SFHG.]|.+#)[-+\dSFHG#. ]+")
"""Tiles with no separators between them, where one is needed."""
BLANK = ""
ICE = ("F", ".", BLANK)

Tiles = tuple[str, ...]


class Row(NamedTuple):
    line: int
    tiles: Tiles


def is_known(tile: str) -> bool:
    return tile in ICE or is_tile(tile)


def normalized(text: str) -> str:
    return text.upper().translate(MINUS_SIGNS).strip(" ")


@lru_cache
def split_row(text: str) -> Tiles:
    """Split at commas, semicolons, bars or tabs, or else at spaces, or else into characters."""
    text = normalized(text[: csv.field_size_limit() // 4])  # No row is nearly so long.
    if text.startswith("|") and text.endswith("|"):
        text = text[1:-1]
    separator = next((mark for mark in ";|\t " if mark in text), ",")
    if "," in DECIMAL_COMMA.sub("", text):
        separator = ","
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    cells = [cell.strip(" \t\xa0\"';") for cell in cells]
    # One cell can hold a whole line, which a spreadsheet has padded or a tab has indented.
    first, *others = cells[len(text) - len(text.lstrip("\t")) :] or [BLANK]
    if separator == " " or (len(first) > 1 and not is_exit(first) and not any(others)):
        cells = " ".join(cells).split()
    cells = [cell if THOUSANDS.fullmatch(cell) else DECIMAL_COMMA.sub(".", cell) for cell in cells]
    return tuple(cells[0] if len(cells) == 1 and not re.search(r"\d", cells[0]) else cells)


def splitter(texts: list[str]) -> Callable[[str], Tiles]:
    """How to split these rows. Spaces are ice if nothing else is, unless they part columns."""
    texts = [text.upper().rstrip() for text in texts]
    tiles = " ".join(text for text in texts if re.fullmatch(f"{TILE_CHARACTER}*", text))
    drawn = list(filter(DRAWN_ROW.fullmatch, texts))
    lengths = {len(row) for row in drawn if row.lstrip().strip("#")}
    drawn = [row for row in drawn if len(row) in lengths]  # Other lines of # may be comments.
    if not drawn or re.search(r"[F.]|(?<!\d)[-+]\d", tiles):
        return split_row
    left = min(len(row) - len(row.lstrip()) for row in drawn)
    right = max(lengths)
    shapes = {re.sub(r"\S", "x", row[left:]) for row in drawn}
    shape, *others = shapes
    is_in_columns = not others and "xx" not in shape
    if " " not in "".join(shapes) or (is_in_columns and "  " not in shape):
        return split_row
    if is_in_columns:
        raise InputError("has spaces that may be ice. Write F for ice, or one space between tiles.")

    def split_drawing(text: str) -> Tiles:
        row = text[:left].strip() + text[left:right] + text[right:].rstrip()
        if re.search(r"\d", row):
            return (row.upper().strip(),)
        # A line of spaces is a row only if it is long enough.
        return tuple(map(str.strip, row.upper())) if row.strip() or len(text) >= right else ()

    return split_drawing
