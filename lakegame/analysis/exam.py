"""The measurements that findings rest on, and the form of a finding."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lakegame.analysis.case import Case
from lakegame.analysis.standards import is_near, standards_of
from lakegame.exact.scoring import Score, score_policy
from lakegame.figures import headline, measure_verb
from lakegame.learning.defaults import general_defaults
from lakegame.learning.settings import Settings
from lakegame.worlds.model import Flags, Ints
from lakegame.worlds.table import unmasked

EXPLORING = ("alpha", "epsilon", "decay_over", "initial_q", "ties")
"""The settings that decide how well a world gets explored."""


@dataclass(frozen=True)
class Finding:
    kind: str
    cause: str
    evidence: str
    fix: str
    remedy: dict[str, Any] | None = None
    """The options that apply the fix, where it is a matter of options."""
    states: tuple[int, ...] = ()
    """What to point at on the board."""

    @property
    def alarm(self) -> bool:
        return self.kind not in ("healthy", "cautious")


class Exam:
    def __init__(self, case: Case) -> None:
        self.case, self.world, self.q, self.settings = (
            case,
            case.world,
            unmasked(case.q),
            case.settings,
        )
        self.standards = standards_of(case.world)
        self.policy: Ints = case.q.argmax(axis=1)

    def knows(self, *settings: str) -> bool:
        return self.case.known.issuperset(settings)

    @cached_property
    def score(self) -> Score:
        return score_policy(self.world, self.policy)

    @property
    def near_optimal(self) -> bool:
        return is_near(self.score.headline(self.world), self.standards.optimal.headline(self.world))

    @cached_property
    def untouched(self) -> Flags:
        """By state and action: never tried or, from a table alone, still at its starting value."""
        memory = self.case.memory
        same: Flags = memory.tries == 0 if memory else self.q == self.settings.initial_q
        return same

    @cached_property
    def defaults(self) -> Settings:
        return general_defaults(self.world, self.standards.random.win_rate, self.settings.algorithm)

    def default_options(self, *names: str) -> dict[str, Any]:
        """These settings as the defaults have them, and no fewer episodes than those need."""
        options = {name: getattr(self.defaults, name) for name in names}
        # No need to name what it has already, or what nobody sets without meaning to.
        plain = self.case.known | {"decay_over", "initial_q"}
        options = {
            n: v for n, v in options.items() if n not in plain or v != getattr(self.settings, n)
        }
        if not self.knows("episodes") or self.settings.episodes < self.defaults.episodes:
            options["episodes"] = self.defaults.episodes
        return options

    def said(self, score: Score) -> str:
        """As in "wins 74%" or "earns 7.93"."""
        measure = self.world.layout.measure
        return f"{measure_verb(measure)} {headline(measure, score.headline(self.world))}"

    @property
    def standing(self) -> str:
        return f"It {self.said(self.score)}; optimal play {self.said(self.standards.optimal)}."


def as_flags(options: dict[str, Any]) -> str:
    """Options as they are typed."""

    def spelled(value: Any) -> str:
        if type(value) is tuple:
            return ",".join(map(spelled, value))
        return f"{value:g}" if isinstance(value, float | np.floating) else str(value)

    return " ".join(
        f"--{name.replace('_', '-')} {spelled(value)}" for name, value in options.items()
    )
