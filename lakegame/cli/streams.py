"""Standard output and standard error, wherever they lead."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from lakegame.base.numerals import printable
from lakegame.render.plain import in_ascii

STAND_INS = "lakegame-stand-ins"
WRITE_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def set_encodings() -> None:
    """UTF-8, unless PYTHONIOENCODING says otherwise. Signs that it lacks get ASCII stand-ins."""
    codecs.register_error(STAND_INS, _stand_ins)
    encoding, _, errors = os.environ.get("PYTHONIOENCODING", "").partition(":")
    if errors in ("", "strict", "surrogateescape", "surrogatepass"):  # These would raise.
        errors = STAND_INS
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding or "utf-8", errors=errors)


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return in_ascii(error.object[error.start : error.end]), error.end


def is_output_failure(error: OSError) -> bool:
    """Our own files' failures are InputErrors by now, and others' come with a name."""
    return error.errno in WRITE_FAILURES and error.filename is None


def is_closed_pipe(error: OSError) -> bool:
    """Windows' name for it. Elsewhere it is a BrokenPipeError, which click handles."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def abandon(stream: TextIO) -> None:
    """Drop what could not be written, or Python would try again on exit, and complain."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def complain(message: str) -> None:
    if sys.stderr is None:
        return
    try:
        print(f"lakegame: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)
