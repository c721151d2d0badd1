"""The user's data folder."""

import os
import secrets
import time
from pathlib import Path

from platformdirs import user_data_path

from lakegame.errors import InputError
from lakegame.files import runs
from lakegame.learning.run import Run


def data_folder() -> Path:
    return Path(os.environ.get("LAKEGAME_HOME") or user_data_path("lakegame", appauthor=False))


def rescue(run: Run) -> Path:
    """Keep a run that would otherwise be lost, under a name that nothing else has."""
    folder = data_folder() / "runs"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {str(error.strerror).lower()}.") from None
    stamp = f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(2)}"
    path = folder / f"{run.world.rules.kind}-{stamp}{runs.SUFFIX}"
    runs.save(run, path)
    return path
