"""A widget that shows a canvas: the base of boards, charts and tracks."""

from collections.abc import Callable

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from lakegame.app.looks import ASCII, look_of
from lakegame.render.canvas import Canvas

Paint = Callable[[int, int], Canvas]
"""From the width and height that there is room for."""


class Picture(Widget):
    """Centres its canvas, keeps a strip for each row, and repaints only the rows that change."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.canvas = Canvas(0, 0)
        self._paint: Paint = Canvas
        self._whole, self._corner = Canvas(0, 0), Offset()
        self._strips: dict[int, Strip] = {}
        self._drawn_with: object = None
        self._held = False

    def show(self, paint: Paint) -> None:
        self._paint = paint
        if not (self.display and self.size):
            self._whole = Canvas(0, 0)  # It is painted when it is next seen.
            return
        old = self._whole
        self._repaint()
        new = self._whole
        if (old.width, old.height) != (new.width, new.height):
            self._strips.clear()
            self.refresh()
            return
        for y in range(new.height):
            if old.characters[y] != new.characters[y] or old.inks[y] != new.inks[y]:
                self._strips.pop(y, None)
                self.refresh(Region(0, y, new.width, 1))

    def _repaint(self) -> None:
        width, height = self.size
        self.canvas = canvas = self._paint(width, height)
        self._corner = Offset((width - canvas.width) // 2, (height - canvas.height) // 2)
        self._whole = Canvas(width, height, canvas.background)
        self._whole.paste(*self._corner, canvas)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self._whole.width, self._whole.height) != self.size:
            self._repaint()
            self._strips.clear()
        if (styling := (look_of(self.app), self.get_line_filters())) != self._drawn_with:
            self._drawn_with = styling
            self._strips.clear()
        # With no borders or padding to add, Textual's own styling pass would only take time.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self._whole.height:
            return Strip.blank(self.size.width, self.rich_style)
        if y not in self._strips:
            strip = Strip(self._whole.segments(y, look_of(self.app)), self._whole.width)
            for line_filter in self.get_line_filters():
                if self.app.no_color or line_filter is ASCII:
                    strip = strip.apply_filter(line_filter, self.background_colors[1])
            self._strips[y] = strip
        return self._strips[y]

    def point(self, x: int, y: int, dragged: bool) -> None:
        """Answer the mouse being pressed, or dragged on from there. The place is the canvas's."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self._held = True
            self.capture_mouse()
            self.point(*(event.offset - self._corner), dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button == 1:
            self.point(*(event.offset - self._corner), dragged=True)
        elif self._held:  # The button was let go outside the window.
            self.on_mouse_up()

    def on_mouse_up(self) -> None:
        self._held = False
        self.release_mouse()
