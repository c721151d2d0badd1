"""What the painters of all kinds of board share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import ClassVar

from lakegame.numerals import fitted
from lakegame.render.boards.scene import Overlay, Scene, Tile
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Span, badge
from lakegame.worlds.kind import Action, Cell

UNTRIED, TIED = "·", "+"
FEW_STATES = 100
"""On a board of fewer, even cells three characters wide get an overlay's numbers."""


class Painter(ABC):
    actions: ClassVar[tuple[Action, ...]]
    ground: ClassVar[str]
    """The colour of a cell about which nothing is known."""
    room_for_all_values: ClassVar[tuple[int, int]]
    """The width and height that a cell needs to show every action's value."""
    key: ClassVar[tuple[tuple[Span, str], ...]]
    """What the board's symbols mean."""
    place_names: ClassVar[dict[Cell, str]] = {}

    @abstractmethod
    def furnish(self, scene: Scene, state: int, tile: Tile) -> Tile:
        """Put into a cell what stands there."""

    def things(self, scene: Scene, states: list[int]) -> Sequence[object]:
        """Equal for states on which the same thing stands."""
        return states

    @abstractmethod
    def draw_on(self, canvas: Canvas, tile: Tile) -> None: ...

    def has_wall_to_east(self, cell: Cell) -> bool:
        return False

    @lru_cache(maxsize=4096)  # noqa: B019 - There is one painter for each kind, for good.
    def draw(self, tile: Tile) -> Canvas:
        canvas = Canvas(tile.width, tile.height, tile.ground)
        self.draw_on(canvas, tile)
        if tile.name:
            self.draw_name(canvas, tile)
        if tile.brackets:
            ink = Ink(f"on:{tile.ground}", bold=True)
            canvas.put(0, 0, tile.brackets[0], ink)
            canvas.put(tile.width - 1, 0, tile.brackets[1], ink)
        return canvas

    def draw_name(self, canvas: Canvas, tile: Tile) -> None:
        """In the first corner that is free."""
        bottom, right = tile.height - 1, tile.width - len(tile.name)
        for x, y in ((0, 0), (right, 0), (right, bottom)):
            room = canvas.characters[y][max(x - 1, 0) : x + len(tile.name) + 1]
            if x >= 0 and set(room) <= {" ", "≈", "^"}:
                canvas.put(x, y, tile.name, Ink(f"faint:{tile.ground}"))
                return

    def shows_every_value(self, scene: Scene, state: int, tile: Tile) -> bool:
        width, height = self.room_for_all_values
        return tile.width >= width and tile.height >= height

    def fill(self, scene: Scene, state: int, tile: Tile) -> Tile:
        """Add a state's values to its cell."""
        if scene.overlay:
            return self._overlay(scene, scene.overlay, state, tile)
        tried = scene.values.tried[state].tolist()
        roomy = self.shows_every_value(scene, state, tile)
        if not any(tried):
            return tile._replace(numbers=("",) * len(tried)) if roomy else tile
        row = scene.values.q[state].tolist()
        most = max(row)
        best = scene.values.best_of(row)
        digits = 5 if tile.width >= 15 or (not roomy and tile.width >= 7) else min(tile.width, 4)
        brief = partial(fitted, width=digits, most_decimals=3 if tile.width >= 13 else 2)
        marks: tuple[tuple[int, str], ...] = ()
        for others, colour in ((scene.imagined, "imagined"), (scene.also_updated, "updated")):
            if state in others:
                marks = (*marks, (others[state], colour))
        if scene.source == state:
            used = best[0] if scene.source_action is None else scene.source_action
            marks = (*marks, (used, "source"))
        if scene.updated and scene.updated[0] == state:
            marks = (*marks, (scene.updated[1], "updated"))
        numbers: tuple[str, ...] = ()
        if roomy:
            pairs = zip(row, tried, strict=True)
            numbers = tuple(brief(value) if known else "" for value, known in pairs)
        return tile._replace(
            ground=f"heat{scene.heat[state]}",
            numbers=numbers,
            best=best,
            best_number=brief(most) if tile.width >= 5 or tile.height > 1 else "",
            marks=marks,
        )

    def _overlay(self, scene: Scene, overlay: Overlay, state: int, tile: Tile) -> Tile:
        if not scene.known[state]:
            return tile
        ground = f"heat{scene.heat[state]}"
        if overlay.verdicts:
            ground = "bad" if overlay.amounts[state] else "heat0"
        if (
            overlay.label
            and not overlay.arrows
            and (tile.width >= 4 or overlay.verdicts or scene.world.states < FEW_STATES)
        ):
            return tile._replace(ground=ground, label=overlay.label(state, min(tile.width, 5)))
        best = scene.values.best_of(scene.values.q[state].tolist())
        number = ""
        if overlay.label and tile.width >= 5:
            number = overlay.label(state, min(tile.width - 1, 5))
        label = "" if overlay.arrows else " "
        return tile._replace(ground=ground, best=best, best_number=number, label=label)

    def arrow(self, tile: Tile) -> Span:
        """The best action; a tie and an untried cell each have a sign of their own."""
        if tile.label:
            return Span(tile.label, Ink(f"on:{tile.ground}", bold=True))
        if len(tile.best) == 2 and tile.width >= 8 and not tile.numbers:
            both = "".join(self.actions[action].symbol for action in tile.best)
            return Span(both, Ink(f"faint:{tile.ground}"))
        if len(tile.best) == 1:
            return Span(self.actions[tile.best[0]].symbol, Ink(f"on:{tile.ground}", bold=True))
        return Span(TIED if tile.best else UNTRIED, Ink(f"faint:{tile.ground}"))

    def number(self, tile: Tile, action: int) -> Span:
        text = tile.numbers[action] if tile.numbers else tile.best_number
        if colour := dict(tile.marks).get(action):
            return badge(f"deep-{colour}", text)
        if tile.best == (action,):
            return Span(text or UNTRIED, Ink(f"on:{tile.ground}", bold=True))
        return Span(text or (UNTRIED if tile.best else ""), Ink(f"faint:{tile.ground}"))

    def draw_compass(self, canvas: Canvas, tile: Tile, middle: int, reach: int) -> None:
        """Each move's value, on the side that the move goes to."""
        numbers = {action.key: self.number(tile, n) for n, action in enumerate(self.actions)}
        canvas.centre(middle - reach, [numbers["up"]])
        canvas.centre(middle + reach, [numbers["down"]])
        room = (tile.width - 3) // 2
        for side in ("left", "right"):
            margin = (room - len(numbers[side].text) + (1 if tile.width < 15 else 0)) // 2
            if side == "left":
                canvas.write(margin, middle, [numbers[side]])
            else:
                canvas.right(middle, [numbers[side]], margin)
