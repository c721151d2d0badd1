"""A button for each action, so that a mouse alone can play."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.widgets.lines import KeyClicked, Lines, Text
from lakegame.render.text import muted, tint
from lakegame.worlds.kind import WorldKind
from lakegame.worlds.plain import MOST_ACTIONS


class MoveButton(Lines):
    """It acts as the mouse goes down, as a key does, and never takes the keyboard's focus."""

    key = ""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.key:
            self.post_message(KeyClicked(self.key))


class MovePad(Widget):
    DEFAULT_CSS = """
    MovePad { layout: horizontal; height: 3; align-horizontal: center; background: $background; }
    MoveButton {
        width: 1fr; max-width: 15; height: 3; border: round $panel;
        text-align: center; text-wrap: nowrap; text-overflow: clip;
        &:hover { border: round $primary; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._buttons = [MoveButton() for _ in range(MOST_ACTIONS)]

    def compose(self) -> ComposeResult:
        yield from self._buttons

    def show_actions(self, kind: WorldKind, live: bool) -> None:
        labels = {action.key: str(action) for action in kind.actions}
        self.show_keys([(key, labels[key]) for key in kind.keys], live)

    def show_keys(self, keys: Sequence[tuple[str, str]], live: bool) -> None:
        """After a game they stay where they are, so that one click too many does nothing."""
        for place, button in enumerate(self._buttons):
            button.display = place < len(keys)
        for button, (key, label) in zip(self._buttons, keys, strict=False):
            button.key = key if live else ""
            button.show(partial(_label, label, live))


def _label(label: str, live: bool, width: int) -> Text:
    """Its sign alone, where its name does not fit."""
    text = label if width >= len("D dropoff") else label.partition(" ")[0]
    return [[tint("accent", text, bold=True) if live else muted(text)]]
