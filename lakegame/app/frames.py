"""Time: frames while something moves, and nothing at all while nothing does."""

import asyncio
import math
import time
from collections.abc import Callable

FRAME_SECONDS = 1 / 40
LONGEST_GAP = 1.0
SHORTEST_GAP = 0.004
"""After each frame, for Textual to paint and for keys to get their turn."""


class Alarm:
    """Textual's `set_timer` drops its callback after a stall longer than the delay."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._handle: asyncio.TimerHandle | None = None

    def set(self, seconds: float) -> None:
        """In place of any earlier time. Infinity switches it off."""
        if self._handle:
            self._handle.cancel()
        if seconds < math.inf:
            self._handle = asyncio.get_running_loop().call_later(max(seconds, 0), self._ring)


class Frames:
    def __init__(self, due: Callable[[], object], seconds: float) -> None:
        """`due` is called when it is time to `begin` the next frame."""
        self._alarm = Alarm(due)
        self._began: float | None = None
        self._asked, self._seconds = False, seconds
        self.share = math.inf
        """The share of one core that its frames may take. `serve` lowers it in a busy room."""
        self._used_at_start = self._cost = 0.0

    def begin(self) -> float:
        """The seconds since the frame before."""
        now, self._asked = time.perf_counter(), False
        self._cost = time.thread_time() - self._used_at_start
        self._used_at_start += self._cost
        then, self._began = self._began or now, now
        return now - then

    def keep_going(self, moving: bool) -> None:
        if not moving:
            self._began = None  # Time spent at rest is not made up for afterwards.
        elif not self._asked:
            now, self._asked = time.perf_counter(), True
            if self._began is None:
                self._began, self._used_at_start = now - self._seconds, time.thread_time()
            gap = min(max(self._seconds, self._cost / self.share), LONGEST_GAP)
            self._alarm.set(max(gap - (now - self._began), SHORTEST_GAP))
