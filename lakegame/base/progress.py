"""A progress bar for long work, in a terminal or in a notebook."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from rich.console import Console
from rich.progress import Progress

DELAY = 0.5
"""The seconds that work takes before a bar appears."""
NOTEBOOK_INTERVAL = 0.2

Progressed = Callable[[int], None]


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Progressed]:
    """Call the result with how much is done. The bar goes away at the end."""
    bar = _NotebookBar(label, total) if in_notebook() else _TerminalBar(label, total)
    began = time.perf_counter()

    def report(done: int) -> None:
        if time.perf_counter() - began > DELAY:
            bar.show(done)

    try:
        yield report
    finally:
        bar.close()


class _TerminalBar:
    def __init__(self, label: str, total: int) -> None:
        self._label, self._total = label, total
        self._bar: Progress | None = None

    def show(self, done: int) -> None:
        if self._bar is None:
            console = Console(stderr=True)
            self._bar = Progress(console=console, transient=True, disable=not console.is_terminal)
            self._bar.add_task(self._label, total=self._total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done)

    def close(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


class _NotebookBar:
    """Rich's own bar needs ipywidgets there."""

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total = label, total
        self._output: Any = None
        self._shown_at = 0.0

    def show(self, done: int) -> None:
        from IPython.display import display

        if time.perf_counter() - self._shown_at < NOTEBOOK_INTERVAL:
            return
        self._shown_at = time.perf_counter()
        text = f"{self._label}: {done:,} of {self._total:,}"
        bar = f'<progress value="{done}" max="{self._total}"></progress> {escape(text)}'
        forms = {"text/plain": text, "text/html": bar}
        if self._output is None:
            self._output = display(forms, raw=True, display_id=True)
        else:
            self._output.update(forms, raw=True)

    def close(self) -> None:
        if self._output is not None:
            self._output.update({"text/plain": "", "text/html": "<span></span>"}, raw=True)
