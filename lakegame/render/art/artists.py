"""What each kind of world looks like in pixels."""

from abc import ABC, abstractmethod
from itertools import product
from typing import ClassVar

import numpy as np

from lakegame.render.art import sprites
from lakegame.render.art.pixels import Pixels, dots, sprite, stamp
from lakegame.worlds.cliff import Cliff
from lakegame.worlds.kind import Cell
from lakegame.worlds.lake import Lake
from lakegame.worlds.model import Floats
from lakegame.worlds.plain import Plain
from lakegame.worlds.rules import Rules
from lakegame.worlds.taxi import ABOARD, DEPOT_NAMES, DEPOTS, Fare, has_wall_to_east
from lakegame.worlds.tiles import EXIT, ROCK


class Artist(ABC):
    """Draws for cells of one size, in pixels."""

    smallest_cell: ClassVar[tuple[int, int]]
    wall_width: ClassVar[int] = 0
    """The pixels that a wall takes from the cell on its left."""
    figures_on_heat: ClassVar[bool] = True
    """Otherwise a cell with a figure keeps its own colour, since the figure would be lost."""
    frames: ClassVar[dict[str, str]] = {
        "flagged": "r",
        "source": "V",
        "updated": "U",
        "selected": "A",
    }
    """The colour of each kind of frame, which must stand out from the ground."""

    def __init__(self, width: int, height: int, with_values: bool) -> None:
        """Among values there is no scenery, and figures keep to the left of their cells."""
        self.width, self.height, self.with_values = width, height, with_values
        self.top = 1 if height > 4 else 0
        """The line over each cell. There is one on its left too."""
        self.room = (width - 1, height - 1 if height > 6 else height)
        self.figure_room = (width - 6, self.room[1]) if with_values else self.room

    def standing_place(self, cell: Cell, figure: Pixels) -> tuple[float, float]:
        x, y = self.middle(cell)
        if self.with_values:
            x = min(cell[1] * self.width + 1 + (self.width > 13) + figure.shape[1] / 2, x)
        if self.with_values and len(figure) <= self.height - 2 and figure.shape[1] > self.width - 6:
            y -= 1 + self.top / 2  # Over the value, since there is no room beside it.
        return x, y + self.top / 2

    def inside(self, pixels: Pixels, cell: Cell) -> Pixels:
        return self.patch(pixels, cell)[self.top :, 1:]

    def floor(self, rows: int, columns: int, colours: str) -> Pixels:
        """Cells of the first colour, with lines of the second between them."""
        pixels = np.full((rows * self.height, columns * self.width), ord(colours[0]), np.uint8)
        pixels[:, :: self.width] = ord(colours[1])
        if self.top:
            pixels[:: self.height] = ord(colours[1])
        return pixels

    def middle(self, cell: Cell) -> tuple[float, float]:
        return (cell[1] + 0.5) * self.width, (cell[0] + 0.5) * self.height

    def patch(self, pixels: Pixels, cell: Cell) -> Pixels:
        top, left = cell[0] * self.height, cell[1] * self.width
        return pixels[top : top + self.height, left : left + self.width]

    @abstractmethod
    def ground(self, rules: Rules) -> Pixels: ...

    @abstractmethod
    def player(self, state: int, rival: bool, leftwards: bool) -> Pixels: ...

    def walls(self, pixels: Pixels) -> None:  # noqa: B027
        """These stand over the heat."""

    def prop_cells(self, state: int) -> set[Cell]:
        return set()

    def props(self, pixels: Pixels, state: int, player: int | None) -> None:  # noqa: B027
        """What stands about in this state, besides the player."""


class LakeArtist(Artist):
    smallest_cell = (4, 4)

    def ground(self, rules: Rules) -> Pixels:
        tiles, lake = rules.tiles, Lake(rules)
        pixels = self.floor(len(tiles), len(tiles[0]), "ij")
        for row, line in enumerate(tiles):
            for column, tile in enumerate(line):
                patch = self.inside(pixels, (row, column))
                dice = np.random.default_rng([row, column])
                if tile == "H":
                    self._hole(patch, dice)
                elif tile == "G":
                    self._goal(patch)
                elif tile == ROCK:
                    self._rock(patch, dice)
                elif tile == EXIT:
                    self._exit(patch, lake.is_won(row * lake.columns + column))
                elif self.with_values:
                    continue
                elif rules.wind and rules.wind[column]:
                    self._gusts(patch, dice, rules.wind[column])
                elif self.height >= 6:
                    self._glints(patch, dice)
        return pixels

    def player(self, state: int, rival: bool, leftwards: bool) -> Pixels:
        return sprite(sprites.PENGUIN, *self.figure_room, "ru" if rival else "")

    def _goal(self, patch: Pixels) -> None:
        patch[:] = ord("z")
        flag = sprite(sprites.FLAG, *patch.shape[::-1])
        stamp(patch, flag, patch.shape[1] / 2, len(patch) / 2)

    def _distance(self) -> Floats:
        """From the middle of a cell, with its sides at 1."""
        down = np.linspace(-1, 1, 2 * (self.height - self.top) + 1)[1::2, None]
        across = np.linspace(-1, 1, 2 * (self.width - 1) + 1)[1::2]
        distance: Floats = (abs(down) ** 2.6 + abs(across) ** 2.6) ** (1 / 2.6)
        return distance

    def _hole(self, patch: Pixels, dice: np.random.Generator) -> None:
        roughness = 0.03 if self.height > 12 else 0
        ragged = self._distance() + dice.uniform(-roughness, roughness, patch.shape)
        water = ragged < (0.95 if self.height < 10 else 0.88)
        patch[water] = ord("d")
        if self.height >= 6:
            # Seen from a little above, the far rim shows how thick the ice is.
            patch[water & ~np.vstack([np.zeros_like(water[:1]), water[:-1]])] = ord("e")
        for y in range(self.height // 2 - self.height // 8, len(patch) - 1, 3):
            x = int(dice.integers(self.width // 4, self.width // 2 + 1))
            wave = patch[y, x : x + max(2, self.width // 5)]
            wave[wave == ord("d")] = ord("v")

    def _rock(self, patch: Pixels, dice: np.random.Generator) -> None:
        """Lit from the top left, under a cap of snow."""
        stone = self._distance() + dice.uniform(-0.05, 0.05, patch.shape) < 1.04
        down, across = np.indices(patch.shape) / np.array(patch.shape)[:, None, None]
        shade = across / 2 + down + dice.uniform(-0.08, 0.08, patch.shape)
        colours = np.array(list(b"n321"), np.uint8)[np.digitize(shade, [0.25, 0.55, 1.0])]
        patch[stone] = colours[stone]

    def _exit(self, patch: Pixels, won: bool) -> None:
        """A mat, on which its reward is written."""
        patch[:] = ord("4" if won else "5")

    def _gusts(self, patch: Pixels, dice: np.random.Generator, strength: int) -> None:
        """One upright streak for each row that it pushes."""
        for x in dice.permutation(np.arange(0, self.width - 1, 2))[:strength]:
            top = dice.integers(0, self.height // 2)
            patch[top : top + self.height // 2, x] = ord("6")

    def _glints(self, patch: Pixels, dice: np.random.Generator) -> None:
        for _ in range(1 + self.height // 12):
            x, y = dice.integers(1, self.width - 2), dice.integers(2, self.height - 1)
            along = np.arange(3 if self.height > 8 else 2)
            dots(patch, x + along, y - along, ord("n"))


class CliffArtist(LakeArtist):
    def ground(self, rules: Rules) -> Pixels:
        pixels = self.floor(Cliff.rows, Cliff.columns, "gq")
        self._goal(self.inside(pixels, divmod(Cliff.tiles.index("G"), Cliff.columns)))
        first, last = (
            find("H") % Cliff.columns for find in (Cliff.tiles.index, Cliff.tiles.rindex)
        )
        self._drop(pixels[-self.height :, first * self.width : (last + 1) * self.width + 1])
        return pixels

    def _drop(self, face: Pixels) -> None:
        """A ragged lip of grass, then a wall of rock that darkens down to the sea."""
        dice, width = np.random.default_rng(0), face.shape[1]
        ribs = dice.uniform(-0.16, 0.16, width)
        depth = np.linspace(0, 1, len(face))[:, None] + ribs
        layers = np.digitize(depth, [0.02, 0.3, 0.55, 0.82])
        face[:] = np.array(list(b"q789d"), np.uint8)[layers]
        face[-1] = np.where(dice.random(width) < 0.3, ord("v"), ord("d"))


class PlainArtist(LakeArtist):
    def ground(self, rules: Rules) -> Pixels:
        kind = Plain(rules)
        pixels = self.floor(kind.rows, kind.columns, "ij")
        for state, tile in enumerate(kind.tiles):
            patch = self.inside(pixels, kind.cell(state))
            if tile == "G":
                self._goal(patch)
            elif tile == "H":
                self._hole(patch, np.random.default_rng(state))
        pixels[-self.height :, (kind.cell(kind.states - 1)[1] + 1) * self.width :] = ord("_")
        return pixels


class TaxiArtist(Artist):
    smallest_cell = (7, 6)
    wall_width, figures_on_heat = 1, False
    frames: ClassVar[dict[str, str]] = {
        "flagged": "r",
        "source": "L",
        "updated": "y",
        "selected": "c",
    }

    def ground(self, rules: Rules) -> Pixels:
        pixels = self.floor(5, 5, "a3" if self.with_values else "a1")
        for name, cell in zip(DEPOT_NAMES, DEPOTS, strict=True):
            self.inside(pixels, cell)[:] = ord(name)
        return pixels

    def walls(self, pixels: Pixels) -> None:
        for row, column in product(range(5), range(4)):
            if has_wall_to_east((row, column)):
                x = (column + 1) * self.width
                wall = pixels[row * self.height : (row + 1) * self.height + 1, x - 1 : x + 1]
                wall[:] = ord("x" if self.with_values else "b")
                if not self.with_values:
                    wall[::3, 0], wall[1::3, 1] = ord("h"), ord("h")

    def player(self, state: int, rival: bool, leftwards: bool) -> Pixels:
        seat = "sm" if Fare.of(state).passenger == ABOARD else "sc"
        cab = sprite(sprites.CAB, *self.figure_room, seat)
        if rival:
            cab = np.where(cab == ord("y"), ord("u"), cab).astype(np.uint8)
        return cab[:, ::-1] if leftwards else cab

    def prop_cells(self, state: int) -> set[Cell]:
        fare = Fare.of(state)
        return {DEPOTS[depot] for depot in (fare.passenger, fare.destination) if depot != ABOARD}

    def props(self, pixels: Pixels, state: int, player: int | None) -> None:
        fare = Fare.of(state)
        cab = None if player is None else (fare.row, fare.column)
        width, height = self.figure_room[0], self.room[1]
        if (cell := DEPOTS[fare.destination]) != cab:
            marker = sprite(sprites.MARKER, width, height)
            stamp(pixels, marker, *self.standing_place(cell, marker))
        if fare.passenger != ABOARD:
            cell, figure = DEPOTS[fare.passenger], sprite(sprites.PASSENGER, width, height)
            x, y = self.standing_place(cell, figure)
            if cell == cab:  # Beside it.
                x = (cell[1] + 1) * self.width - figure.shape[1] / 2
            stamp(pixels, figure, x, y)


ARTISTS: dict[str, type[Artist]] = {
    "lake": LakeArtist,
    "taxi": TaxiArtist,
    "cliff": CliffArtist,
    "plain": PlainArtist,
}
