"""What all dialogs share."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button

from lakegame.app.commands import Command
from lakegame.app.looks import is_touch, styles_beside
from lakegame.app.widgets.resizing import LatestSizeOnly

Result = TypeVar("Result")


class Dialog(LatestSizeOnly, ModalScreen[Result | None]):
    """Escape, a Cancel button or a click beside it closes it with no result."""

    DEFAULT_CSS = styles_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", priority=True)]

    def commands(self) -> Iterator[Command]:
        """For a touch screen's buttons."""
        yield Command("escape", "Close it", self.action_cancel)

    def name_keys(self, box: Widget, keys: str) -> None:
        box.border_subtitle = "" if is_touch(self.app) else keys

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_cancel()
