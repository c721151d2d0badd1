"""A POSIX terminal that misbehaves: it sends bytes that are not text, stalls, or goes away."""

import asyncio
import codecs
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from threading import Event, Thread, main_thread
from typing import Any

LOOK_EVERY = 0.25
GRACE_SECONDS = 2.0


@contextmanager
def guarded(close: Callable[[], object], keep_work: Callable[[], object]) -> Iterator[None]:
    """Inside, a hang-up or SIGTERM calls `close`. If that stalls, the process keeps its work and
    ends by itself: Textual waits for ever once a terminal takes no more output.
    """
    if sys.platform == "win32":
        yield
        return

    def ask_to_close(*_: object) -> None:
        if not signal.getitimer(signal.ITIMER_REAL)[0]:
            signal.setitimer(signal.ITIMER_REAL, GRACE_SECONDS)
        with suppress(RuntimeError):  # The loop has not begun, or has ended.
            asyncio.get_running_loop().call_soon_threadsafe(close)

    def end_now(*_: object) -> None:
        try:
            keep_work()
        finally:
            os._exit(1)

    # Python's own handlers run even while the event loop is stuck. asyncio's would not.
    handlers = {signal.SIGHUP: ask_to_close, signal.SIGTERM: ask_to_close, signal.SIGALRM: end_now}
    earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    closed = Event()
    watcher = Thread(target=_hang_up_when_gone, args=[closed], daemon=True)
    watcher.start()
    _forgive_stray_bytes()
    try:
        yield
    finally:
        closed.set()
        watcher.join()
        signal.setitimer(signal.ITIMER_REAL, 0)
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _hang_up_when_gone(closed: Event) -> None:
    """Only the processes that a terminal controls get a SIGHUP from it."""
    while not closed.wait(LOOK_EVERY):
        if not os.isatty(0):
            signal.pthread_kill(main_thread().ident or 0, signal.SIGHUP)
            return


def _forgive_stray_bytes() -> None:
    """Textual decodes strictly, and has no option for it. Old mouse reports are not UTF-8."""
    with suppress(ImportError):  # If Textual changes, only this is lost.
        driver: Any = import_module("textual.drivers.linux_driver")
        driver.getincrementaldecoder = lambda name: partial(
            codecs.getincrementaldecoder(name), errors="replace"
        )
