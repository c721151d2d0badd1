"""What the screen asks of each mode's view."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from lakegame.catalog import NAMED
from lakegame.game.mode import Mode
from lakegame.game.motion import Motion
from lakegame.game.pace import FLAT_OUT, Pace
from lakegame.game.session import Session
from lakegame.numerals import brief_count
from lakegame.render.art.picture import paint_picture
from lakegame.render.board import paint_board
from lakegame.render.canvas import Canvas
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, muted, tint

Shown = TypeVar("Shown", bound=Mode)


class View(ABC, Generic[Shown]):
    """Made afresh for each frame. It reads its mode, and changes nothing."""

    def __init__(self, mode: Shown, session: Session) -> None:
        self.mode, self.world, self.session = mode, mode.world, session

    @property
    def title(self) -> str:
        if self.world.name in NAMED or self.world.name.startswith("random:"):
            return self.world.title
        return (
            f"{Path(self.world.name).stem[:14]} · {self.world.title.removeprefix('Frozen Lake ')}"
        )

    @abstractmethod
    def make_scene(self) -> Scene: ...

    @cached_property
    def scene(self) -> Scene:
        return self.make_scene()

    def board(self, width: int, height: int) -> Canvas:
        return self.plain_board(self.scene, width, height)

    def plain_board(self, scene: Scene, width: int, height: int) -> Canvas:
        return paint_board(scene, width, height, raised=not self.session.preferences.ascii)

    def picture(
        self,
        width: int,
        height: int,
        motion: Motion | None = None,
        scene: Scene | None = None,
        rival: bool = False,
    ) -> Canvas:
        if self.session.preferences.ascii:
            return self.plain_board(scene or self.scene, width, height)
        return paint_picture(scene or self.scene, width, height, motion, rival)

    def side(self, canvas: Canvas) -> None:
        """The panels beside the board."""

    def panel(self, canvas: Canvas, name: str) -> None:
        """Just one of them, where a lesson's text has taken most of the room."""

    def headline(self) -> tuple[str, str] | None:
        """A caption and one number, which take the panels' place in the projector view."""
        return None

    @abstractmethod
    def story(self) -> Sequence[Line | str]:
        """What has just happened, in four lines at most."""

    def status(self, canvas: Canvas) -> None:
        """The one line above the keys."""


def pace_label(pace: Pace) -> Line:
    speed = (
        "flat out" if pace.speed == FLAT_OUT else f"{brief_count(pace.speed).replace('.0', '')}/s"
    )
    state = tint("good", "▶ ") if pace.running else muted("‖ ")
    return [state._replace(key="space"), Span(speed) if pace.running else muted(speed)]
