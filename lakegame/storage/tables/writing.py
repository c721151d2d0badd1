"""Writing a Q-table, and other rows for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from lakegame.base.numerals import printable
from lakegame.base.writing import write_whole
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

TABLE_SUFFIXES = (".npy", ".csv")


def write_table(path: Path, q: Floats, world: World) -> None:
    write_whole(path, table_bytes(q, world, path.suffix.lower()))


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_whole(path, csv_bytes(rows))


def table_bytes(q: Floats, world: World, suffix: str) -> bytes:
    """A .npy, or a CSV with a row for each state and every digit kept."""
    if suffix == ".npy":
        buffer = io.BytesIO()
        np.save(buffer, q)
        return buffer.getvalue()
    header = ["state", *(action.name for action in world.kind.actions)]
    return csv_bytes([header, *([state, *row] for state, row in enumerate(q.tolist()))])


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    # Excel needs the byte order mark to read accents. Other readers are better off without it.
    encoding = "ascii" if text.getvalue().isascii() else "utf-8-sig"
    return text.getvalue().encode(encoding)


def _as_text(cell: object) -> object:
    """A spreadsheet would take some text for a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
