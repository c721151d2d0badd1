"""What a board is to show."""

from collections.abc import Callable, Collection, Mapping, Sequence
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
WIDE_RANGE = 10
"""Where most amounts are this many times smaller than the largest, colour goes by their ratios."""


class Overlay(NamedTuple):
    """One amount for each state, shown as heat in place of its best value."""

    name: str
    amounts: NDArray[Any]
    known: Flags | None = None
    """The states that have an amount, where that is not just those that have learned."""
    arrows: bool = False
    numbers: bool = True
    label: Callable[[int], str] | None = None
    """A state's text, in place of its amount."""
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
    also_updated: Collection[int] = ()
    """Further states that the same step changed, really or in imagination."""
    traces: Mapping[tuple[int, int], float] = field(default_factory=dict)
    selected: int | None = None
    flagged: Sequence[int] = ()
    """States that something is wrong with."""
    named: Sequence[int] = ()
    """States that the text speaks of. They show their numbers."""
    numbered: bool = False
    """Whether all the others do too."""
    route: Sequence[int] = ()
    """Where the best actions most likely lead. Arrows elsewhere are faint."""
    flow: Sequence[tuple[int, int]] = ()
    """For each update that changed something: the state learned from, and the one that learned."""
    flowed: float | None = None
    """How far along those the eye is being led, from 0 to 1."""
    every_value: bool = False
    large_figures: bool = False
    """Whether they keep their size among values, as they can where no numbers are written."""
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
        """The framed cells, each with why, and the most important last."""
        frames = dict.fromkeys(filter(self.shows, islice(self.flagged, MOST_FRAMES)), "flagged")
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
    def has_room_for_every_value(self) -> bool:
        """A cell has a side for each move, and two corners for other actions."""
        moves = len(self.world.kind.moves)
        return moves > 0 and self.world.actions - moves <= 2

    @cached_property
    def on_route(self) -> frozenset[int]:
        return frozenset(self.route)

    @cached_property
    def best_values(self) -> Floats:
        # NumPy is faster along the long axis.
        best: Floats = np.maximum.reduce(list(self.values.q.T))
        return best

    @cached_property
    def known(self) -> Flags:
        """By state: whether it is on the board, and has something to show."""
        world, known = self.world, np.logical_or.reduce(list(self.values.learned.T))
        if self.overlay and self.overlay.known is not None:
            known = self.overlay.known
        shown = np.zeros(world.states, bool)
        every_cell: Any = np.indices((world.kind.rows, world.kind.columns))
        shown[world.kind.state_at(every_cell, self.focus)] = True
        result: Flags = known & shown & world.playable
        return result

    @cached_property
    def amounts(self) -> Floats:
        return self.overlay.amounts.astype(float) if self.overlay else self.best_values

    @cached_property
    def scale(self) -> tuple[float, float]:
        """The amounts at the two ends of the heat: the least and the most on the board."""
        shown = self.amounts[self.known]
        if not len(shown):
            return 0, 0
        low, high = float(shown.min()), float(shown.max())
        if self.every_value:  # One very low value must not give all the others the same colour.
            seen = (self.values.learned & self.known[:, None])[:, self.world.kind.moves]
            moves = self.values.q[:, self.world.kind.moves][seen]
            low = max(float(moves.min(initial=low)), 2 * low - high)
        return low, high

    @cached_property
    def _by_ratios(self) -> bool:
        low, high = self.scale
        return low > 0 and float(np.median(self.amounts[self.known])) < high / WIDE_RANGE

    def heat_of(self, amounts: Floats) -> Ints:
        low, high = self.scale
        within = np.clip(amounts, low, high)
        if low == high:
            share = np.where((amounts >= high) & (high > 0), 1.0, 0.0)
        elif self._by_ratios:
            share = np.log(within / low) / np.log(high / low)
        else:
            share = (within - low) / (high - low)
        levels: Ints = np.rint(share * (HEAT_LEVELS - 1)).astype(int)
        return levels

    @cached_property
    def heat(self) -> Ints:
        """Each state's level of heat."""
        return self.heat_of(self.amounts)

    @cached_property
    def decimals(self) -> int:
        """The fewest that tell most of the board's amounts apart."""
        shown = self.amounts[self.known]
        if not len(shown) or (np.abs(shown - np.rint(shown)) < 1e-9).all():
            return 0
        fewest = 2 if np.abs(shown).max() < 10 else 1
        distinct = min(len(np.unique(shown.round(4))), 30)
        enough = (n for n in range(fewest, 4) if 2 * len(np.unique(shown.round(n))) > distinct)
        return next(enough, 4)

    def likeness(self, states: list[int]) -> list[int]:
        """Equal for states that look the same, numbers apart."""
        best = self.best_values[states, None]
        leads = self.values.q[states] >= best - self.values.tie * abs(best)
        code = self.heat[states] + HEAT_LEVELS * (leads @ 2 ** np.arange(self.world.actions))
        if self.overlay and self.overlay.verdicts:
            code = np.where(self.overlay.amounts[states], -2 - np.array(states), 0)
        result: list[int] = np.where(self.known[states], code, -1).tolist()
        return result
