"""Q-tables as files."""

import io
from pathlib import Path

import numpy as np

from lakegame.files.writing import write_whole
from lakegame.reading import reading
from lakegame.worlds.model import Floats
from lakegame.worlds.table import table_for
from lakegame.worlds.world import World

TABLE_SUFFIXES = (".npy", ".csv")


def write_table(path: Path, q: Floats, world: World) -> None:
    """A .npy, or a CSV with a row for each state and every digit kept."""
    if path.suffix.lower() == ".npy":
        buffer = io.BytesIO()
        np.save(buffer, q)
        write_whole(path, buffer.getvalue())
        return
    lines = [",".join(["state", *(action.name for action in world.layout.actions)])]
    lines += [",".join(map(repr, [state, *row])) for state, row in enumerate(q.tolist())]
    write_whole(path, "\n".join([*lines, ""]).encode())


def read_table(path: Path, world: World) -> Floats:
    with reading(path, "is not a whole .npy file of numbers. Save one with numpy.save"):
        # Mapped, so that the shape is checked before any of it is read.
        return table_for(world, np.lib.format.open_memmap(path, mode="r"))
