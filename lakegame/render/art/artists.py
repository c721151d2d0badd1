"""What each kind of world looks like in pixels."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from lakegame.render.art import sprites
from lakegame.render.art.pixels import Pixels, dots, sprite, stamp
from lakegame.worlds.cliff import Cliff
from lakegame.worlds.kind import Cell
from lakegame.worlds.lake import Lake
from lakegame.worlds.model import Floats
from lakegame.worlds.rules import Rules
from lakegame.worlds.taxi import ABOARD, DEPOT_NAMES, DEPOTS, Fare, has_wall_to_east
from lakegame.worlds.tiles import EXIT, ROCK


class Artist(ABC):
    """Draws for cells of one size, in pixels."""

    smallest_cell: ClassVar[tuple[int, int]]
    floor: ClassVar[str]
    """The colours that heat may replace. With none, values are small labels instead."""
    frames: ClassVar[dict[str, str]] = {
        "named": "V",
        "flagged": "r",
        "imagined": "I",
        "also updated": "U",
        "source": "V",
        "updated": "U",
        "selected": "A",
    }
    """The colour of each kind of frame, which must stand out from the ground."""
    route: ClassVar[str] = "A"

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.room = (width, height - 1 if height > 6 else height)

    def middle(self, cell: Cell) -> tuple[float, float]:
        return (cell[1] + 0.5) * self.width, (cell[0] + 0.5) * self.height

    def patch(self, pixels: Pixels, cell: Cell) -> Pixels:
        top, left = cell[0] * self.height, cell[1] * self.width
        return pixels[top : top + self.height, left : left + self.width]

    @abstractmethod
    def ground(self, rules: Rules) -> Pixels: ...

    @abstractmethod
    def player(self, state: int, rival: bool, leftwards: bool) -> Pixels: ...

    def props(self, pixels: Pixels, state: int) -> None:  # noqa: B027
        """What stands about in this state, besides the player."""


class LakeArtist(Artist):
    smallest_cell = (4, 4)
    floor = "ijn6"

    def ground(self, rules: Rules) -> Pixels:
        tiles, lake = rules.tiles, Lake(rules)
        pixels = np.zeros((len(tiles) * self.height, len(tiles[0]) * self.width), np.uint8)
        for row, line in enumerate(tiles):
            for column, tile in enumerate(line):
                patch = self.patch(pixels, (row, column))
                patch[:] = ord("ij"[(row + column) % 2])
                dice = np.random.default_rng([row, column])
                if tile == "H":
                    self._hole(patch, dice)
                elif tile == "G":
                    patch[self._distance() < 1.05] = ord("z")
                    stamp(patch, sprite(sprites.FLAG, *self.room), *self.middle((0, 0)))
                elif tile == ROCK:
                    self._rock(patch, dice)
                elif tile == EXIT:
                    self._exit(patch, lake.is_won(row * lake.columns + column))
                elif rules.wind and rules.wind[column]:
                    self._gusts(patch, dice, rules.wind[column])
                elif self.height >= 6:
                    self._glints(patch, dice)
        return pixels

    def player(self, state: int, rival: bool, leftwards: bool) -> Pixels:
        return sprite(sprites.PENGUIN, *self.room, "ru" if rival else "")

    def _distance(self) -> Floats:
        """From the middle of a cell, with its sides at 1."""
        down = np.linspace(-1, 1, 2 * self.height + 1)[1::2, None]
        across = np.linspace(-1, 1, 2 * self.width + 1)[1::2]
        distance: Floats = (abs(down) ** 2.6 + abs(across) ** 2.6) ** (1 / 2.6)
        return distance

    def _hole(self, patch: Pixels, dice: np.random.Generator) -> None:
        roughness = 0.03 if self.height > 12 else 0
        ragged = self._distance() + dice.uniform(-roughness, roughness, patch.shape)
        water = ragged < (0.86 if self.height < 10 else 0.84)
        patch[water] = ord("d")
        if self.height >= 6:
            # Seen from a little above, the far rim shows how thick the ice is.
            patch[water & ~np.vstack([np.zeros_like(water[:1]), water[:-1]])] = ord("e")
        for y in range(self.height // 2 - self.height // 8, self.height - 1, 3):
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
        """A mat with a rim. Its reward is written on it."""
        patch[:] = ord("z" if won else "x")
        rim = 1 if self.height > 4 else 0
        patch[rim : self.height - rim, rim : self.width - rim] = ord("4" if won else "5")

    def _gusts(self, patch: Pixels, dice: np.random.Generator, strength: int) -> None:
        """One upright streak for each row that it pushes."""
        for x in dice.permutation(np.arange(0, self.width, 2))[:strength]:
            top = dice.integers(0, self.height // 2)
            patch[top : top + self.height // 2, x] = ord("6")

    def _glints(self, patch: Pixels, dice: np.random.Generator) -> None:
        for _ in range(1 + self.height // 12):
            x, y = dice.integers(1, self.width - 2), dice.integers(2, self.height - 1)
            along = np.arange(3 if self.height > 8 else 2)
            dots(patch, x + along, y - along, ord("n"))


class CliffArtist(LakeArtist):
    floor = "gq"

    def ground(self, rules: Rules) -> Pixels:
        pixels = np.zeros((Cliff.rows * self.height, Cliff.columns * self.width), np.uint8)
        for state, tile in enumerate(Cliff.tiles):
            row, column = divmod(state, Cliff.columns)
            patch = self.patch(pixels, (row, column))
            patch[:] = ord("z" if tile == "G" else "gq"[(row + column) % 2])
            if tile == "G":
                stamp(patch, sprite(sprites.FLAG, *self.room), *self.middle((0, 0)))
            elif tile == "H":
                rock = np.random.default_rng(state).integers(1, self.height // 2 + 1, self.width)
                depth = np.arange(self.height)[:, None]
                patch[:] = np.where(depth < rock, np.where(depth, ord("h"), ord("b")), ord("x"))
        return pixels


class TaxiArtist(Artist):
    smallest_cell = (7, 6)
    floor = ""
    frames: ClassVar[dict[str, str]] = {
        "named": "L",
        "flagged": "r",
        "imagined": "m",
        "also updated": "o",
        "source": "L",
        "updated": "y",
        "selected": "c",
    }
    route = "c"

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.room = (width - 2 if width > 12 else width - 1, height - 1)

    def ground(self, rules: Rules) -> Pixels:
        pixels = np.full((5 * self.height, 5 * self.width), ord("a"), np.uint8)
        for corner in range(1, 5):
            # A dash where four cells meet shows the grid, and reads as lane markings.
            for x in range(0, 5 * self.width + 1, self.width):
                dots(pixels, np.arange(x - 2, x + 2), corner * self.height, ord("l"))
        for name, cell in zip(DEPOT_NAMES, DEPOTS, strict=True):
            self.patch(pixels, cell)[:] = ord(name)
        for row in range(5):
            for column in range(4):
                if has_wall_to_east((row, column)):
                    x = (column + 1) * self.width
                    wall = pixels[row * self.height : (row + 1) * self.height, x - 1 : x + 1]
                    wall[:] = ord("b")
                    wall[::3, 0], wall[1::3, 1] = ord("h"), ord("h")
        return pixels

    def player(self, state: int, rival: bool, leftwards: bool) -> Pixels:
        cab = sprite(sprites.CAB, *self.room, "sm" if Fare.of(state).passenger == ABOARD else "sc")
        if rival:
            cab = np.where(cab == ord("y"), ord("u"), cab).astype(np.uint8)
        return cab[:, ::-1] if leftwards else cab

    def props(self, pixels: Pixels, state: int) -> None:
        fare = Fare.of(state)
        if DEPOTS[fare.destination] != (fare.row, fare.column):
            stamp(
                pixels, sprite(sprites.MARKER, *self.room), *self.middle(DEPOTS[fare.destination])
            )
        if fare.passenger != ABOARD:
            x, y = self.middle(DEPOTS[fare.passenger])
            figure = sprite(sprites.PASSENGER, *self.room)
            if DEPOTS[fare.passenger] == (fare.row, fare.column):  # Beside the cab.
                x += (self.width - figure.shape[1]) // 2
            stamp(pixels, figure, x, y)


ARTISTS: dict[str, type[Artist]] = {"lake": LakeArtist, "taxi": TaxiArtist, "cliff": CliffArtist}
