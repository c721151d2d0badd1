"""The folder in which steered runs and painted lakes are kept as they are made."""

from contextlib import suppress
from pathlib import Path

from lakegame.errors import InputError
from lakegame.places import data_folder, stamp

MOST_FILES, MOST_BYTES = 100, 500_000_000
SUFFIXES = (".lakegame", ".txt")


def new_place(name: str) -> Path:
    """A path that no other file has, with this name's stem and suffix."""
    folder = data_folder() / "autosave"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {str(error.strerror).lower()}.") from None
    return folder / f"{Path(name).stem}-{stamp()}{Path(name).suffix}"


def kept_files() -> list[Path]:
    """The newest first. `kept` holds what 0.1.0 saved on quitting, which is never cleared."""
    return [path for path, _ in _listed("autosave") + _listed("kept")]


def clear_oldest(in_use: set[Path]) -> None:
    total = 0
    for count, (path, size) in enumerate(_listed("autosave"), 1):
        total += size
        if (count > MOST_FILES or total > MOST_BYTES) and path not in in_use:
            remove(path)


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _listed(folder: str) -> list[tuple[Path, int]]:
    found = []
    for path in (data_folder() / folder).glob("*"):
        with suppress(OSError):  # Another copy of the game may just have cleared it.
            if path.suffix in SUFFIXES:
                status = path.stat()
                found.append((status.st_mtime_ns, path, status.st_size))
    return [(path, size) for _, path, size in sorted(found, reverse=True)]
