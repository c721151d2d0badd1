"""The painter of lakes."""

from typing import ClassVar

from lakegame.numerals import fitted, signed
from lakegame.render.boards.scene import Scene, Tile
from lakegame.render.boards.tiles import Painter
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Span, badge
from lakegame.worlds.lake import Lake
from lakegame.worlds.tiled import Tiled
from lakegame.worlds.tiles import ROCK, exit_tile, is_exit

GROUNDS = {"H": "water", "G": "finish", ROCK: "rock"}


def exit_label(reward: float, width: int) -> str:
    text = signed(reward)
    return text if len(text) <= width else fitted(reward, width)


class LakePainter(Painter):
    actions = Lake.actions
    ground = "ice"
    hazard: ClassVar[tuple[str, str, str]] = ("≈", "hole", "wave")
    """Its sign, name and colour."""
    room_for_all_values = (11, 3)
    key: ClassVar[tuple[tuple[Span, str], ...]] = (
        (badge("player", "@"), "player"),
        (Span("≈", Ink("wave", "water")), "hole"),
        (badge("finish", "★"), "goal"),
        (badge("rock", ROCK), "rock"),
    )

    def things(self, scene: Scene, states: list[int]) -> list[str]:
        kind = scene.world.kind
        assert isinstance(kind, Tiled)
        return [
            exit_tile(kind.exits[state]) if state in kind.exits else kind.tiles[state]
            for state in states
        ]

    def furnish(self, scene: Scene, state: int, tile: Tile) -> Tile:
        [thing] = self.things(scene, [state])
        # Under an overlay, a frame is enough to show the player, and hides nothing.
        shown = scene.player == state and not (scene.overlay and tile.height > 1 and thing in "SF")
        tile = tile._replace(thing=thing, player="@" if shown else "")
        if thing in GROUNDS:
            return tile._replace(ground=GROUNDS[thing])
        if is_exit(thing):
            return tile._replace(ground="gain" if scene.world.kind.is_won(state) else "loss")
        return self.fill(scene, state, tile)

    def draw_on(self, canvas: Canvas, tile: Tile) -> None:
        middle = (tile.height - 1) // 2
        player = badge("player", " @ " if tile.width >= 7 or not tile.best_number else "@")
        if tile.thing in GROUNDS or is_exit(tile.thing):
            self._draw_ending(canvas, tile, middle)
            if tile.player:
                canvas.centre(middle, [player])
            return
        sign = player if tile.player else self.arrow(tile)
        if tile.numbers:
            self.draw_compass(canvas, tile, middle, reach=middle if tile.height < 7 else middle - 1)
            canvas.centre(middle, [sign])
        elif not tile.best_number or (tile.height == 1 and len(tile.best) > 1 and not tile.marks):
            canvas.centre(middle, [sign])
        elif tile.height > 1:
            canvas.centre(middle, [sign])
            canvas.centre(middle + 1, [self.number(tile, tile.best[0])])
        else:
            canvas.centre(
                0, [sign, " " if tile.width >= 7 else "", self.number(tile, tile.best[0])]
            )
        if tile.thing == "S" and not (tile.name or tile.player) and canvas.characters[0][0] == " ":
            canvas.put(0, 0, "S", Ink(f"faint:{tile.ground}"))

    def _draw_ending(self, canvas: Canvas, tile: Tile, middle: int) -> None:
        roomy = tile.width >= 8 and not tile.player
        if is_exit(tile.thing):
            canvas.centre(middle, [badge(tile.ground, exit_label(float(tile.thing), tile.width))])
            return
        if tile.thing == ROCK:
            canvas.centre(middle, [badge("rock", "# rock" if roomy else ROCK)])
            return
        if tile.thing == "G":
            canvas.centre(middle, [badge("finish", "★ GOAL" if roomy else "★")])
            return
        sign, name, colour = self.hazard
        for y in range(tile.height):
            signs = (f"{sign}   " * tile.width)[1 + y % 2 * 2 :]
            dense = tile.width < 5 or tile.height == 1
            canvas.put(0, y, (sign * 3).center(tile.width) if dense else signs, Ink(colour))
        if roomy and tile.height > 1:
            canvas.centre(middle, [Span(f" {name} ", Ink("faint:water"))])
