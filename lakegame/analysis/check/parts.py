"""What is to be run: a script's text, or a notebook's cells as Python."""

import json
import re
import tokenize
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lakegame.base.errors import InputError

CELL = "#cell"
MOST_BYTES = 50_000_000
USUAL_STEPS, MOST_STEPS = 2_000_000, 10_000_000
MAGIC = re.compile(r"^([ \t]*)(?:[%!]\w|!\s|pip install|\?).*$", re.MULTILINE)
CELL_MAGIC = re.compile(r"(?:[ \t\r]*(?:#.*)?\n)*[ \t]*%%(\S+)")
"""Blank lines and comments, such as Colab's `#@title`, may come before it."""
PYTHON_MAGICS = ("capture", "check", "debug", "prun", "python", "python3", "time", "timeit")
"""The cell magics that run their body as Python."""


class Job(NamedTuple):
    name: str
    """Of a file, or of a module."""
    most_steps: int = USUAL_STEPS
    arguments: Sequence[str] = ()
    is_module: bool = False
    most_seconds: float | None = None
    most_bytes: int | None = None
    in_its_folder: bool = False
    """Whether it works there, and not where the check was started."""


def read_parts(script: Path) -> dict[str, str]:
    """By the name that each has in a traceback. Reading runs nothing."""
    if script.suffix.lower() not in (".py", ".ipynb"):
        raise InputError(f"{script} is no script: give a .py file or an .ipynb notebook.")
    try:
        if not script.is_file() or script.stat().st_size > MOST_BYTES:
            raise InputError(f"{script} is missing, or is no file of up to 50 MB.")
        if script.suffix.lower() == ".py":
            with tokenize.open(script) as file:
                return {str(script): file.read()}
        cells = json.loads(script.read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except OSError as error:
        raise InputError(f"Cannot read {script}: {str(error.strerror).lower()}.") from None
    except (SyntaxError, ValueError, LookupError, TypeError, RecursionError):
        kind = "Python text in UTF-8" if script.suffix.lower() == ".py" else "a Jupyter notebook"
        raise InputError(f"{script} is not {kind}.") from None
    return {f"{script}{CELL}{number}": _as_python(text) for number, text in enumerate(code, 1)}


def _as_python(cell: str) -> str:
    """Shell commands and magics are left out, and every line keeps its number."""
    while magic := CELL_MAGIC.match(cell):
        if magic[1] not in PYTHON_MAGICS:
            return ""
        cell = f"{cell[: magic.start(1) - 2]}# {cell[magic.start(1) :]}"
    return MAGIC.sub(r"\1pass", re.sub(r"(?m)^([ \t]*)%time +", r"\1", cell))
