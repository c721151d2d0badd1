"""Keeping work that would otherwise be lost."""

from pathlib import Path

from lakegame.errors import InputError
from lakegame.places import data_folder, stamp


def place_for(name: str, suffix: str) -> Path:
    """A new file's path in the user's data folder."""
    folder = data_folder() / "kept"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {str(error.strerror).lower()}.") from None
    return folder / f"{name}-{stamp()}{suffix}"
