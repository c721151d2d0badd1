"""How a run stood at evenly spaced episodes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

POINT = np.dtype([("steps", "i8"), ("episodes", "i8"), ("wins", "i8"), ("total_return", "f8")])


class Totals(NamedTuple):
    """Since the start of training. The last two are of the episodes that have ended."""

    steps: int
    episodes: int
    wins: int
    total_return: float


class Curve(NamedTuple):
    """From episode 0 on."""

    points: NDArray[Any]
    """Records with the fields of `Totals`."""
    policies: NDArray[np.uint8]
    """The greedy policy at each point."""

    def copy(self) -> "Curve":
        return Curve(self.points.copy(), self.policies.copy())
