"""The live Q-values of one state."""

from functools import partial

from lakegame.app.widgets.lines import Lines
from lakegame.render.words.action_values import StateValues, value_lines

ROOM_FOR_SPACING = 34


class QPanel(Lines):
    DEFAULT_CSS = "QPanel { text-wrap: nowrap; text-overflow: clip; margin-bottom: 1; }"

    def __init__(self) -> None:
        super().__init__(id="values")
        self.may_spread = True

    def show_values(self, values: StateValues) -> None:
        spaced = self.may_spread and self.app.size.height >= ROOM_FOR_SPACING
        self.show(partial(value_lines, values, spaced))
