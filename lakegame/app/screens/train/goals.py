"""What training can be hurried on to."""

from collections.abc import Callable
from typing import NamedTuple

from lakegame.analysis.standards import NEAR, is_near
from lakegame.app.exact_cache import ExactCache
from lakegame.training.run import NEVER, Run


class Goal(NamedTuple):
    go: Callable[[int, int], bool]
    """Takes at most so many steps and episodes, and says whether the goal is reached."""
    last_episode: int
    missed: str = ""
    """What to say if the last episode comes first."""


def episode(run: Run, last: int) -> Goal:
    return Goal(run.advance, last)


def event(run: Run, until: str | int, missed: str) -> Goal:
    return Goal(lambda steps, episodes: run.advance(steps, episodes, until), _end(run), missed)


def near_optimal(run: Run, exact: ExactCache) -> Goal:
    world = run.world

    def go(steps: int, episodes: int) -> bool:
        curve, stride = run.curve, run.curve_stride
        if run.steps == curve.points["steps"][-1]:
            found, best = exact.score(curve.policies[-1]), exact.optimal(run.settings.gamma)
            if not (found and best):
                return False  # Wait here until they are known.
            if is_near(found.headline(world), best.headline(world)):
                return True
        return run.advance(steps, min(episodes, stride - run.episodes % stride))

    return Goal(go, _end(run), f"The score did not come within {NEAR:.0%} of optimal")


def _end(run: Run) -> int:
    """The planned end or, once that is past, as long again."""
    start = run.episodes if run.finished else 0
    return min(start + run.settings.episodes, NEVER)
