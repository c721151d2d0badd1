"""What a run keeps of its past: what the user did, and checkpoints to replay from."""

from typing import NamedTuple

from lakegame.learning.arrays import Memory

MOST_CHECKPOINTS = 128
MOST_CHECKPOINT_BYTES = 80_000_000
CLOSEST_CHECKPOINTS = 2**16


class Intervention(NamedTuple):
    """Something that the user did once so many steps had been taken."""

    step: int
    what: str
    """`steer`, or the name of a setting."""
    value: float


class Checkpoints:
    """Evenly spaced copies of a run's memory, which thin out to stay within a budget."""

    def __init__(self, first: Memory) -> None:
        self._kept = [first.copy()]
        self._most = min(MOST_CHECKPOINTS, MOST_CHECKPOINT_BYTES // first.size)
        self._spacing = CLOSEST_CHECKPOINTS

    @property
    def due(self) -> int:
        """The step at which the next one is to be taken."""
        return len(self._kept) * self._spacing

    def add(self, memory: Memory) -> None:
        self._kept.append(memory.copy())
        if len(self._kept) > self._most:
            self._kept, self._spacing = self._kept[::2], 2 * self._spacing
