"""Saved runs: a zip of NumPy arrays and one JSON text, with no pickle."""

import io
import json
import zipfile
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

import numpy as np

from lakegame.base.writing import write_whole
from lakegame.storage import format_1
from lakegame.training.packing import pack, unpack
from lakegame.training.run import Run
from lakegame.worlds.saved import VERSION, reading_run, saved_world


def write_run(path: Path, run: Run) -> None:
    write_whole(path, run_bytes(run))


def run_bytes(run: Run) -> bytes:
    about, arrays = pack(run)
    about |= {
        "format": "lakegame run",
        "version": VERSION,
        "world": run.world.name,
        "rules": asdict(replace(run.world.rules, table=None)),
    }
    arrays |= {f"model_{name}": array for name, array in asdict(run.world.model).items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)  # type: ignore[arg-type]
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("run.json", json.dumps(about))
    return buffer.getvalue()


def load(path: str | PathLike[str]) -> Run:
    """Open a saved run, standing where it stood."""
    with reading_run(Path(path)) as (about, stored):
        arrays = dict(stored)
        if about["version"] == 1:
            arrays = format_1.upgraded(about, arrays)
        return unpack(saved_world(about, arrays), about, arrays)
