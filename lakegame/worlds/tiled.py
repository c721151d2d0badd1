"""What lakes and the cliff share: one state for each cell, and a tile in each."""

from typing import ClassVar

from lakegame.worlds.kind import WorldKind


class Tiled(WorldKind):
    tiles: str
    """By state: S start, F open, H a hazard or G goal."""
    tile_names: ClassVar[dict[str, str]]
    state_form = "ROW,COLUMN counted from 0"

    def describe(self, state: int) -> str:
        row, column = self.cell(state)
        return f"{self.tile_names[self.tiles[state]]} at row {row}, column {column}"

    def is_over(self, state: int) -> bool:
        return self.tiles[state] in "HG"

    def is_won(self, state: int) -> bool:
        return self.tiles[state] == "G"

    def directions(self, action: int) -> tuple[int, ...]:
        return (action - 1) % 4, action, (action + 1) % 4
