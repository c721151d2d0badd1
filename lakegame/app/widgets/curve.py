"""A chart under its title. Hover reads a point, and a click picks its episode."""

from dataclasses import dataclass

import numpy as np
from textual import events
from textual.message import Message

from lakegame.app.looks import ASCII
from lakegame.app.widgets.picture import Picture
from lakegame.base.numerals import headline
from lakegame.render.canvas import Canvas
from lakegame.render.chart import AXIS, Chart, episode_at, paint_chart
from lakegame.render.text import Line, length, muted, tint
from lakegame.render.words.terms import meaning_at


class CurveChart(Picture):
    DEFAULT_CSS = "CurveChart { width: 1fr; height: 1fr; min-height: 4; }"

    @dataclass
    class Picked(Message):
        episode: int

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self._titles: tuple[Line, ...] = ((),)
        self._chart: Chart | None = None
        self._pointer: int | None = None

    def show_chart(self, chart: Chart | None, *titles: Line) -> None:
        """The first title that fits is used."""
        if (chart, titles) != (self._chart, self._titles):
            self._chart, self._titles = chart, titles
            self.show(self._draw)

    def _draw(self, width: int, height: int) -> Canvas:
        canvas, chart = Canvas(width, height), self._chart
        title = next((each for each in self._titles if length(each) <= width), self._titles[-1])
        if chart is None:
            canvas.write(AXIS, height // 2, [muted("working it out…")])
        else:
            ascii_only = ASCII in self.get_line_filters()
            canvas.paste(0, 1, paint_chart(chart, width, height - 1, self._pointer, ascii_only))
            if self._pointer is not None:
                title = _reading(chart, episode_at(chart, self._pointer, width))
        canvas.write(0, 0, title)
        return canvas

    def point(self, x: int, y: int, dragged: bool) -> None:
        if self._chart and y > 0 and x >= AXIS and not dragged:
            self.post_message(self.Picked(episode_at(self._chart, x, self.size.width)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(event.x if event.y > 0 and event.x >= AXIS else None)
        self.tooltip = meaning_at(self.render_line(max(event.y, 0)).text, event.x)

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, column: int | None) -> None:
        if column != self._pointer:
            self._pointer = column
            self.show(self._draw)


def _reading(chart: Chart, episode: int) -> Line:
    line: Line = [f"episode {episode:,}"]
    for each in reversed(chart.lines):
        if len(each.episodes) and episode <= each.episodes[-1]:
            value = each.values[int(np.abs(np.subtract(each.episodes, episode)).argmin())]
            number = tint(each.colour, headline(chart.measure, value), bold=True)
            line = [*line, "  ", each.tag or "", number]
    return line
