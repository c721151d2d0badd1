"""Opening a user's file, so that whatever is wrong with it is said with its name."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lakegame.base.errors import InputError
from lakegame.base.other_files import other_file

# A problem that begins with one of these has the file as its subject.
VERBS = ("is ", "was ", "has ", "holds ", "cannot ", "unpacks ")


class FileError(InputError):
    """Its text names the file. `reason` says the same in whole sentences, without the name."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason or message


def reason_of(error: InputError) -> str:
    """Why a file was refused, on one line, for a place that already shows the file's name."""
    reason = error.reason if isinstance(error, FileError) else str(error)
    return reason.replace("\n", " ")


@contextmanager
def reading(path: Path, otherwise: str) -> Iterator[BinaryIO]:
    """Inside, an InputError's text follows the name; any other failure is called `otherwise`."""
    try:
        if path.exists() and not path.is_file():
            raise _unreadable(path, "it is not a file")
        file = path.open("rb")
    except OSError as error:
        raise _unreadable(path, str(error.strerror).lower()) from None
    with file:
        try:
            start = file.peek()
            if not start:
                raise InputError("is empty.")
            if problem := other_file(start):
                raise InputError(problem)
            yield file
        except InputError as error:
            raise refusal(path, str(error)) from None
        except Exception as error:  # Parsers of damaged data raise nearly anything.
            raise refusal(path, f"{otherwise}.") from error


def refusal(path: Path, problem: str) -> FileError:
    """`problem` is a whole sentence, or the rest of one about the file: see VERBS."""
    if problem.startswith(VERBS):
        return FileError(f"{path} {problem}", f"The file {problem}")
    return FileError(f"{path}: {problem}", problem)


def _unreadable(path: Path, why: str) -> FileError:
    return FileError(f"Cannot read {path}: {why}.", f"It cannot be read: {why}.")


def text_of(data: bytes) -> str:
    """The text of a map, a lesson or a table."""
    import charset_normalizer

    # With no threshold, since a short comment full of accents is not too odd to be text.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf
    ).best()
    if match is None or "\0" in str(match):
        raise InputError("is not text that can be read. If it is text, save it as UTF-8.")
    return str(match)
