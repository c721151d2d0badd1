"""The measurements that findings rest on, and the form of a finding."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lakegame.analysis.doctor.fitting import Evidence
from lakegame.analysis.doctor.origins import Origin, likeliest_origin
from lakegame.analysis.doctor.subject import Subject
from lakegame.analysis.standards import is_near, standards_of
from lakegame.base.numerals import headline, mean, measure_verb
from lakegame.exact.scoring import Score, score_policy
from lakegame.training.settings import Settings, settings_with
from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.rules import Rules
from lakegame.worlds.table import unmasked
from lakegame.worlds.world import World

LARGEST_VALUE = 1e30


@dataclass(frozen=True)
class Finding:
    kind: str
    cause: str
    evidence: str
    fix: str
    remedy: dict[str, Any] | None = None
    """Options to try that no experiment stands behind: another seed, or the world's."""
    states: tuple[int, ...] = ()
    """What to point at on the board."""
    change: dict[str, Any] = field(default_factory=dict)
    """The settings to alter, where an experiment has shown that this helps."""

    @property
    def options(self) -> dict[str, Any]:
        """Those that apply the fix; empty if it is no matter of options."""
        return self.change or self.remedy or {}

    @property
    def alarm(self) -> bool:
        return self.kind not in ("healthy", "cautious")


class Checkup:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.world, self.q = subject, subject.world, unmasked(subject.q)
        known = settings_with(Settings(), subject.options)
        self.gamma = known.gamma if "gamma" in subject.options else None
        self.initial_q = known.initial_q
        if "initial_q" not in subject.options:
            self.initial_q = _starting_value(subject.world, subject.q)
        self.standards = standards_of(subject.world)
        self.policy: Ints = subject.q.argmax(axis=1)

    @cached_property
    def score(self) -> Score:
        return score_policy(self.world, self.policy)

    @property
    def optimal(self) -> Score:
        """At the world's usual γ: a γ that is too low must not lower the bar too."""
        return self.standards.optimal

    @property
    def near_optimal(self) -> bool:
        return is_near(self.score.mean_return, self.optimal.mean_return)

    @cached_property
    def untouched(self) -> Flags:
        """By state and action: never tried or, from a table alone, still at its starting value."""
        trained = self.subject.trained
        same: Flags = trained.tries == 0 if trained else self.q == self.initial_q
        return same

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """No value that was learned rightly in this world lies outside these."""
        gamma = 1 if self.gamma is None else self.gamma
        low, high = (sign * _most_return(self.world, sign, gamma) for sign in (-1, 1))
        return min(low, self.initial_q), max(high, self.initial_q)

    @cached_property
    def impossible(self) -> Flags:
        """By state and action: whether the value is out of bounds. −inf only bars an action."""
        (low, high), q = self.bounds, self.subject.q
        within = np.isfinite(q) & (q >= low * 1.001 - 1e-6) & (q <= high * 1.001 + 1e-6)
        outside: Flags = ~within & ~np.isneginf(q) & self.world.playable[:, None]
        return outside

    @cached_property
    def evidence(self) -> Evidence:
        q, initial_q = self.subject.q, self.initial_q
        finite = np.where(np.isfinite(q), q, initial_q)
        return Evidence(np.clip(finite, -LARGEST_VALUE, LARGEST_VALUE), initial_q)

    @cached_property
    def origin(self) -> Origin | None:
        """Where it seems to have been learned. A run knows, and a policy has no values to tell."""
        if self.subject.trained or self.subject.is_policy or not self.evidence.count:
            return None
        return likeliest_origin(self.evidence, self.world)

    @cached_property
    def value_error(self) -> float | None:
        """Its values against Q* at its own γ, where that is known."""
        if self.subject.is_policy or self.gamma is None:
            return None
        truth = self.standards.solution(self.gamma)
        return self.gap_from(truth.values) if truth.gamma == self.gamma else None

    def gap_from(self, values: Floats) -> float:
        """Between these and each state's best value: the mean over the steps of optimal play."""
        visits = self.standards.visits
        gaps = abs(self.q.max(axis=1) - values)
        return float(np.average(gaps[visits > 0], weights=visits[visits > 0]))

    def said(self, score: Score) -> str:
        """As in "wins 74%" or "earns 7.93"; both, where a lake pays for more than winning."""
        measure = self.world.kind.measure
        words = f"{measure_verb(measure)} {headline(measure, score.headline(self.world))}"
        if measure == "win_rate" and self.world.rules.rewards != Rules.rewards:
            words += f" and earns {mean(score.mean_return)}"
        return words

    @property
    def standing(self) -> str:
        return f"It {self.said(self.score)}; optimal play {self.said(self.optimal)}."


def _starting_value(world: World, q: Floats) -> float:
    """Nothing is learned where the game is over, so those rows still show what it started at."""
    rows = q[~world.playable]
    flat = rows[(rows == rows[:, :1]).all(axis=1) & (abs(rows[:, 0]) < LARGEST_VALUE), 0]
    return Counter(flat.tolist()).most_common(1)[0][0] if len(flat) else 0.0


@lru_cache(16)
def _most_return(world: World, sign: int, gamma: float) -> float:
    """A bound on any return's size in one direction. Time-outs bootstrap, so they set none."""
    model = world.model
    on_the_way = float((sign * model.reward[model.goes_on > 0]).max(initial=0))
    at_the_end = float((sign * model.reward[(model.chance > 0) & model.terminated]).max(initial=0))
    if not on_the_way:
        return at_the_end
    return at_the_end + on_the_way / (1 - gamma) if gamma < 1 else math.inf


def as_flags(options: dict[str, Any]) -> str:
    """Options as they are typed."""

    def spelled(value: Any) -> str:
        if type(value) is tuple:
            return ",".join(map(spelled, value))
        return f"{value:g}" if isinstance(value, float | np.floating) else str(value)

    return " ".join(
        f"--{name.replace('_', '-')} {spelled(value)}" for name, value in options.items()
    )
