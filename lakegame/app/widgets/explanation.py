"""Text that scrolls when it is longer than its room."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.widgets.lines import Lines, Text


class Explanation(Widget):
    DEFAULT_CSS = "Explanation { overflow-y: auto; scrollbar-size-vertical: 1; }"

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._lines = Lines()

    def compose(self) -> ComposeResult:
        yield self._lines

    def show(self, text: Text | Callable[[int], Text]) -> None:
        if self._lines.show(text) and self.scroll_y:
            self.scroll_home(animate=False, immediate=True)
