"""A run's curves, scored exactly."""

from functools import partial
from typing import Any

from numpy.typing import NDArray

from lakegame.app.exact_cache import ExactCache
from lakegame.exact.scoring import Score
from lakegame.render.chart import Chart, ChartLine
from lakegame.render.error_curve import error_chart
from lakegame.training import series
from lakegame.training.curve import Curve
from lakegame.training.series import Scorer, Series
from lakegame.training.source import StepSource


class Curves:
    """Filled in as the exact answers come."""

    def __init__(self) -> None:
        self.score: Score | None = None
        """Of the greedy policy."""
        self.optimal: Score | None = None
        self.greedy: Chart | None = None
        self.training: Chart | None = None
        self.lately: float | None = None
        self.error: float | None = None
        """In a world with no choices, this and its chart take the greedy score's place."""
        self.errors: Chart | None = None
        self._learned, self._furthest = Series([], []), 0

    def update(
        self,
        source: StepSource,
        exact: ExactCache,
        earlier: tuple[Curve, ExactCache] | None,
        moving: bool,
    ) -> None:
        """An `earlier` curve comes with the cache of the world that it was learned in."""
        world, policy, furthest = source.world, source.q.argmax(axis=1), source.furthest
        random, self.optimal = exact.random(), exact.optimal(source.settings.gamma)
        self.lately = series.lately(source)
        # Score the current policy first only when paused, or the curve would get no turn.
        if not moving:
            self.score = exact.score(policy)
        if not world.has_choices and (truth := exact.solution(source.settings.gamma)):
            self.error = series.value_error(truth, source.q)
            key = (source.settings, source.steps, self.error)
            chart = exact.ask_about(key, source.fork, partial(error_chart, truth=truth))
            self.errors = chart or self.errors
        if not (random and self.optimal):
            return
        marks = {"optimal": self.optimal.headline(world), "random": random.headline(world)}
        optimal, now = marks["optimal"], self.score.headline(world) if self.score else None

        in_the_past, span = source.steps < furthest.steps, 0
        if in_the_past and source.episodes <= max(self._learned.episodes, default=-1):
            learned = self._learned.until(source.episodes, now)
        else:
            closer = partial(_close_up, source, exact)
            learned, span = series.learning(source, _scorer(exact), now, optimal, closer)
            # In motion, `now` is a frame old.
            self._learned = learned.until(source.episodes, None) if moving else learned
        if moving:
            self.score = exact.score(policy) or self.score
        lines = [ChartLine(*learned, "good")]
        if earlier:
            before, _ = series.greedy_series(earlier[1].world, earlier[0], _scorer(earlier[1]))
            lines.insert(0, ChartLine(*before, "player", dotted=True))
            span = max(span, series.learning_span(*before, optimal))
        wider = max(span, series.training_span(world, source.curve, optimal))
        # While it is watched or clicked on, an axis may grow but must not jump back.
        same_run, self._furthest = furthest.steps >= self._furthest, furthest.steps
        if (moving or in_the_past) and same_run and self.greedy and self.training:
            span, wider = max(span, self.greedy.span), max(wider, self.training.span)

        measure, total = world.kind.measure, max(source.settings.episodes, furthest.episodes, 1)
        span, wider = min(span or total, total), min(wider, total)
        earned = ChartLine(*series.training_series(world, source.curve, wider), "accent")
        self.greedy = Chart(measure, span, total, lines, marks, growing=not source.finished)
        self.training = Chart(measure, wider, total, [earned], marks)


def _scorer(exact: ExactCache) -> Scorer:
    def score(policy: NDArray[Any]) -> float | None:
        found = exact.score(policy)
        return found.headline(exact.world) if found else None

    return score


def _close_up(source: StepSource, exact: ExactCache, episodes: range) -> Curve | None:
    """Kept under the curve's points up to there, which tell one run from another."""
    points, policies = source.curve
    end = int(points["episodes"].searchsorted(episodes[-1])) + 1
    key = (episodes, source.settings, hash(points[:end].tobytes() + policies[:end].tobytes()))
    return exact.ask_about(key, source.fork, partial(series.close_up, episodes=episodes))
