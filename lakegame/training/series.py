"""The points of a run's two curves: its greedy policy, and what it earned in training."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.training.curve import Curve
from lakegame.training.source import StepSource
from lakegame.worlds.world import World

MOST_POINTS, FEWEST_POINTS = 60, 8
MOST_WORK = 300_000_000  # States × steps that are scored for one chart: about half a second.


class PolicyAt(NamedTuple):
    episode: int
    policy: NDArray[np.uint8]


def policies_to_score(world: World, curve: Curve, span: int) -> list[PolicyAt]:
    """Evenly spaced in a chart of so many episodes, and the same ones as the curve grows."""
    count = min(max(MOST_WORK // (world.states * world.horizon), FEWEST_POINTS), MOST_POINTS)
    episodes = curve.points["episodes"]
    return [PolicyAt(int(episodes[at]), curve.policies[at]) for at in _picked(curve, span, count)]


def greedy_policies(source: StepSource, span: int) -> list[PolicyAt]:
    """Those, and then the policy as it stands."""
    earlier = policies_to_score(source.world, source.curve, span)
    now = PolicyAt(source.episodes, source.q.argmax(axis=1).astype(np.uint8))
    return [*(each for each in earlier if each.episode < now.episode), now]


def training_results(source: StepSource, span: int) -> tuple[list[int], list[float]]:
    """The win rate or mean return of the episodes before each point, exploration and all."""
    curve = source.curve
    points = curve.points[_picked(curve, span, MOST_POINTS // 2)]
    means = np.diff(points[_total(source.world)]) / np.diff(points["episodes"])
    return points["episodes"][1:].tolist(), means.tolist()


def lately(source: StepSource) -> float | None:
    """The same, over about the last fiftieth of the plan."""
    if not source.episodes:
        return None
    points, name = source.curve.points, _total(source.world)
    since = points[max(len(points) - 6, 0)]
    earned = getattr(source.totals, name) - since[name]
    return float(earned / (source.episodes - since["episodes"]))


def _picked(curve: Curve, span: int, count: int) -> list[int]:
    episodes = curve.points["episodes"]
    wanted = np.linspace(0, span, count + 1)
    latest = np.searchsorted(episodes, wanted[wanted <= episodes[-1]], "right") - 1
    indices: list[int] = np.unique(latest).tolist()
    return indices


def _total(world: World) -> str:
    return "wins" if world.kind.measure == "win_rate" else "total_return"
