"""The Q-table as rows of numbers."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from lakegame.app.looks import look_of
from lakegame.base.numerals import fitted
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, Span, badge, muted, spans, strong, tint


class RawTable(ScrollView, can_focus=False):
    """A `DataTable` would hold every cell; this draws only the rows in view, in every frame."""

    DEFAULT_CSS = """
    RawTable {
        width: 1fr; height: 1fr; overflow: hidden auto; scrollbar-size-vertical: 1; display: none;
    }
    """

    @dataclass
    class Picked(Message):
        state: int

    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self._followed: tuple[object, int] | None = None
        self._pages = 0

    def show(self, scene: Scene, pages: int) -> None:
        """It follows the scene's focus, and scrolls by as many `pages` as have been added."""
        self._scene, rows = scene, self.size.height - 1
        self.virtual_size = Size(1, scene.world.states + 1)
        if rows > 0 and (scene.world, scene.focus) != self._followed:
            self._followed, self._pages = (scene.world, scene.focus), pages
            self.scroll_to(y=scene.focus - rows // 2, animate=False, immediate=True, force=True)
        elif rows > 0 and pages != self._pages:
            self.scroll_relative(y=(pages - self._pages) * rows, animate=False, immediate=True)
            self._pages = pages
        self.refresh()

    def on_resize(self) -> None:
        if self._scene:
            self._followed = None
            self.show(self._scene, self._pages)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        state = self.scroll_offset.y + event.y - 1
        if self._scene and event.y > 0 and state < self._scene.world.states:
            self.post_message(self.Picked(state))

    def render_line(self, y: int) -> Strip:
        scene, state, line = self._scene, self.scroll_offset.y + y - 1, list[Span]()
        if scene and state < scene.world.states:
            column = max(min((self.size.width - 8) // scene.world.actions, 11), 4)
            line = spans(_row(scene, state, column) if y else _heading(scene, column))
        look, style = look_of(self.app), self.rich_style
        strip = Strip(Segment(span.text, style + look.style(span.ink)) for span in line)
        return strip.adjust_cell_length(self.size.width, style)


def _heading(scene: Scene, column: int) -> Line:
    names = (str(action) if column > 9 else action.symbol for action in scene.world.kind.actions)
    return [muted(" state"), *(strong(name.rjust(column)) for name in names)]


def _row(scene: Scene, state: int, column: int) -> Line:
    row = scene.values.q[state].tolist()
    best = scene.values.best_of(row)
    used = best[0] if scene.source_action is None else scene.source_action
    line: list[Span | str] = [
        badge("player", f"▸{state:>5}") if state == scene.focus else muted(f"{state:>6}")
    ]
    for action, value in enumerate(row):
        text = fitted(value, column - 1, 4)
        span = Span(text) if scene.values.tried[state, action] else muted(text)
        if scene.updated == (state, action):
            span = badge("updated", text)
        elif (scene.source, used) == (state, action):
            span = badge("source", text)
        elif best == (action,):
            span = tint("good", text, bold=True)
        line += [" " * (column - len(text)), span]
    return line
