"""What each kind of world looks like in characters: with no colour, or with no room for art."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from lakegame.base.numerals import fitted, signed
from lakegame.render.boards.faces import Face, places_of_values
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Line, Span, badge, length
from lakegame.worlds import taxi
from lakegame.worlds.kind import Cell
from lakegame.worlds.taxi import ABOARD, DEPOT_NAMES, DEPOTS, Fare
from lakegame.worlds.tiled import Tiled
from lakegame.worlds.tiles import ROCK, exit_tile, is_exit
from lakegame.worlds.world import World


class Tile(NamedTuple):
    """All that a cell's picture depends on, so that equal cells are drawn once."""

    width: int
    height: int
    ground: str
    face: Face
    thing: str = ""
    """What stands there, in the painter's own terms."""
    player: str = ""
    brackets: str = ""
    """A highlight, where it has no frame."""


class Painter(ABC):
    ground: ClassVar[str]
    """The colour of a cell about which nothing is known."""
    key: ClassVar[tuple[tuple[Span, str], ...]]
    """What the board's symbols mean."""
    place_names: ClassVar[dict[Cell, str]] = {}

    @abstractmethod
    def furnish(self, scene: Scene, state: int, tile: Tile) -> Tile:
        """Put into a cell what stands there."""

    @abstractmethod
    def draw_on(self, canvas: Canvas, tile: Tile) -> None: ...

    def key_for(self, world: World) -> Sequence[tuple[Span, str]]:
        return self.key

    @abstractmethod
    def caption(self, tile: Tile) -> str:
        """What stands there, in a word or two."""

    def things(self, scene: Scene, states: list[int]) -> Sequence[object]:
        """Equal for states on which the same thing stands."""
        return states

    def has_wall_to_east(self, cell: Cell) -> bool:
        return False

    @lru_cache(maxsize=4096)  # noqa: B019 - There is one painter for each kind, for good.
    def draw(self, tile: Tile) -> Canvas:
        canvas = Canvas(tile.width, tile.height, tile.ground)
        self.draw_on(canvas, tile)
        if (name := tile.face.name) and tile.height > 1:
            for x in (0, tile.width - len(name)):
                if set(canvas.characters[0][max(x - 1, 0) : x + len(name) + 1]) <= set(" ≈^×"):
                    canvas.write(x, 0, [Span(name, Ink("on:tag", "tag"))])
                    break
        for x, bracket in zip((0, tile.width - 1), tile.brackets, strict=False):
            if canvas.characters[0][x] == " ":
                canvas.put(x, 0, bracket, Ink(f"on:{tile.ground}", bold=True))
        return canvas

    def draw_face(self, canvas: Canvas, tile: Tile, player: Span | None = None) -> None:
        """The player takes the place of the arrows, and they come before the value."""
        face, middle = tile.face, (tile.height - 1) // 2
        signs: Line = [player] if player else face.arrows(tile.ground)[: tile.width]
        if places := places_of_values(face, tile.width, tile.height):
            canvas.centre(middle, signs[:1])
            for x, y, text, colour in places:
                canvas.put(x, y, text, Ink(f"on:{colour}", colour))
        elif not (signs and face.value):
            canvas.centre(middle, signs or [face.number(tile.ground)])
        elif tile.height > 1:
            canvas.centre(middle, signs)
            canvas.centre(middle + 1, [face.number(tile.ground)])
        else:
            room = tile.width - length(signs) - len(face.value)
            canvas.centre(0, [*signs, " "[:room], face.number(tile.ground)] if room >= 0 else signs)


def exit_label(reward: float, width: int) -> str:
    text = signed(reward)
    return text if len(text) <= width else fitted(reward, width)


class LakePainter(Painter):
    GROUNDS: ClassVar[dict[str, str]] = {"H": "water", "G": "finish", ROCK: "rock"}
    ground = "ice"
    hazard: ClassVar[tuple[str, str, str]] = ("≈", "hole", "wave")
    """Its sign, name and colour."""
    key: ClassVar[tuple[tuple[Span, str], ...]] = (
        (badge("player", "@"), "player"),
        (Span("≈", Ink("wave", "water")), "hole"),
        (badge("finish", "★"), "goal"),
        (badge("rock", ROCK), "rock"),
    )

    def key_for(self, world: World) -> Sequence[tuple[Span, str]]:
        assert isinstance(world.kind, Tiled)
        tiles = dict(zip(self.key, ("", "H", "G", ROCK), strict=False))
        return [entry for entry in self.key if tiles[entry] in world.kind.tiles]

    def caption(self, tile: Tile) -> str:
        if is_exit(tile.thing):
            return signed(float(tile.thing))
        return {"S": "start", "G": "goal", "H": self.hazard[1]}.get(tile.thing, "")

    def things(self, scene: Scene, states: list[int]) -> list[str]:
        kind = scene.world.kind
        assert isinstance(kind, Tiled)
        return [
            exit_tile(kind.exits[state]) if state in kind.exits else kind.tiles[state]
            for state in states
        ]

    def furnish(self, scene: Scene, state: int, tile: Tile) -> Tile:
        [thing] = self.things(scene, [state])
        ground = self.GROUNDS.get(thing, tile.ground)
        if is_exit(thing):
            ground = "gain" if scene.world.kind.is_won(state) else "loss"
        return tile._replace(thing=thing, ground=ground, player="@" * (scene.player == state))

    def draw_on(self, canvas: Canvas, tile: Tile) -> None:
        player = badge("player", " @ " if tile.width >= 9 or not tile.face.value else "@")
        if tile.thing in "SF":
            self.draw_face(canvas, tile, player if tile.player else None)
            if tile.thing == "S" and not tile.player and set(canvas.characters[0][:2]) == {" "}:
                canvas.put(0, 0, "" if tile.face.name else "S", Ink(f"faint:{tile.ground}"))
            return
        middle = (tile.height - 1) // 2
        self._draw_ending(canvas, tile, middle)
        if tile.player:
            canvas.centre(middle, [player])

    def _draw_ending(self, canvas: Canvas, tile: Tile, middle: int) -> None:
        roomy = tile.width >= 8 and not tile.player
        if is_exit(tile.thing):
            canvas.centre(middle, [badge(tile.ground, exit_label(float(tile.thing), tile.width))])
        elif tile.thing == ROCK:
            canvas.centre(middle, [badge("rock", "# rock" if roomy else ROCK)])
        elif tile.thing == "G":
            canvas.centre(middle, [badge("finish", "★ GOAL" if roomy else "★")])
        else:
            sign, name, colour = self.hazard
            for y in range(tile.height):
                signs = (f"{sign}   " * tile.width)[1 + y % 2 * 2 :]
                dense = tile.width < 5 or tile.height == 1
                canvas.put(0, y, (sign * 3).center(tile.width) if dense else signs, Ink(colour))
            if roomy and tile.height > 1:
                canvas.centre(middle, [Span(f" {name} ", Ink("faint:water"))])


class CliffPainter(LakePainter):
    ground = "grass"
    hazard = ("^", "cliff", "wall")
    key = (
        (badge("player", "@"), "player"),
        (Span("^", Ink("wall", "water")), "cliff"),
        (badge("finish", "★"), "goal"),
    )


class PlainPainter(LakePainter):
    hazard = ("×", "end", "wave")
    key = (
        (badge("player", "@"), "player"),
        (Span("×", Ink("wave", "water")), "end without a win"),
        (badge("finish", "★"), "win"),
    )


class TaxiPainter(Painter):
    ground = "street"
    key = (
        (badge("cab", "[ ]"), "cab"),
        (badge("player", "@"), "passenger"),
        (badge("text", "★"), "destination"),
    )
    place_names: ClassVar[dict[Cell, str]] = dict(zip(DEPOTS, DEPOT_NAMES, strict=True))

    def has_wall_to_east(self, cell: Cell) -> bool:
        return taxi.has_wall_to_east(cell)

    def caption(self, tile: Tile) -> str:
        return tile.thing.replace("★", " to").replace("@", " from")

    def furnish(self, scene: Scene, state: int, tile: Tile) -> Tile:
        """A cell's `thing` is its depot's letter, then ★ for the destination and @ for a fare."""
        fare = Fare.of(scene.focus if scene.player is None else scene.player)
        cell = scene.world.kind.cell(state)
        if cell in DEPOTS:
            depot = DEPOTS.index(cell)
            marker = "★" if fare.destination == depot else ""
            passenger = "@" if fare.passenger == depot else ""
            tile = tile._replace(thing=DEPOT_NAMES[depot] + marker + passenger)
        if scene.player is not None and cell == (fare.row, fare.column):
            tile = tile._replace(player="[@]" if fare.passenger == ABOARD else "[ ]")
        return tile

    def draw_on(self, canvas: Canvas, tile: Tile) -> None:
        signs = [badge("player" if sign == "@" else tile.thing[0], sign) for sign in tile.thing]
        if tile.player:
            signs.append(badge("cab", tile.player))
        if places_of_values(tile.face, tile.width, tile.height) and length(signs) < 4:
            self.draw_face(canvas, tile)
        else:  # The signs have the top row, or else the left of the only one.
            x, y = (0, 1) if tile.height > 1 else (length(signs), 0)
            rest = tile._replace(width=max(tile.width - x, 0), height=tile.height - y)
            part = Canvas(rest.width, rest.height, tile.ground)
            if len(tile.face.value) <= rest.width:
                self.draw_face(part, rest)
            canvas.paste(x, y, part)
        canvas.write(0, 0, signs)


PAINTERS: dict[str, Painter] = {
    "lake": LakePainter(),
    "taxi": TaxiPainter(),
    "cliff": CliffPainter(),
    "plain": PlainPainter(),
}


def painter_of(world: World) -> Painter:
    return PAINTERS[world.rules.kind]
