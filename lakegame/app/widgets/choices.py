"""A list whose choice is the screen's state, so that keys reach it as commands do."""

from textual.content import Content
from textual.widgets import OptionList


class Choices(OptionList, can_focus=False):
    DEFAULT_CSS = """
    Choices { height: 1fr; background: $background; scrollbar-size-vertical: 1; }
    Choices > .option-list--option-highlighted { color: $block-cursor-foreground; }
    """

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._shown: list[str] = []

    def show(self, entries: list[str], chosen: int) -> None:
        if entries != self._shown:
            self._shown = entries
            self.set_options(map(Content, entries))
        self.highlighted = chosen if entries else None
