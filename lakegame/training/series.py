"""A run's two curves: the exact score of its greedy policy, and what it earned in training."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lakegame.exact.scoring import Score
from lakegame.training.curve import Curve
from lakegame.training.source import StepSource

Scorer = Callable[[NDArray[Any]], Score | None]
Series = list[float | None]
MOST_WORK = 400_000_000  # States × steps scored for one chart: under a second.


def span(run: StepSource) -> int:
    """The episodes that a chart of the run covers."""
    return max(run.settings.episodes, run.episodes)


def _columns(curve: Curve, reached: int, episodes: int, width: int) -> list[int]:
    """For each column of a chart of so many episodes, up to those reached, the latest point."""
    ends = np.linspace(0, episodes, width)
    latest = np.searchsorted(curve.points["episodes"], ends[ends <= reached], "right") - 1
    indices: list[int] = latest.tolist()
    return indices


def _scored(run: StepSource, policies: list[NDArray[Any]], score: Scorer) -> Series:
    # On a very large lake, neighbouring columns share the score of the last of them.
    work = len(policies) * run.world.states * run.world.horizon
    group = 2 ** math.ceil(math.log2(max(work / MOST_WORK, 1)))
    last = len(policies) - 1
    policies = [
        policies[min(column // group * group + group - 1, last)] for column in range(last + 1)
    ]
    return [found.headline(run.world) if found else None for found in map(score, policies)]


def greedy_scores(run: StepSource, width: int, score: Scorer) -> Series:
    """Only policies that will be seen are scored. `score` may put some off, by giving None."""
    curve = run.curve
    policies = [curve.policies[i] for i in _columns(curve, run.episodes, span(run), width)]
    if len(policies) == width:
        policies[-1] = run.q.argmax(axis=1).astype(np.uint8)
    return _scored(run, policies, score)


def ghost_scores(run: StepSource, ghost: Curve, width: int, score: Scorer) -> Series:
    """Another curve, in the columns of this run's chart."""
    columns = _columns(ghost, ghost.points["episodes"][-1], span(run), width)
    return _scored(run, [ghost.policies[index] for index in columns], score)


def training_results(run: StepSource, width: int) -> Series:
    """The win rate or mean return of the training episodes in each column, exploration and all."""
    points, series = run.curve.points, []
    before, latest = 0, None
    for index in _columns(run.curve, run.episodes, span(run), width):
        if index > before:
            before, latest = index, _mean_between(run, points[before], points[index])
        series.append(latest)
    return series


def lately(run: StepSource) -> float | None:
    """The same, over about the last fiftieth of the plan."""
    points = run.curve.points
    since = points[max(len(points) - 6, 0)]
    return _mean_between(run, since, run.totals._asdict()) if run.episodes else None


def _mean_between(run: StepSource, first: Any, second: Any) -> float:
    total = "wins" if run.world.kind.measure == "win_rate" else "total_return"
    return float((second[total] - first[total]) / (second["episodes"] - first["episodes"]))
