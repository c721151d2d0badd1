"""What a run keeps of its past: what the user did, and checkpoints to replay from."""

from bisect import bisect_left, bisect_right
from copy import deepcopy
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from lakegame.training.curve import Curve
from lakegame.training.state import Logbook, RunState

MOST_CHECKPOINTS = 128
MOST_CHECKPOINT_BYTES = 80_000_000
CLOSEST_CHECKPOINTS = 2**16
STEER = "steer"


class Intervention(NamedTuple):
    """Something that the user did once so many steps had been taken and episodes had ended."""

    step: int
    episode: int
    what: str
    """`steer`, or the name of a setting."""
    value: float


class Checkpoints:
    """Evenly spaced copies of a run's state, which thin out to stay within a budget."""

    def __init__(self, kept: list[RunState], spacing: int = CLOSEST_CHECKPOINTS) -> None:
        self.kept, self.spacing = kept, spacing

    @property
    def due(self) -> int:
        """The step at which the next one is to be taken."""
        return (self.kept[-1].steps // self.spacing + 1) * self.spacing

    def add(self, state: RunState) -> None:
        self.kept.append(state.copy())
        self.thin(MOST_CHECKPOINTS, MOST_CHECKPOINT_BYTES)

    def thin(self, most: int, most_bytes: int) -> None:
        first = self.kept[0]
        while len(self.kept) > max(1, min(most, most_bytes // first.size)):
            self.spacing *= 2
            self.kept = [first, *(m for m in self.kept[1:] if m.steps % self.spacing == 0)]


@dataclass
class History:
    checkpoints: Checkpoints
    logbook: Logbook
    interventions: list[Intervention] = field(default_factory=list)
    end: RunState | None = None
    """The furthest point reached, while the run stands somewhere before it."""
    ghost: Curve | None = None
    """The curve as it was before the latest branch."""

    def copy(self) -> "History":
        """Only the checkpoints are shared: they are large, and are never written to."""
        return History(
            Checkpoints(list(self.checkpoints.kept), self.checkpoints.spacing),
            deepcopy(self.logbook),
            list(self.interventions),
            deepcopy(self.end),
            deepcopy(self.ghost),
        )

    def latest(self, clock: str, most: int) -> RunState:
        """The last kept state whose `steps` or `episodes` are at most so many, else the first."""
        kept = [*self.checkpoints.kept, *([self.end] if self.end else [])]
        return kept[max(bisect_right(kept, most, key=attrgetter(clock)) - 1, 0)]

    def between(self, first: int, last: int) -> list[Intervention]:
        """The interventions made from one step to another, both included."""
        return self.interventions[self._count_before(first) : self._count_before(last + 1)]

    def next_after(self, step: int) -> Intervention | None:
        index = self._count_before(step + 1)
        return self.interventions[index] if index < len(self.interventions) else None

    def branch(self, now: RunState) -> None:
        """Forget what came after now, except for its curve."""
        if self.end is None:
            return
        # Undoing a step or two must not replace the earlier run's curve.
        left = self.logbook.curve(self.end.episodes)
        if self.ghost is None or left.points["episodes"][-1] >= self.ghost.points["episodes"][-1]:
            self.ghost = left.copy()
        self.end = None
        self.checkpoints.kept = [m for m in self.checkpoints.kept if m.steps <= now.steps]
        self.interventions = [
            done
            for done in self.between(0, now.steps)
            if done.step < now.steps or done.what != STEER
        ]

    def _count_before(self, step: int) -> int:
        return bisect_left(self.interventions, step, key=attrgetter("step"))
