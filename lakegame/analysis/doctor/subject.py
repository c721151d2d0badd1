"""A table to diagnose, with whatever is known of how it was learned."""

from dataclasses import dataclass, replace
from typing import Any, Self

from lakegame.training.arrays import Curve, Memory
from lakegame.training.run import Run
from lakegame.training.settings import Settings, settings_with
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


@dataclass(frozen=True)
class Subject:
    world: World
    q: Floats
    settings: Settings = Settings()  # noqa: RUF009
    known: frozenset[str] = frozenset()
    """The settings that are facts; the rest are placeholders, and no finding may rest on them."""
    memory: Memory | None = None
    curve: Curve | None = None
    is_policy: bool = False
    """It came as one action for each state, so its values mean nothing."""
    optimal_gamma: float | None = None
    """The discount that optimal play is for, if not that of the world's defaults."""

    @classmethod
    def of_run(cls, run: Run) -> Self:
        if run.first_table is not None and not run.steps:
            return cls(run.world, run.q)
        known = frozenset(vars(run.settings))
        return cls(
            run.world,
            run.q,
            run.settings,
            known,
            run.memory.copy(),
            run.curve.copy(),
            optimal_gamma=run.settings.gamma,
        )

    def knowing(self, options: Any) -> Self:
        given = {name for name, value in options.items() if value is not None}
        return replace(
            self, settings=settings_with(self.settings, options), known=self.known | given
        )

    @property
    def in_progress(self) -> bool:
        return self.memory is not None and self.memory.episodes < self.settings.episodes
