"""The one rule for every command that writes a file.

An input is never replaced. Another file is replaced only if it holds no one's work, or with
`--force`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from lakegame.base.errors import InputError
from lakegame.base.writing import check_writable
from lakegame.reports.plots import FIGURE_SUFFIXES, check_matplotlib
from lakegame.reports.report import Report
from lakegame.storage.receipts import is_as_written, keep_receipt

force_option = click.option(
    "--force", is_flag=True, help="Replace a file that may hold someone's work; never an input."
)


class Outputs:
    """The files that one command writes."""

    def __init__(self, command: str, force: bool, inputs: Iterable[str | Path | None]) -> None:
        """An input may be any WORLD; one that names no file matches nothing."""
        self._command, self._force = command, force
        self._inputs = [Path(each) for each in inputs if each]
        self._written: list[Path] = []

    def check(self, path: Path, suffixes: tuple[str, ...]) -> None:
        """Call this before any work is done."""
        self.check_place(path, suffixes)
        self._refuse_to_lose_work(path)

    def check_plot(self, path: Path) -> None:
        self.check(path, FIGURE_SUFFIXES)
        check_matplotlib()

    def check_place(self, path: Path, suffixes: tuple[str, ...]) -> None:
        """The part of the rule that `--force` does not lift."""
        check_writable(path, suffixes)
        if any(same_file(path, each) for each in self._inputs):
            raise InputError(
                f"Cannot write {path}: it is one of this command's inputs. Give another name."
            )

    def check_same(self, path: Path, data: bytes, otherwise: str) -> None:
        """For output that is someone's work once written: only the same bytes may replace it."""
        if self._force or _is_vacant(path):
            return
        try:
            same = path.stat().st_size == len(data) and path.read_bytes() == data
        except OSError:
            same = False
        if not same:
            raise InputError(f"{path} {otherwise}, or replace it with --force.")

    @contextmanager
    def writing(self, path: Path) -> Iterator[None]:
        """Write the file inside this, so that the next run knows it for its own."""
        self._refuse_to_lose_work(path)  # Someone may have saved there during the work.
        yield
        keep_receipt(path, self._command)
        self._written.append(path)

    def report_written(self, report: Report) -> None:
        for path in self._written:
            report.say(f"Wrote {path}.")

    def _refuse_to_lose_work(self, path: Path) -> None:
        if self._force or _is_vacant(path) or is_as_written(path, self._command):
            return
        raise InputError(
            f"{path} may hold someone's work: it is not as `lakegame {self._command}` left it.\n"
            "Give another name, or replace it with --force."
        )


def without_own_output(inputs: tuple[Path, ...], output: Path, command: str) -> tuple[Path, ...]:
    """On a second run, `*` takes in the first run's output, which is no input while untouched."""
    others = tuple(path for path in inputs if not same_file(path, output))
    if others and others != inputs and output.is_file() and is_as_written(output, command):
        return others
    return inputs


def same_file(one: Path, other: Path) -> bool:
    """Whatever the spelling, and through links of either kind."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def _is_vacant(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0
