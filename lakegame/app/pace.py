"""How fast things run."""

import math
import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lakegame.app.commands import Command

FLAT_OUT = math.inf
WORK_PER_FRAME = 0.010  # Seconds. The rest of the frame is for painting and for keys.
FASTEST_READABLE = 30


class Pace:
    """Turns passing time into steps."""

    def __init__(self, speeds: Sequence[float], speed: float) -> None:
        self._speeds = speeds
        self.speed = speed
        """Steps a second."""
        self.running = False
        self._owed = 0.0

    @property
    def blurred(self) -> bool:
        """Whether single steps go by too fast to follow."""
        return self.running and self.speed > FASTEST_READABLE

    def commands(self) -> Iterator[Command]:
        hint = "pause" if self.running else "run"
        yield Command("space", "Run or pause", self.toggle, hint)
        yield Command("+", "Faster", partial(self.shift, 1), "speed")
        yield Command("-", "Slower", partial(self.shift, -1), "speed")

    def toggle(self) -> None:
        self.running = not self.running
        self._owed = 1.0  # The first step comes at once.

    def shift(self, by: int, now: float | None = None) -> None:
        """To the next speed up or down, from its own or from some other."""
        now = self.speed if now is None else now
        index = bisect_right(self._speeds, now) if by > 0 else bisect_left(self._speeds, now) - 1
        self.speed = self._speeds[min(max(index, 0), len(self._speeds) - 1)]

    def rest(self, seconds: float) -> None:
        """Hold a picture for a moment, at speeds where one can be seen."""
        if not self.blurred:
            self._owed -= seconds * self.speed

    def due(self, seconds: float) -> float:
        """The whole steps to take now."""
        if not self.running:
            return 0
        if self.speed == FLAT_OUT:
            return FLAT_OUT
        self._owed += min(seconds, 0.25) * self.speed
        steps = max(0, math.floor(self._owed))
        self._owed -= steps
        return steps


def work_off(
    steps: float, chunk: int, take: Callable[[int], bool], seconds: float = WORK_PER_FRAME
) -> None:
    """Take steps in chunks until they are done, `take` says no more, or the frame is spent."""
    deadline = time.perf_counter() + seconds
    while steps > 0 and take(int(min(steps, chunk))) and time.perf_counter() < deadline:
        steps -= chunk
