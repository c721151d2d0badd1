"""What a board is to show, and what each of its cells holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.render.look import HEAT_LEVELS
from lakegame.render.values import Values
from lakegame.worlds.kind import Cell
from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.world import World

MOST_FRAMES = 500


class Overlay(NamedTuple):
    """One amount for each state, shown as heat."""

    name: str
    amounts: NDArray[Any]
    label: Callable[[int, int], str] | None = None
    """A state's text, in so many characters."""
    known: Flags | None = None
    """The states that have an amount, where that is not just those that were tried."""
    arrows: bool = False
    counts: bool = False
    """The amounts span orders of magnitude."""
    verdicts: bool = False
    """The amounts are 1 for wrong and 0 for right."""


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
    source_action: int | None = None
    also_updated: dict[int, int] = field(default_factory=dict)
    """Further states that the same step changed, each with the action."""
    imagined: dict[int, int] = field(default_factory=dict)
    """The same, for updates from steps that were never taken."""
    traces: Mapping[tuple[int, int], float] = field(default_factory=dict)
    selected: int | None = None
    flagged: Sequence[int] = ()
    """States that something is wrong with."""
    named: Sequence[int] = ()
    """States that the text speaks of."""
    route: Sequence[int] = ()
    """Where the best actions lead."""
    flow: Sequence[tuple[int, int]] = ()
    """For each update that changed something: the state learned from, and the one that learned."""
    flowed: float | None = None
    """How far along those the eye is being led, from 0 to 1."""
    numbered: bool = False
    """Whether cells show their state's number."""
    every_value: bool = False
    """Whether every cell of Taxi shows all six, and not only the cell in hand."""
    overlay: Overlay | None = None

    @classmethod
    def at_start(cls, world: World) -> "Scene":
        start = int(world.model.starts.argmax())
        return cls(world, Values.blank(world), start, start)

    def shows(self, state: int) -> bool:
        """Taxi's board shows the states of one passenger and destination."""
        kind = self.world.kind
        return kind.state_at(kind.cell(state), self.focus) == state

    def frames(self) -> dict[Cell, str]:
        """The highlighted cells, each with why, and the most important last."""
        frames: dict[int, str] = {}
        for why, states in (
            ("named", self.named),
            ("flagged", self.flagged),
            ("imagined", self.imagined),
            ("also updated", self.also_updated),
        ):
            frames |= dict.fromkeys(filter(self.shows, islice(states, MOST_FRAMES)), why)
        for why, state in (
            ("player", self.player),
            ("source", self.source),
            ("updated", self.updated[0] if self.updated else None),
            ("selected", self.selected),
        ):
            if state is not None:
                frames.pop(state, None)
                frames[state] = why
        return {self.world.kind.cell(state): why for state, why in frames.items()}

    @cached_property
    def best_values(self) -> Floats:
        best: Floats = np.maximum.reduce(list(self.values.q.T))  # Quicker than along short rows.
        return best

    @cached_property
    def known(self) -> Flags:
        """By state: whether any of its values is more than a starting guess."""
        if self.overlay and self.overlay.known is not None:
            return self.overlay.known
        tried: Flags = np.logical_or.reduce(list(self.values.tried.T))
        return tried & self.world.playable

    @cached_property
    def amounts(self) -> NDArray[Any]:
        return self.overlay.amounts.astype(float) if self.overlay else self.best_values

    @cached_property
    def scale(self) -> tuple[float, float]:
        """The values at the two ends of the heat."""
        best = self.amounts[self.known]
        return (min(float(best.min()), 0.0), float(best.max())) if len(best) else (0, 0)

    @cached_property
    def heat(self) -> Ints:
        """Each state's level of heat."""
        low, high = self.scale
        share = np.clip((self.amounts - low) / ((high - low) or 1), 0, 1)
        if self.overlay and self.overlay.counts:
            share = np.log1p(self.amounts) / np.log1p(max(high, 1))
        # The faintest trace of value is what a learner is waiting for, so it gets its own shade.
        return np.where(share > 0, 2 + np.rint(share * (HEAT_LEVELS - 3)), 0).astype(int)

    def likeness(self, states: list[int]) -> list[int]:
        """Equal for states that look the same, numbers apart."""
        best = self.best_values[states, None]
        leads = self.values.q[states] >= best - self.values.tie * abs(best)
        code = self.heat[states] << 8 | np.packbits(leads, axis=1).ravel()
        if self.overlay and self.overlay.verdicts:
            code = np.where(self.overlay.amounts[states], -2 - np.array(states), 0)
        result: list[int] = np.where(self.known[states], code, -1).tolist()
        return result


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
    label: str = ""
    """An overlay's text, which takes the place of arrow and numbers."""
    marks: tuple[tuple[int, str], ...] = ()
    """Actions to highlight, each with its colour."""
    name: str = ""
    """The state's number."""
    brackets: str = ""
    """A highlight for boards with no room for frames."""
