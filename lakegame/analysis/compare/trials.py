"""One run, boiled down to what a comparison needs; and many such, to means with intervals."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lakegame.analysis.standards import is_near
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import score_policies
from lakegame.later import special
from lakegame.training.run import Run
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

COLUMNS = 50
LATE = 0.2
"""The training return is summed up over this last share of the episodes."""


class Trial(NamedTuple):
    seed: int
    episodes: Ints
    """Where the curves have their points."""
    greedy: Floats
    training: Floats
    """The mean return of the episodes since the point before."""
    lengths: Floats
    """Their mean steps."""
    late_return: float
    loops: bool
    policy: Ints

    @classmethod
    def of(cls, run: Run) -> Self:
        world, (points, policies), end = run.world, run.curve, run.totals
        episodes = np.append(points["episodes"], end.episodes)
        totals = np.append(points["total_return"], end.total_return)
        steps = np.append(points["steps"], end.steps)
        wanted = np.linspace(0, run.episodes, COLUMNS + 1)[1:]
        picked = np.unique(np.searchsorted(episodes, wanted))
        counts = np.diff(episodes[picked], prepend=0)
        policy = run.q.argmax(axis=1)
        scores = score_policies(world, np.vstack([policies[picked[:-1]], policy.astype(np.uint8)]))
        late = max(int(np.searchsorted(episodes, (1 - LATE) * run.episodes, "right")) - 1, 0)
        loops = (
            scores[-1, 0] < 1 - 1e-9
            and Chain.following(world, policy).usual_trap(world) is not None
        )
        return cls(
            run.settings.seed,
            episodes[picked],
            scores[:, 0 if world.kind.measure == "win_rate" else 1],
            np.diff(totals[picked], prepend=0) / counts,
            np.diff(steps[picked], prepend=0) / counts,
            float((totals[-1] - totals[late]) / (episodes[-1] - episodes[late])),
            loops,
            policy,
        )

    def time_to(self, best: float) -> float:
        """The episodes until its greedy score first came near the best; infinite if never."""
        near = [
            at for at, score in zip(self.episodes, self.greedy, strict=True) if is_near(score, best)
        ]
        return float(near[0]) if near else math.inf


class Estimate(NamedTuple):
    """A mean over seeds, and half the width of its 95% confidence interval (NaN for one seed)."""

    mean: float
    margin: float


def means_and_margins(samples: Sequence[Floats] | Sequence[float]) -> tuple[Floats, Floats]:
    array, count = np.array(samples), len(samples)
    if count < 2:
        return array.mean(axis=0), np.full(array.shape[1:], np.nan)
    standard_error = array.std(axis=0, ddof=1) / math.sqrt(count)
    return array.mean(axis=0), special.stdtrit(count - 1, 0.975) * standard_error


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


class Summary(NamedTuple):
    """One variant's results."""

    seeds: int
    episodes: Ints
    greedy_curve: tuple[Floats, Floats]
    training_curve: tuple[Floats, Floats]
    length_curve: tuple[Floats, Floats]
    score: Estimate
    training_return: Estimate
    near_optimal_share: float
    """Of seeds, at the end."""
    episodes_to_near_optimal: float
    """The median; infinite if half the seeds never got there."""
    loop_share: float
    typical: Trial
    """The seed with the median final score."""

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
        }

    @classmethod
    def of(cls, trials: Sequence[Trial], best: float) -> Self:
        finals = [float(trial.greedy[-1]) for trial in trials]
        return cls(
            len(trials),
            trials[0].episodes,
            means_and_margins([trial.greedy for trial in trials]),
            means_and_margins([trial.training for trial in trials]),
            means_and_margins([trial.lengths for trial in trials]),
            Estimate(*map(float, means_and_margins(finals))),
            Estimate(*map(float, means_and_margins([trial.late_return for trial in trials]))),
            sum(is_near(final, best) for final in finals) / len(trials),
            sorted(trial.time_to(best) for trial in trials)[(len(trials) - 1) // 2],
            sum(trial.loops for trial in trials) / len(trials),
            trials[int(np.argsort(finals, kind="stable")[len(trials) // 2])],
        )
