"""Which command wrote a file, and whether it has changed since.

A receipt is a digest in the user's data folder, so the files themselves carry no mark.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from lakegame.base.places import data_folder

MOST_RECEIPTS = 2000


def keep_receipt(path: Path, command: str) -> None:
    """If the receipt cannot be kept, the file will only be taken for someone's work."""
    with suppress(OSError):
        receipt = _place_of_receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(_receipt(path, command))
        receipts = list(receipt.parent.iterdir())
        if len(receipts) > MOST_RECEIPTS:
            receipts.sort(key=lambda each: each.stat().st_mtime)
            for oldest in receipts[:-MOST_RECEIPTS]:
                oldest.unlink()


def is_as_written(path: Path, command: str) -> bool:
    """Whether this command wrote the file, here, and no byte has changed since."""
    try:
        return _place_of_receipt(path).read_bytes() == _receipt(path, command)
    except OSError:
        return False


def _place_of_receipt(path: Path) -> Path:
    name = os.fsencode(os.path.normcase(path.resolve()))
    return data_folder() / "receipts" / hashlib.sha256(name).hexdigest()


def _receipt(path: Path, command: str) -> bytes:
    with path.open("rb") as file:
        return f"{command} {hashlib.file_digest(file, 'sha256').hexdigest()}\n".encode()
