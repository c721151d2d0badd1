"""Opening a user's file, so that whatever is wrong with it is said with its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lakegame.errors import InputError


@contextmanager
def reading(path: Path, otherwise: str) -> Iterator[BinaryIO]:
    """Inside, an InputError's text follows the name; any other failure is called `otherwise`."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot read {path}: it is not a file.")
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {str(error.strerror).lower()}.") from None
    with file:
        try:
            if not file.peek(1):
                raise InputError("is empty.")
            yield file
        except InputError as error:
            joint = " " if str(error)[0].islower() else ": "
            raise type(error)(f"{path}{joint}{error}") from None
        except Exception as error:  # Parsers of damaged data raise nearly anything.
            raise InputError(f"{path} {otherwise}.") from error
