"""A table to diagnose, with whatever is known of how it was learned."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from lakegame.training.curve import Curve
from lakegame.training.run import Run
from lakegame.training.settings import Settings, settings_with
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World


class Trained(NamedTuple):
    """What a run knows of its own training, as it stood at one moment."""

    steps: int
    episodes: int
    rewarded: bool
    tries: Ints
    curve: Curve


@dataclass(frozen=True)
class Subject:
    world: World
    q: Floats
    settings: Settings = Settings()  # noqa: RUF009
    known: frozenset[str] = frozenset()
    """The settings that are facts; the rest are placeholders, and no finding may rest on them."""
    run: Trained | None = None
    is_policy: bool = False
    """It came as one action for each state, so its values mean nothing."""
    optimal_gamma: float | None = None
    """The discount that optimal play is for, if not that of the world's defaults."""

    @classmethod
    def of_run(cls, run: Run) -> Self:
        if run.first_table is not None and not run.steps:
            return cls(run.world, run.q)
        known = frozenset(run.settings.as_options())
        return cls(
            run.world,
            run.q,
            run.settings,
            known,
            Trained(run.steps, run.episodes, run.rewarded, run.tries, run.curve.copy()),
            optimal_gamma=run.settings.gamma,
        )

    def knowing(self, options: Any) -> Self:
        given = {name for name, value in options.items() if value is not None}
        return replace(
            self, settings=settings_with(self.settings, options), known=self.known | given
        )

    @property
    def in_progress(self) -> bool:
        return self.run is not None and self.run.episodes < self.settings.episodes
