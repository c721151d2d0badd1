"""Sliders for settings."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from lakegame.app.sliders import Slider, Sliders
from lakegame.app.widgets.picture import Picture
from lakegame.base.numerals import plain
from lakegame.render.canvas import Canvas
from lakegame.render.text import badge, muted, strong
from lakegame.render.timeline import track

MOST_SLIDERS = 5
ROOM_FOR_WORDS = 26


class SliderBar(Picture):
    DEFAULT_CSS = "SliderBar { width: 1fr; height: 1; }"

    @dataclass
    class Moved(Message):
        name: str
        share: float

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, SliderBar.Moved) and message.name == self.name

    def __init__(self) -> None:
        super().__init__()
        self._setting, self._track = "", range(0)

    def show_setting(
        self, name: str, slider: Slider, value: float, held: bool, scheduled: bool
    ) -> None:
        self._setting, self._slider = name, slider
        if self.tooltip != slider.meaning:
            self.tooltip = slider.meaning
        self.show(partial(self._draw, value, held, scheduled))

    def _draw(self, value: float, held: bool, scheduled: bool, width: int, height: int) -> Canvas:
        canvas, slider = Canvas(width, height, "panel"), self._slider
        number = f"{value:.3f}" if value >= 0.001 or not value else plain(value, 1)
        if slider.percent:
            number = f"{plain(100 * value)}%"
        elif slider.stops[-1] > 1 or slider.stops[-1] <= 0:
            number = plain(value, 3)
        label = f"{slider.symbol} {slider.word}".strip()
        if width < ROOM_FOR_WORDS:
            label = slider.symbol or slider.word[:4]
        heading = badge("accent", f"▸{label}") if held else strong(f" {label}")
        x = canvas.write(0, 0, [heading, f" {number:>5}", muted("↘" if scheduled else " ")])
        self._track = range(x, max(width - 1, x + 2))
        canvas.write(x, 0, track(len(self._track), slider.share(value)))
        return canvas

    def point(self, x: int, y: int, dragged: bool) -> None:
        if dragged or x >= self._track.start:
            share = (x - self._track.start) / (len(self._track) - 1)
            self.post_message(self.Moved(self._setting, share))


class Controls(Widget):
    DEFAULT_CSS = """
    Controls { layout: horizontal; height: auto; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._bars = [SliderBar() for _ in range(MOST_SLIDERS)]

    def compose(self) -> ComposeResult:
        yield from self._bars

    def show_sliders(self, sliders: Sliders, scheduled: Collection[str] = ()) -> None:
        """The `scheduled` ones move by themselves as training goes on."""
        values = sliders.values()
        for place, bar in enumerate(self._bars):
            bar.display = place < len(values)
        for bar, (name, value) in zip(self._bars, values.items(), strict=False):
            held = name == sliders.held
            bar.show_setting(name, sliders.kinds[name], value, held, name in scheduled)
