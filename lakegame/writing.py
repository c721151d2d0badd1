"""Writing a file whole or not at all."""

import os
import secrets
from pathlib import Path

from lakegame.errors import InputError


def check_writable(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuse now what would fail after the work is done."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: the name must end in {' or '.join(suffixes)}.")
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Give a file's name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only. Give another name.")
        draft = _draft_beside(path.resolve())
        draft.touch(exist_ok=False)
        draft.unlink()
    except (OSError, ValueError) as error:
        raise _refusal(path, error) from None


def write_whole(path: Path, data: bytes) -> None:
    """A full disk or a kill leaves whatever was there before."""
    target = path.resolve()
    draft = _draft_beside(target)
    try:
        file = draft.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error) from None


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".lakegame-{secrets.token_hex(6)}.tmp")


def _refusal(path: Path, error: Exception) -> InputError:
    cause = str(getattr(error, "strerror", None) or error).lower()
    if isinstance(error, FileNotFoundError):
        cause = f"there is no folder {path.parent}"
    return InputError(f"Cannot write {path}: {cause}. Give a place that can be written to.")
