"""One world, with the run and the exact answers that all its modes share."""

from typing import NamedTuple

import numpy as np

from lakegame.exact.solving import TIE, Solution
from lakegame.game.truth import Truth
from lakegame.learning.run import Run
from lakegame.learning.settings import LearningOptions, read_seed
from lakegame.learning.warming import warm_up
from lakegame.worlds.model import Flags, Floats
from lakegame.worlds.world import World


class Values(NamedTuple):
    """A Q-table to look at."""

    q: Floats
    tried: Flags
    """By state and action: whether the value is more than a starting guess."""
    name: str = "Q-values"
    tie: float = 0.0
    """Values within this share of the best count as equal to it."""

    @classmethod
    def blank(cls, world: World) -> "Values":
        shape = (world.states, world.actions)
        return cls(np.zeros(shape), np.zeros(shape, bool))

    @classmethod
    def given(cls, q: Floats) -> "Values":
        return cls(q, np.ones(q.shape, bool))

    @classmethod
    def true(cls, solution: Solution) -> "Values":
        return cls.given(solution.q)._replace(name="True values", tie=TIE)

    @classmethod
    def of(cls, run: Run) -> "Values":
        return cls(run.memory.q, run.memory.tries > 0)

    def best_of(self, row: list[float]) -> tuple[int, ...]:
        least = max(row) - self.tie * abs(max(row))
        return tuple(action for action, value in enumerate(row) if value >= least)


class Desk:
    def __init__(self, world: World, options: LearningOptions) -> None:
        self.world = world
        self.options = options
        self.truth = Truth(world)
        self._run: Run | None = None
        seed = options.get("seed")
        self._luck = np.random.default_rng(None if seed is None else read_seed(seed))

    @property
    def ready(self) -> bool:
        """Whether there is a run yet. Making one needs the engine, and Play does not wait."""
        return self._run is not None

    def prepare(self) -> None:
        """Load the engine and make the run. This takes a while, and suits a thread."""
        warm_up()
        self._run = self._run or Run(self.world, **self.options)

    @property
    def run(self) -> Run:
        assert self._run, "The desk has not been prepared."
        return self._run

    @run.setter
    def run(self, run: Run) -> None:
        self._run = run

    @property
    def values(self) -> Values:
        return Values.of(self._run) if self._run else Values.blank(self.world)

    def draw_luck(self) -> int:
        return int(self._luck.integers(2**63))
