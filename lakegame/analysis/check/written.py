"""The folders that take what scripts write, one for each check. `child/overlay.py` fills them."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lakegame.analysis.check.child.overlay import original_of
from lakegame.base.numerals import counted, printable
from lakegame.base.places import data_folder

MOST_FOLDERS, MOST_BYTES = 100, 500_000_000
SPARED_SECONDS = 60 * 60
"""A newer folder may belong to a check that is still running, or to a report not yet read."""
CACHES = ("*.nbi", "*.nbc", "fontlist-*.json*")
"""What Numba and Matplotlib write for themselves."""
MOST_NAMED = 5


class Written(NamedTuple):
    folder: Path
    """The innermost that holds them all."""
    files: list[str]

    @property
    def lines(self) -> list[str]:
        names = ", ".join(self.files[:MOST_NAMED])
        if len(self.files) > MOST_NAMED:
            names += f" and {len(self.files) - MOST_NAMED:,} more"
        return [
            printable(f"It wrote {counted(len(self.files), 'file')}: {names}."),
            "A check keeps those apart from your own files, in:",
            printable(f"  {self.folder}"),
        ]


def new_folder() -> Path:
    checks = data_folder() / "checks"
    try:
        checks.mkdir(parents=True, exist_ok=True)
        folder = tempfile.mkdtemp(prefix="", dir=checks)
    except OSError:
        folder = tempfile.mkdtemp(prefix="lakegame-check-")
    with suppress(OSError):  # Another check may be clearing them too.
        _clear_old_folders(checks)
    return Path(folder).resolve()


def collect(folder: Path) -> Written | None:
    """Once the script has ended. Only what it made or changed is kept."""
    files = []
    for parent, _, names in os.walk(folder, topdown=False):
        for copy in (Path(parent, name) for name in names):
            with suppress(OSError):
                if any(map(copy.match, CACHES)) or _is_unchanged(folder, copy):
                    copy.unlink()
                else:
                    files.append(copy)
        with suppress(OSError):
            Path(parent).rmdir()  # If it is empty.
    if not files:
        return None
    common = Path(os.path.commonpath([file.parent for file in files]))
    return Written(common, sorted(str(file.relative_to(common)) for file in files))


def _is_unchanged(folder: Path, copy: Path) -> bool:
    """Such as a database that was only read. A copy starts with its original's time."""
    original = Path(original_of(str(folder), str(copy)))
    try:
        old, new = original.lstat(), copy.lstat()
    except OSError:
        return False
    return (old.st_size, old.st_mtime_ns) == (new.st_size, new.st_mtime_ns)


def _clear_old_folders(checks: Path) -> None:
    folders = sorted(((each.stat().st_mtime, each) for each in checks.iterdir()), reverse=True)
    size = 0
    for count, (made, folder) in enumerate(folders, 1):
        if time.time() - made > SPARED_SECONDS:
            size += sum(each.lstat().st_size for each in folder.rglob("*"))
            if count > MOST_FOLDERS or size > MOST_BYTES:
                shutil.rmtree(folder, ignore_errors=True)
