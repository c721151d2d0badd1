"""The painter of Taxi's town."""

from typing import ClassVar

from lakegame.render.boards.scene import Scene, Tile
from lakegame.render.boards.tiles import Painter
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Span, badge
from lakegame.worlds import taxi
from lakegame.worlds.kind import Cell
from lakegame.worlds.taxi import ABOARD, DEPOT_NAMES, DEPOTS, DROPOFF, PICKUP, Fare, Taxi


class TaxiPainter(Painter):
    actions = Taxi.actions
    ground = "street"
    room_for_all_values = (13, 4)
    key = (
        (badge("cab", "[ ]"), "cab"),
        (badge("player", "@"), "passenger"),
        (badge("text", "★"), "destination"),
    )

    place_names: ClassVar[dict[Cell, str]] = dict(zip(DEPOTS, DEPOT_NAMES, strict=True))

    def has_wall_to_east(self, cell: Cell) -> bool:
        return taxi.has_wall_to_east(cell)

    def shows_every_value(self, scene: Scene, state: int, tile: Tile) -> bool:
        """Six in every cell would hide the way that the best ones point."""
        wanted = scene.every_value or state == scene.focus
        return wanted and super().shows_every_value(scene, state, tile)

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
        return self.fill(scene, state, tile)

    def draw_on(self, canvas: Canvas, tile: Tile) -> None:
        cab = badge("cab", tile.player)
        if tile.numbers:
            middle = (tile.height - 2) // 2
            self.draw_compass(canvas, tile, middle, reach=middle)
            canvas.centre(middle, [cab if tile.player else self.arrow(tile)])
            if tile.best:
                letter = Ink(f"faint:{tile.ground}")
                canvas.write(0, tile.height - 1, [Span("P ", letter), self.number(tile, PICKUP)])
                canvas.right(tile.height - 1, [Span("D ", letter), self.number(tile, DROPOFF)])
        else:
            number = [Span(" "), self.number(tile, tile.best[0])] if tile.best_number else []
            canvas.centre(min(tile.height - 1, tile.height // 2), [self.arrow(tile), *number])
            if tile.player:
                canvas.write(max((tile.width - 3) // 2, len(tile.thing)), 0, [cab])
        if tile.thing:
            depot = tile.thing[0]
            signs = [badge("player" if sign == "@" else depot, sign) for sign in tile.thing]
            canvas.write(0, 0, signs)
