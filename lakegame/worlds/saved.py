"""The archive of a saved run, and the world in it. The rest is read by storage/runs.py."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lakegame.base.errors import InputError
from lakegame.base.reading import reading
from lakegame.worlds.model import Model
from lakegame.worlds.options import checked_rules
from lakegame.worlds.world import World

RUN_SUFFIX = ".lakegame"
VERSION = 2
MOST_BYTES = 200_000_000

Arrays = Mapping[str, NDArray[Any]]


def holds_run(path: Path) -> bool:
    """Whether a file is named as a saved run, or is one under another name."""
    if path.suffix.lower() == RUN_SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with zipfile.ZipFile(path) as archive:
            return "run.json" in archive.namelist()
    except Exception:  # Whatever is wrong with it, the reader that gets it will say.
        return False


@contextmanager
def reading_run(path: Path) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """What run.json says, and the arrays, each unpacked when it is asked for."""
    with reading(path, "is damaged, and cannot be opened as a run") as file:
        if file.read(2) != b"PK":
            raise InputError("is not a saved lakegame run.")
        if not zipfile.is_zipfile(file):
            raise InputError("is cut off: the end of the file is missing.")
        file.seek(0)
        with np.load(file, allow_pickle=False) as arrays:
            if sum(entry.file_size for entry in arrays.zip.infolist()) > MOST_BYTES:
                raise InputError(f"unpacks to over {MOST_BYTES // 10**6} MB, which no run does.")
            if "run.json" not in arrays.zip.namelist():
                raise InputError("is a zip file, but not a saved lakegame run.")
            about = json.loads(arrays.zip.read("run.json"))
            if about["version"] > VERSION:
                raise InputError(
                    f"was saved by a newer lakegame (format {about['version']}; this one reads "
                    f"{VERSION}). Upgrade to open it."
                )
            yield about, arrays


def saved_world(about: dict[str, Any], arrays: Arrays) -> World:
    kinds = {"next_state": np.int64, "terminated": bool}
    parts = {n: arrays[f"model_{n}"].astype(kinds.get(n, float)) for n in Model.__annotations__}
    model = Model(**parts)
    return World(str(about["world"]), checked_rules(about["rules"], model), model)


def read_saved_world(path: Path) -> World:
    with reading_run(path) as (about, arrays):
        return saved_world(about, arrays)
