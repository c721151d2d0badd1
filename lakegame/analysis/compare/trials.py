"""One run, boiled down to what a comparison needs; and many such, to means with intervals."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lakegame.analysis.standards import is_near, standards_of
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import score_policies
from lakegame.training.curve import POINT, Curve
from lakegame.training.run import Run
from lakegame.training.series import ENOUGH_POINTS, error_series, picked
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

COLUMNS = 50
LATE = 0.2
"""The training return is summed up over this last share of the episodes."""


class Trial(NamedTuple):
    seed: int
    points: NDArray[Any]
    """Its totals, at evenly spaced episodes and at some early ones between them."""
    even: Ints
    """Which points are the evenly spaced ones."""
    measure: str
    greedy: Floats
    """That measure at each point: the greedy policy's score, or the error of the values."""
    late_return: float
    late_steps: float
    loops: bool
    policy: Ints

    @classmethod
    def of(cls, run: Run, early: Curve | None = None, by_error: bool = False) -> Self:
        """`early` has points from before those of the run's own curve."""
        world, (points, policies), policy = run.world, run.curve, run.q.argmax(axis=1)
        points = np.append(points, np.array(tuple(run.totals), POINT))
        policies = np.vstack([policies, policy.astype(np.uint8)])
        episodes, end = points["episodes"], points[-1]
        even = np.unique(np.searchsorted(episodes, np.linspace(0, run.episodes, COLUMNS + 1)[1:]))
        used = np.union1d(even, picked(min(ENOUGH_POINTS, even[-1]), 4)[1:])
        kept, policies = points[used], policies[used]
        if early:
            kept, policies = np.append(early.points, kept), np.vstack([early.policies, policies])
        scores = score_policies(world, policies)
        late = points[np.searchsorted(episodes, (1 - LATE) * run.episodes, "right") - 1]
        late_episodes = end["episodes"] - late["episodes"]
        loops = (
            scores[-1, 0] < 1 - 1e-9
            and Chain.following(world, policy).usual_trap(world) is not None
        )
        measure = world.kind.measure
        greedy = scores[:, 0 if measure == "win_rate" else 1]
        if by_error or not world.has_choices:
            truth = standards_of(world).solution(run.settings.gamma)
            errors = error_series(run.fork(), truth, kept["episodes"].tolist())
            measure, greedy = "error", np.interp(kept["episodes"], *errors)
        return cls(
            run.settings.seed,
            kept,
            np.searchsorted(kept["episodes"], episodes[even]),
            measure,
            greedy,
            float((end["total_return"] - late["total_return"]) / late_episodes),
            float((end["steps"] - late["steps"]) / late_episodes),
            loops,
            policy,
        )

    @property
    def overall(self) -> dict[str, float]:
        """One figure for each of the things that a sweep can go by."""
        end = self.points[-1]
        return {
            "greedy": self.greedy[-1],
            "error": self.greedy[self.even].mean(),
            "training": end["total_return"] / end["episodes"],
            "steps": end["steps"] / end["episodes"],
        }

    def time_to(self, best: float) -> float:
        """The episodes until its greedy score first came near the best; infinite if never."""
        if self.measure == "error":
            return math.nan
        scores = zip(self.points["episodes"][self.even], self.greedy[self.even], strict=True)
        return next((float(at) for at, score in scores if is_near(score, best)), math.inf)


class Estimate(NamedTuple):
    """A mean over seeds, and half the width of its 95% confidence interval (NaN for one seed)."""

    mean: float
    margin: float


def means_and_margins(
    samples: Floats | Sequence[Floats] | Sequence[float],
) -> tuple[Floats, Floats]:
    from scipy.special import stdtrit

    array, count = np.array(samples), len(samples)
    if count < 2:
        return array.mean(axis=0), np.full(array.shape[1:], np.nan)
    standard_error = array.std(axis=0, ddof=1) / math.sqrt(count)
    return array.mean(axis=0), stdtrit(count - 1, 0.975) * standard_error


def pays_always_the_same(world: World) -> bool:
    """As in a maze with no step limit. There, training shows in the steps and not in the return."""
    model, playable = world.model, world.playable[:, None, None]
    at_ends = model.reward[playable & (model.chance > 0) & model.terminated]
    return not (world.max_steps or model.reward[model.goes_on > 0].any()) and len(set(at_ends)) == 1


def view_of(curves: Sequence[Floats]) -> tuple[float, float]:
    """The range to draw. The first episodes can be so bad that they would flatten the rest."""
    high = max(float(curve.max()) for curve in curves)
    low = min(float(curve.min()) for curve in curves)
    settled = min(float(curve[len(curve) // 5 :].min()) for curve in curves)
    return max(low, high - 2 * (high - settled)) if settled < high else min(low, high - 1e-6), high


def estimate(samples: Sequence[float]) -> Estimate:
    return Estimate(*map(float, means_and_margins(samples)))


class MeanCurves(NamedTuple):
    """Means and margins over seeds. Training's are of the episodes since the point before."""

    episodes: Ints
    greedy: tuple[Floats, Floats]
    training: tuple[Floats, Floats]
    lengths: tuple[Floats, Floats]

    @classmethod
    def of(cls, trials: Sequence[Trial], at: Ints | slice) -> Self:
        points = np.array([trial.points[at] for trial in trials])
        counts = np.diff(points["episodes"], prepend=0)
        return cls(
            points["episodes"][0],
            means_and_margins([trial.greedy[at] for trial in trials]),
            means_and_margins(np.diff(points["total_return"], prepend=0) / counts),
            means_and_margins(np.diff(points["steps"], prepend=0) / counts),
        )


class Summary(NamedTuple):
    """One variant's results."""

    seeds: int
    episodes: Ints
    greedy_curve: tuple[Floats, Floats]
    training_curve: tuple[Floats, Floats]
    length_curve: tuple[Floats, Floats]
    with_early_points: MeanCurves
    """The same curves, for a chart that shows only their start."""
    score: Estimate
    training_return: Estimate
    training_steps: Estimate
    near_optimal_share: float
    """Of seeds, at the end."""
    episodes_to_near_optimal: float
    """The median; infinite if half the seeds never got there."""
    loop_share: float
    typical: Trial
    """The seed with the median final score."""
    overall: dict[str, Estimate]

    @property
    def measure(self) -> str:
        return self.typical.measure

    @property
    def figures(self) -> dict[str, float]:
        return {
            "seeds": self.seeds,
            "score": self.score.mean,
            "score_margin": self.score.margin,
            "training_return": self.training_return.mean,
            "training_return_margin": self.training_return.margin,
            "episodes_to_near_optimal": self.episodes_to_near_optimal,
            "near_optimal_share": self.near_optimal_share,
            "loop_share": self.loop_share,
            "overall_return": self.overall["training"].mean,
            "overall_steps": self.overall["steps"].mean,
        }

    @classmethod
    def of(cls, trials: Sequence[Trial], best: float) -> Self:
        finals = [float(trial.greedy[-1]) for trial in trials]
        overall = [trial.overall for trial in trials]
        near = sum(is_near(final, best) for final in finals) / len(trials)
        return cls(
            len(trials),
            *MeanCurves.of(trials, trials[0].even),
            MeanCurves.of(trials, slice(None)),
            estimate(finals),
            estimate([trial.late_return for trial in trials]),
            estimate([trial.late_steps for trial in trials]),
            math.nan if trials[0].measure == "error" else near,
            sorted(trial.time_to(best) for trial in trials)[(len(trials) - 1) // 2],
            sum(trial.loops for trial in trials) / len(trials),
            trials[int(np.argsort(finals, kind="stable")[len(trials) // 2])],
            {by: estimate([each[by] for each in overall]) for by in overall[0]},
        )
