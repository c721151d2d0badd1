"""A Q-table to look at."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lakegame.exact.solving import TIE, Solution
from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.table import unmasked
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.training.source import StepSource


class Values(NamedTuple):
    q: Floats
    tried: Flags
    """By state and action: whether the value is more than a starting guess."""
    name: str = "Q-values"
    tie: float = 0.0
    """Values within this share of the best count as equal to it."""
    start: float | None = 0.0
    """What a value is until something has been learned of it; None if all are known."""

    @classmethod
    def blank(cls, world: World) -> "Values":
        shape = (world.states, world.actions)
        return cls(np.zeros(shape), np.zeros(shape, bool))

    @classmethod
    def given(cls, q: Floats) -> "Values":
        """NaN is shown as the largest value, since that is how `argmax` takes it."""
        return cls(np.clip(np.nan_to_num(unmasked(q), nan=np.inf), -1e100, 1e100), q != 0)

    @classmethod
    def true(cls, solution: Solution) -> "Values":
        return cls(solution.q, np.ones(solution.q.shape, bool), "True values", TIE, None)

    @classmethod
    def of(cls, run: "StepSource") -> "Values":
        q, start = run.q, run.settings.initial_q
        return cls(q, (run.tries > 0) | (q != start), start=start)

    @property
    def learned(self) -> Flags:
        """By state and action."""
        return self.tried if self.start is None else self.tried & (self.q != self.start)

    @property
    def policy(self) -> Ints:
        """The first of each state's best actions."""
        best = self.q.max(axis=1, keepdims=True)
        first: Ints = (self.q >= best - self.tie * abs(best)).argmax(axis=1)
        return first

    def best_of(self, row: list[float]) -> tuple[int, ...]:
        least = max(row) - self.tie * abs(max(row))
        return tuple(action for action, value in enumerate(row) if value >= least)
