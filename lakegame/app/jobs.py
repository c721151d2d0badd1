"""The one place for slow work: it runs in a thread, and its result is handed back."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from lakegame.base.errors import InputError

Result = TypeVar("Result")
QUICK_SECONDS = 0.008
"""The seconds in each frame for work that is too short to be worth a thread."""


class Jobs:
    """Its threads are daemons, unlike Textual's workers, so no quit waits for the compiler."""

    def __init__(self, refused: Callable[[InputError], object]) -> None:
        self.wake: Callable[[], object] = lambda: None
        """Called, from any thread, when there is something to `deliver`."""
        self.running = 0
        self.answering = False
        """Whether an exact answer is being worked out. They take turns, so none can pile up."""
        self._refused = refused
        self._finished: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._time_left = QUICK_SECONDS

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        refused: Callable[[InputError], object] | None = None,
    ) -> None:
        def run() -> None:
            try:
                self._finished.put(partial(done, work()))
            except InputError as problem:
                self._finished.put(partial(refused or self._refused, problem))
            except Exception as error:
                self._finished.put(partial(_raise, error))
            self.wake()

        self.running += 1
        Thread(target=run, daemon=True).start()

    def answer(
        self, work: Callable[[], Result], done: Callable[[Result], object], quick: bool
    ) -> None:
        """Now if it is quick and there is time; else in a thread, unless that has work already."""

        def finish(result: Result) -> None:
            self.answering = False
            done(result)

        if quick and self._time_left > 0:
            began = time.perf_counter()
            done(work())
            self._time_left -= time.perf_counter() - began
        elif not self.answering:
            self.answering = True
            self.start(work, finish, _raise)

    def deliver(self) -> None:
        """Hand over what has finished, on the caller's thread. This begins a frame."""
        self._time_left = QUICK_SECONDS
        while not self._finished.empty():
            self.running -= 1
            try:
                self._finished.get()()
            except InputError as problem:
                self._refused(problem)


def _raise(error: Exception) -> None:
    raise RuntimeError("A background job failed.") from error
