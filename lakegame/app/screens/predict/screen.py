"""Predict, on the screen."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from lakegame.app.looks import styles_beside
from lakegame.app.quiz import verdict
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.predict.state import LONGEST_ANSWER, Predict
from lakegame.app.session import Session
from lakegame.app.widgets.headline import Headline
from lakegame.app.widgets.lines import Lines, Text
from lakegame.base.numerals import figure
from lakegame.render.text import Line, muted, strong


class PredictScreen(GameScreen[Predict]):
    DEFAULT_CSS = styles_beside(__file__)
    AUTO_FOCUS = "Input"
    DEFAULT_CLASSES = "with-controls"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._answer, self._chart, self._verdict = Headline(), Lines("chart"), Lines("verdict")
        self._field = Input(max_length=LONGEST_ANSWER, compact=True, select_on_focus=False)
        self._field.cursor_blink = False

    def compose_panels(self) -> ComposeResult:
        yield self._answer
        yield self._chart

    def compose_lower(self) -> ComposeResult:
        yield self.explanation
        yield Horizontal(self._field, self._verdict, id="status")

    def applies(self, panel: Widget) -> bool:
        return panel is not self._chart or bool(self.mode.poll and self.mode.poll.answers)

    def is_needed(self, panel: Widget) -> bool:
        return True

    def show_state(self) -> None:
        mode, prediction = self.mode, self.mode.prediction
        self.show_board(replace((prediction.after if mode.revealed else prediction.before).scene))
        if mode.revealed:
            self._answer.show_number(f"The new {prediction.name} is", figure(prediction.new))
        else:
            typed = mode.typed.replace(",", ".") or "?"
            self._answer.show_number(f"What is the new {prediction.name}?", typed)
        if self._field.value != mode.typed:
            with self._field.prevent(Input.Changed):
                self._field.value = mode.typed
            self._field.cursor_position = len(mode.typed)
        self._field.set_class(not mode.takes_answers, "-done")
        self._chart.show(mode.chart)
        self._verdict.show([self._verdict_line()])

    def _verdict_line(self) -> Line:
        mode = self.mode
        tally = muted(f"  {mode.right} of {mode.asked} right" if mode.asked else "")
        if not mode.revealed:
            return mode.poll.status if mode.poll else [strong("Type your answer."), tally]
        if not mode.typed:
            return [tally]
        return [verdict(mode.correct), f" You said {mode.typed}.", tally]

    def heading(self) -> Line:
        return [strong(self.mode.prediction.title)]

    def story(self) -> Text:
        prediction = self.mode.prediction
        return (prediction.after if self.mode.revealed else prediction.before).story

    def on_input_changed(self, event: Input.Changed) -> None:
        """Keys reach the answer as all keys do, in order. This is for what is pasted."""
        self.act(partial(self.mode.write, event.value))
