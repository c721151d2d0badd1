"""What a board is to show, and what each of its cells holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lakegame.game.desk import Values
from lakegame.paint.look import HEAT_LEVELS
from lakegame.worlds.world import World


@dataclass
class Scene:
    world: World
    values: Values
    focus: int
    """The view follows this state. On Taxi, values are for its passenger and destination."""
    player: int | None = None
    trail: Sequence[int] = ()
    updated: tuple[int, int] | None = None
    """The state and action whose value has just been learned."""
    source: int | None = None
    """The state that it was learned from."""

    @cached_property
    def scale(self) -> tuple[float, float] | None:
        """The values at the two ends of the heat, if any value is known."""
        known = self.values.tried.any(axis=1) & self.world.playable
        if not known.any():
            return None
        best = self.values.q[known].max(axis=1)
        low, high = min(float(best.min()), 0.0), float(best.max())
        return low, high

    def heat(self, value: float) -> str:
        low, high = self.scale or (0, 0)
        share = min(max((value - low) / ((high - low) or 1), 0), 1)
        # The faintest trace of value is what a learner is waiting for, so it gets its own shade.
        return f"heat{2 + round(share * (HEAT_LEVELS - 3)) if share > 0 else 0}"


class Tile(NamedTuple):
    """All that a cell's picture depends on, so that equal cells are drawn once."""

    width: int
    height: int
    ground: str
    """The colour of its face."""
    thing: str = ""
    """What stands there, in the painter's own terms."""
    player: str = ""
    numbers: tuple[str, ...] = ()
    """Each action's value, where there is room for them all; empty where untried."""
    best: tuple[int, ...] = ()
    best_number: str = ""
    marks: tuple[tuple[int, str], ...] = ()
    """Actions to highlight, each with its colour."""
    brackets: str = ""
    """A highlight for boards with no room for frames."""
