"""The folders in which steered runs and painted lakes are kept as they are made.

Runs and branches each have their own limit, so neither pushes the other out. Lakes are small, and
are never cleared.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lakegame.base.errors import InputError
from lakegame.base.places import data_folder, stamp

RUN, LAKE = ".lakegame", ".txt"


class Folder(NamedTuple):
    name: str
    most_runs: int
    most_bytes: int

    @property
    def path(self) -> Path:
        return data_folder() / self.name


WORK = Folder("autosave", 100, 500_000_000)
BRANCHES = Folder("autosave/branches", 10, 100_000_000)


def new_place(folder: Folder, name: str) -> Path:
    """A path that no other file has, with this name's stem and suffix."""
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder.path}: {str(error.strerror).lower()}.") from None
    return folder.path / f"{Path(name).stem}-{stamp()}{Path(name).suffix}"


def kept_files() -> list[Path]:
    """The newest first, and branches last. `kept` holds what 0.1.0 saved, and is never cleared."""
    folders = (WORK.path, data_folder() / "kept", BRANCHES.path)
    return [path for folder in folders for path, _ in _listed(folder, RUN, LAKE)]


def clear_oldest(folder: Folder, in_use: set[Path]) -> None:
    total = 0
    for count, (path, size) in enumerate(_listed(folder.path, RUN), 1):
        total += size
        if (count > folder.most_runs or total > folder.most_bytes) and path not in in_use:
            remove(path)


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _listed(folder: Path, *suffixes: str) -> list[tuple[Path, int]]:
    found = []
    for path in folder.glob("*"):
        with suppress(OSError):  # Another copy of the game may just have cleared it.
            if path.suffix in suffixes:
                status = path.stat()
                found.append((status.st_mtime_ns, path, status.st_size))
    return [(path, size) for _, path, size in sorted(found, reverse=True)]
