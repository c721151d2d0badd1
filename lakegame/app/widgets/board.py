"""The board."""

from dataclasses import dataclass
from functools import partial

from textual.message import Message

from lakegame.app.looks import ASCII
from lakegame.app.widgets.picture import Picture
from lakegame.render.art.motion import Motion
from lakegame.render.art.picture import paint_picture
from lakegame.render.boards.board import paint_board
from lakegame.render.boards.scene import Scene
from lakegame.worlds.kind import Cell


class Board(Picture):
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"

    @dataclass
    class Pointed(Message):
        cell: Cell
        dragged: bool

    @property
    def can_draw(self) -> bool:
        """Pixel art needs colour and half blocks."""
        return not self.app.no_color and ASCII not in self.get_line_filters()

    def show_cells(self, scene: Scene) -> None:
        self.show(partial(paint_board, scene))

    def show_art(self, scene: Scene, motion: Motion | None = None, rival: bool = False) -> None:
        if self.can_draw:
            self.show(partial(paint_picture, scene, motion=motion, rival=rival))
        else:
            self.show_cells(scene)

    def point(self, x: int, y: int, dragged: bool) -> None:
        if self.canvas.grid:
            self.post_message(self.Pointed(self.canvas.grid.cell_at(x, y), dragged))
