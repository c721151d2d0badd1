"""A run's curves, scored exactly."""

from lakegame.app.exact_cache import ExactCache
from lakegame.exact.scoring import Score
from lakegame.render.chart import Chart, ChartLine
from lakegame.training import series
from lakegame.training.curve import Curve
from lakegame.training.series import PolicyAt
from lakegame.training.source import StepSource

SHARES = (25, 10, 5, 2, 1)


class Curves:
    """Filled in as the exact answers come."""

    def __init__(self) -> None:
        self.score: Score | None = None
        """Of the greedy policy."""
        self.optimal: Score | None = None
        self.greedy: Chart | None = None
        self.training: Chart | None = None
        self.lately: float | None = None

    def update(
        self,
        source: StepSource,
        exact: ExactCache,
        earlier: tuple[Curve, ExactCache] | None,
        moving: bool,
    ) -> None:
        """An `earlier` curve comes with the cache of the world that it was learned in."""
        world, span = source.world, _span(source, whole=earlier is not None)
        random, self.optimal = exact.random(), exact.optimal(source.settings.gamma)
        *past, now = series.greedy_policies(source, span)
        if not moving:  # At rest the figure matters most; in motion it would starve the curve.
            self.score = exact.score(now.policy)
        lines = [_scored([*past, now], exact, "good")]
        if moving:
            self.score = exact.score(now.policy) or self.score
        if earlier:
            points = series.policies_to_score(earlier[1].world, earlier[0], span)
            lines.insert(0, _scored(points, earlier[1], "player")._replace(dotted=True))

        self.lately = series.lately(source)
        if random and self.optimal:
            marks = {"optimal": self.optimal.headline(world), "random": random.headline(world)}
            self.greedy = Chart(world.kind.measure, span, lines, marks)
            earned = ChartLine(*series.training_results(source, span), "accent")
            self.training = Chart(world.kind.measure, span, [earned], marks)


def _span(source: StepSource, whole: bool) -> int:
    """The chart grows with the run, or its first minute would be a dot in the corner."""
    planned, reached = source.settings.episodes, source.furthest.episodes
    spans = [planned] if whole else [planned // share for share in SHARES]
    return next((span for span in spans if span >= max(reached, 10)), max(planned, reached))


def _scored(points: list[PolicyAt], exact: ExactCache, colour: str) -> ChartLine:
    scores = [(episode, exact.score(policy)) for episode, policy in points]
    known = [(episode, score.headline(exact.world)) for episode, score in scores if score]
    return ChartLine([episode for episode, _ in known], [value for _, value in known], colour)
