"""What lakes and the cliff share: one state for each cell, and a tile in each."""

from collections.abc import Mapping
from typing import ClassVar

from lakegame.base.numerals import signed
from lakegame.worlds.kind import WorldKind


class Tiled(WorldKind):
    tiles: str
    """By state: S start, F open, H a hazard, G goal, # a rock or E an exit."""
    exits: Mapping[int, float] = {}
    """What each exit pays, by state."""
    tile_names: ClassVar[dict[str, str]]
    state_form = "ROW,COLUMN counted from 0"

    def describe(self, state: int) -> str:
        row, column = self.cell(state)
        name = self.tile_names[self.tiles[state]]
        if state in self.exits:
            name += f" {signed(self.exits[state])}"
        return f"{name} at row {row}, column {column}"

    def is_over(self, state: int) -> bool:
        return self.tiles[state] not in "SF"

    def is_won(self, state: int) -> bool:
        return self.tiles[state] == "G"

    def directions(self, action: int) -> tuple[int, ...]:
        return (action - 1) % 4, action, (action + 1) % 4
