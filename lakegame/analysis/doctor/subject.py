"""A table to diagnose, with whatever is known of how it was learned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from lakegame.training.defaults import settings_for
from lakegame.training.history import STEER
from lakegame.training.run import Run
from lakegame.training.settings import Settings, settings_with
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World


class Adjustment(NamedTuple):
    """A setting that was held at a new value from some episode on, by a slider or by a script."""

    episode: int
    setting: str
    value: float


class Trained(NamedTuple):
    """What was seen of its training."""

    steps: int
    episodes: int
    wins: int
    tries: Ints


@dataclass(frozen=True, eq=False)
class Subject:
    world: World
    q: Floats
    options: Mapping[str, Any] = field(default_factory=dict)
    """The learning options that it is known to have begun with."""
    adjustments: Sequence[Adjustment] = ()
    first_table: Floats | None = None
    max_steps: int | None = None
    """The step limit of its training, where its own loop cut episodes short."""
    trained: Trained | None = None
    is_our_run: bool = False
    """Then experiments repeat its training exactly, but for the seed and any steering."""
    variables: Mapping[str, str] | None = None
    """For a script: its own name for each setting that has one."""
    is_policy: bool = False
    """It came as one action for each state, so its values mean nothing."""
    optimal_gamma: float | None = None
    """The discount that optimal play is for, if not that of the world's defaults."""

    @classmethod
    def of_run(cls, run: Run) -> Self:
        if run.first_table is not None and not run.steps:
            return cls(run.world, run.q)
        adjustments = [
            Adjustment(done.episode, done.what, done.value)
            for done in run.interventions
            # An adjustment that was made after the last step has had no effect.
            if done.what != STEER and done.step < run.steps
        ]
        at_once = {each.setting: each.value for each in adjustments if not each.episode}
        return cls(
            run.world,
            run.q,
            settings_with(run.first_settings, at_once).as_options(),
            [each for each in adjustments if each.episode],
            run.first_table,
            trained=Trained(run.steps, run.episodes, run.wins, run.tries),
            is_our_run=True,
            optimal_gamma=run.settings.gamma,
        )

    def knowing(self, options: Mapping[str, Any]) -> Self:
        given = {name: value for name, value in options.items() if value is not None}
        if not given:
            return self
        overridden = set(given) | (
            {"epsilon", "softmax"} if {"epsilon", "softmax"} & set(given) else set()
        )
        kept = {name: value for name, value in self.options.items() if name not in overridden}
        adjustments = [each for each in self.adjustments if each.setting not in overridden]
        return replace(self, options=kept | given, adjustments=adjustments)

    @cached_property
    def settings(self) -> Settings:
        """With the world's defaults for those that are not known."""
        return settings_for(self.world, self.options)

    @property
    def in_progress(self) -> bool:
        done = self.trained.episodes if self.trained else 0
        return self.is_our_run and done < self.settings.episodes
