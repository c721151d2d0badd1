"""The points of a run's two curves: its greedy policy, and what it earned in training."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.base.errors import InputError
from lakegame.exact.solving import Solution
from lakegame.training.curve import POINT, Curve
from lakegame.training.source import StepSource
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

MOST_WORK = 300_000_000  # States × steps that are scored for one chart: about half a second.
CHANGE = 0.05
"""A score still changes while it moves by this share of itself, or of the optimal one."""
ENOUGH_POINTS = 20
MOST_STEPS_AGAIN = 2_000_000
"""The most steps that are replayed to look between a curve's points."""

Scorer = Callable[[NDArray[np.uint8]], float | None]
"""A policy's score, or None while it is not known."""


class Series(NamedTuple):
    episodes: list[int]
    values: list[float]

    def until(self, episode: int, value: float | None) -> "Series":
        """The points before an episode, and then its own if that is known."""
        before = int(np.searchsorted(self.episodes, episode))
        if value is None:
            return Series(self.episodes[:before], self.values[:before])
        return Series([*self.episodes[:before], episode], [*self.values[:before], value])

    def then(self, other: "Series") -> "Series":
        """These points, and the other's that come after them."""
        after = int(np.searchsorted(other.episodes, self.episodes[-1], "right"))
        return Series(self.episodes + other.episodes[after:], self.values + other.values[after:])


def round_span(episodes: float) -> int:
    """The first of 10, 20, 50, 100 and so on that holds so many."""
    spans: Iterable[int] = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    return next(span for span in spans if span >= episodes)


def learning_span(episodes: Sequence[int], values: Sequence[float], optimal: float) -> int:
    """A round number of episodes that just covers the part where the values still change.

    It covers them all if they never have. So it only grows as points are added, and cannot flicker.
    """
    changed, level = 0, values[0] if values else 0.0
    for episode, value in zip(episodes, values, strict=True):
        if not math.isclose(value, level, rel_tol=CHANGE, abs_tol=CHANGE * abs(optimal)):
            changed, level = episode, value
    return round_span(1.1 * changed if changed else max(episodes, default=0))


def picked(length: int, per_doubling: int) -> Ints:
    """Which of a curve's points to use: the first ones, and then ever fewer.

    So any first part of it has enough, and they stay the same as it grows.
    """
    indices = np.arange(length)
    apart = 2 ** np.log2(np.maximum(indices / per_doubling, 1)).astype(int)
    return np.flatnonzero(indices % apart == 0)


def greedy_series(world: World, curve: Curve, score: Scorer) -> tuple[Series, bool]:
    """As far as the scores are known, and whether that is all the way."""
    affordable = MOST_WORK // (world.states * world.horizon)
    series = Series([], [])
    for index in picked(len(curve.points), min(max(affordable // 7, 2), 16)).tolist():
        if (value := score(curve.policies[index])) is None:
            return series, False
        series.episodes.append(int(curve.points["episodes"][index]))
        series.values.append(value)
    return series, True


def learning(
    source: StepSource,
    score: Scorer,
    now: float | None,
    optimal: float,
    look_closer: Callable[[range], Curve | None],
) -> tuple[Series, int]:
    """The greedy scores up to `now`, and the episodes in which they change.

    Learning may be over within the curve's first few points. `look_closer` then gives more.
    """
    curve = source.curve
    series, whole = greedy_series(source.world, curve, score)
    if whole:
        series = series.until(source.episodes, now)
    span = learning_span(*series, optimal)
    while whole and len(set(series.values)) > 1 and _is_too_coarse(curve, span):
        if (closer := look_closer(range(0, span + 1, max(span // 50, 1)))) is None:
            break
        curve, (first, whole) = closer, greedy_series(source.world, closer, score)
        if whole:
            series, span = first.then(series), min(span, learning_span(*first, optimal))
    return series, span


def _is_too_coarse(curve: Curve, span: int) -> bool:
    """Whether its first `span` episodes have too few points, and can quickly be taken again."""
    points = curve.points
    within = int(np.searchsorted(points["episodes"], span))
    few = within < min(ENOUGH_POINTS, span, len(points))
    return few and points["steps"][within] <= MOST_STEPS_AGAIN


def close_up(source: StepSource, episodes: Iterable[int]) -> Curve | None:
    """A curve with points at these episodes. The source is left at the last."""
    totals, policies = [], []
    for episode in episodes:
        try:
            source.seek_episode(episode)
        except InputError:  # A run saved with other random numbers cannot go back.
            return None
        totals.append(tuple(source.totals))
        policies.append(source.q.argmax(axis=1))
    return Curve(np.array(totals, POINT), np.array(policies, np.uint8))


def value_error(truth: Solution, q: Floats) -> float:
    """The root mean square, over the states, of each one's best value less its true one."""
    errors = (q.max(axis=1) - truth.values)[truth.world.playable]
    return float(np.sqrt(np.mean(errors**2)))


def error_series(source: StepSource, truth: Solution, episodes: Iterable[int]) -> Series:
    """A curve keeps no values, so the episodes are taken again. The source ends at the last."""
    series = Series([], [])
    for episode in episodes:
        with suppress(InputError):  # A run saved with other random numbers cannot go back.
            source.seek_episode(episode)
            series.episodes.append(episode)
            series.values.append(value_error(truth, source.q))
    return series


def training_series(world: World, curve: Curve, span: int) -> Series:
    """The win rate or mean return of the episodes before each point, exploration and all."""
    episodes = curve.points["episodes"]
    wanted = np.linspace(0, span, 26)
    latest = np.searchsorted(episodes, wanted[wanted <= episodes[-1]], "right") - 1
    return _means_between(world, curve, np.unique(latest))


def training_span(world: World, curve: Curve, optimal: float) -> int:
    """Its noise would hide that it has settled, so few points are looked at."""
    means = _means_between(world, curve, picked(len(curve.points), 2))
    enough = curve.points["episodes"][: ENOUGH_POINTS + 1][-1]
    return max(learning_span(*means, optimal), round_span(enough))


def lately(source: StepSource) -> float | None:
    """What it earned over about the last fiftieth of the plan."""
    if not source.episodes:
        return None
    points, name = source.curve.points, _total(source.world)
    since = points[max(len(points) - 6, 0)]
    earned = getattr(source.totals, name) - since[name]
    return float(earned / (source.episodes - since["episodes"]))


def _means_between(world: World, curve: Curve, indices: Ints) -> Series:
    points = curve.points[indices]
    means = np.diff(points[_total(world)]) / np.diff(points["episodes"])
    return Series(points["episodes"][1:].tolist(), means.tolist())


def _total(world: World) -> str:
    return "wins" if world.kind.measure == "win_rate" else "total_return"
