"""The one widget that shows a canvas."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from lakegame.render.canvas import Canvas, Zone
from lakegame.render.look import DARK, Look


class Stage(Widget):
    """Keeps a strip for each row, and repaints only the parts of rows that have changed."""

    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        """The mouse was pressed in a zone, or dragged on from there."""

        zone: Zone
        x: int
        y: int
        dragged: bool

        def can_replace(self, message: Message) -> bool:
            sliding = self.dragged and self.zone.kind == "track"
            return sliding and isinstance(message, Stage.Pointed) and message.dragged

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self.look, self.ascii = DARK, False
        self._strips: dict[int, Strip] = {}
        self._held: Zone | None = None

    def restyle(self, look: Look, ascii: bool) -> None:
        self.look, self.ascii = look, ascii
        self._strips.clear()
        self.refresh()

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if (old.width, old.height) != (canvas.width, canvas.height):
            self._strips.clear()
            self.refresh()
            return
        for y in range(canvas.height):
            if old.characters[y] != canvas.characters[y] or old.inks[y] != canvas.inks[y]:
                self._strips.pop(y, None)
                self.refresh(Region(0, y, canvas.width, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        # With no borders or padding to add, Textual's own styling pass would only take time.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        if y not in self._strips:
            strip = Strip(self.canvas.segments(y, self.look), self.canvas.width)
            for line_filter in self.get_line_filters() if self.app.no_color or self.ascii else ():
                strip = strip.apply_filter(line_filter, self.background_colors[1])
            self._strips[y] = strip
        return self._strips[y]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        zones = (zone for zone in reversed(self.canvas.zones) if zone.holds(event.x, event.y))
        self._held = next(zones, None) if event.button == 1 else None
        if self._held:
            self.post_message(self.Pointed(self._held, event.x, event.y, dragged=False))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button == 1:
            self.post_message(self.Pointed(self._held, event.x, event.y, dragged=True))

    def on_mouse_up(self) -> None:
        self._held = None
