"""A run's timeline, with where it stands and how fast it goes."""

from dataclasses import dataclass
from functools import partial

from textual.message import Message

from lakegame.app.widgets.lines import KeyClicked
from lakegame.app.widgets.picture import Picture
from lakegame.render.canvas import Canvas
from lakegame.render.text import Line, length
from lakegame.render.timeline import episodes_covered, marks, paint_timeline
from lakegame.training.source import StepSource

SHORTEST_TRACK = 16


class Timeline(Picture):
    DEFAULT_CSS = "Timeline { height: 1; margin: 0 1; }"

    @dataclass
    class Picked(Message):
        episode: int
        step: int | None = None
        """That of the mark, if one was clicked."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, Timeline.Picked)

    def __init__(self) -> None:
        super().__init__()
        self._run: StepSource | None = None
        self._track = 0
        self._sliding = False

    def show_run(self, run: StepSource, *labels: Line) -> None:
        """The first label that leaves room for the track is used."""
        self._run = run
        self.show(partial(self._draw, run, labels))

    def _draw(self, run: StepSource, labels: tuple[Line, ...], width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, "panel")
        label = next((e for e in labels if length(e) + SHORTEST_TRACK < width), labels[-1])
        self._track = max(width - length(label) - 1, 4)
        canvas.paste(0, 0, paint_timeline(run, self._track))
        canvas.right(0, label)
        return canvas

    def point(self, x: int, y: int, dragged: bool) -> None:
        if not dragged:
            self._sliding = x < self._track
        if self._run and self._sliding:
            share = min(max(x / (self._track - 1), 0), 1)
            mark = None if dragged else marks(self._run, self._track).get(x)
            episode = round(share * episodes_covered(self._run))
            self.post_message(self.Picked(episode, mark.step if mark else None))
        elif not dragged:
            self.post_message(KeyClicked("space"))
