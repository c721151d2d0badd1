"""What all dialogs share."""

from typing import ClassVar, TypeVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Button

from lakegame.app.looks import styles_beside
from lakegame.app.widgets.resizing import LatestSizeOnly

Result = TypeVar("Result")


class Dialog(LatestSizeOnly, ModalScreen[Result | None]):
    """Escape, a Cancel button or a click beside it closes it with no result."""

    DEFAULT_CSS = styles_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", priority=True)]

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_cancel()
