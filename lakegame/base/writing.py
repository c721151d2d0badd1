"""Writing a file whole or not at all."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from lakegame.base.errors import InputError

DRAFTS = ".lakegame-" + "[0-9a-f]" * 12 + ".tmp"
DAY = 24 * 60 * 60
RETRIES, RETRY_SECONDS = (30 if sys.platform == "win32" else 0), 0.05
SHARING_VIOLATIONS = (32, 33)  # Windows' codes for a file that another program has open.


def check_suffix(path: Path, suffixes: tuple[str, ...]) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: the name must end in {' or '.join(suffixes)}.")


def check_writable(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuse now what would fail after the work is done."""
    check_suffix(path, suffixes)
    try:
        problem = _problem_with(path)
        if problem is None:
            draft = _draft_beside(path.resolve())
            draft.touch(exist_ok=False)
            draft.unlink()
    except (OSError, ValueError, RuntimeError) as error:  # A loop of links is a RuntimeError.
        raise _refusal(path, error) from None
    if problem:
        raise problem


def write_whole(path: Path, data: bytes) -> None:
    """A full disk or a kill leaves whatever was there before."""
    target = path.resolve()
    _clear_dead_drafts(target.parent)
    draft = _draft_beside(target)
    try:
        with _live_draft(draft):
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            _once_released(partial(draft.replace, target))
    except OSError as error:
        raise _refusal(path, error) from None


def _once_released(use_file: Callable[[], object]) -> None:
    """On Windows, a virus scanner or a sync program holds each new file for a moment."""
    for _ in range(RETRIES):
        with suppress(PermissionError):
            use_file()
            return
        time.sleep(RETRY_SECONDS)
    use_file()


def _problem_with(path: Path) -> InputError | None:
    """Why what is there cannot be replaced."""
    if not path.exists():
        return None
    if path.is_dir():
        return InputError(f"Cannot write {path}: it is a folder. Give a file's name.")
    if not path.is_file():
        return InputError(f"Cannot write {path}: it is not an ordinary file. Give another name.")
    if not os.access(path, os.W_OK):
        return InputError(f"Cannot write {path}: it is read-only. Give another name.")
    try:
        _once_released(lambda: path.open("ab").close())
    except PermissionError:  # We have the right to write, so this is Windows' sharing violation.
        return _held_open(path)
    return None


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".lakegame-{secrets.token_hex(6)}.tmp")


@contextmanager
def _live_draft(draft: Path) -> Iterator[None]:
    """An empty draft, locked so that other copies can tell it from one left by a kill."""
    draft.touch(exist_ok=False)
    try:
        with ExitStack() as held:
            with suppress(OSError):
                held.enter_context(_lock(draft))
            yield
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _lock(draft: Path) -> Iterator[None]:
    """Raises OSError if it is locked already, or cannot be. A kill releases the lock."""
    if sys.platform == "win32":
        raise OSError(errno.ENOLCK, "An open file could not be renamed")
    import fcntl

    with draft.open("r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield


def _clear_dead_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(DRAFTS):
            with suppress(OSError):
                _clear_if_dead(draft)


def _clear_if_dead(draft: Path) -> None:
    status = draft.stat()
    old = time.time() - status.st_mtime > DAY
    if status.st_size == 0 and not old:
        return  # Its writer may be about to lock it.
    try:
        with _lock(draft):
            draft.unlink()
    except BlockingIOError:
        return
    except OSError:
        if old:  # Where there are no locks, only age can tell.
            draft.unlink()


def _held_open(path: Path) -> InputError:
    return InputError(f"Cannot write {path}: another program has it open; close it and try again.")


def _refusal(path: Path, error: Exception) -> InputError:
    code = getattr(error, "winerror", None)
    # Renaming over an open file is "access denied" (5), which names both files.
    if code in SHARING_VIOLATIONS or (code == 5 and getattr(error, "filename2", None)):
        return _held_open(path)
    cause = str(getattr(error, "strerror", None) or error).lower()
    if isinstance(error, FileNotFoundError):
        cause = f"there is no folder {path.parent}"
    return InputError(f"Cannot write {path}: {cause}. Give a place that can be written to.")
