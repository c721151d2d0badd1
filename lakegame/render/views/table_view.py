"""What the views of Play, Watch and Train share: the lens on their table."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from lakegame.game.motion import Motion
from lakegame.game.session import Session
from lakegame.game.table_mode import TableMode
from lakegame.game.values import Values
from lakegame.render.canvas import Canvas
from lakegame.render.overlays import overlay_for
from lakegame.render.scene import Scene
from lakegame.render.text import Line
from lakegame.render.views.view import View

Shown = TypeVar("Shown", bound=TableMode)


class TableView(View[Shown]):
    """A mode's own panels give way to the inspector's while a cell is selected."""

    def __init__(self, mode: Shown, session: Session) -> None:
        super().__init__(mode, session)
        self.desk, self.lens = mode.desk, mode.desk.lens
        self._inspector = None
        if self.lens.inspecting:
            from lakegame.render.views.inspector import Inspector

            self._inspector = Inspector(self.desk)

    @abstractmethod
    def own_side(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def own_story(self) -> Sequence[Line | str]: ...

    @abstractmethod
    def own_status(self, canvas: Canvas) -> None: ...

    @cached_property
    def scene(self) -> Scene:
        scene = self.make_scene()
        if self._inspector:
            state = self._inspector.state
            scene = Scene(self.world, self.desk.values, state, selected=state)
        return replace(scene, overlay=overlay_for(self.desk, scene.values))

    def board(self, width: int, height: int) -> Canvas:
        if self.lens.as_table:
            from lakegame.render.raw_table import paint_table

            return paint_table(self.scene, self.lens.table_middle(self.scene.focus), width, height)
        plain = self._inspector or self.scene.overlay or self.lens.art == "plain cells"
        return (
            self.plain_board(self.scene, width, height) if plain else self.own_board(width, height)
        )

    def own_board(self, width: int, height: int) -> Canvas:
        return self.plain_board(self.scene, width, height)

    def art(self, width: int, height: int, motion: Motion) -> Canvas:
        scene = self.scene
        if self.lens.art == "art alone":
            scene = replace(scene, values=Values.blank(self.world))
        return self.picture(width, height, motion, scene)

    def side(self, canvas: Canvas) -> None:
        (self._inspector.side if self._inspector else self.own_side)(canvas)

    def headline(self) -> tuple[str, str] | None:
        return None if self._inspector else self.own_headline()

    @abstractmethod
    def own_headline(self) -> tuple[str, str] | None: ...

    def story(self) -> Sequence[Line | str]:
        return self._inspector.story() if self._inspector else self.own_story()

    def status(self, canvas: Canvas) -> None:
        if self._inspector:
            canvas.write(0, 0, self._inspector.status())
        else:
            self.own_status(canvas)
