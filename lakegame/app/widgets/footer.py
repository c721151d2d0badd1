"""The footer, and which commands it shows."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

from lakegame.app.commands import Command, distinct

WAYS_OUT = ("escape", "m", "w", "?")


class KeyFooter(Footer):
    """Textual's own is built again whenever its screen comes back, even with the same keys."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)
        self._shown: object = {}

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if screen.active_bindings != self._shown and self.app.app_focus:
            self._shown = screen.active_bindings
            super().bindings_changed(screen)


def footer_bindings(commands: Iterable[Command], width: int, most: int) -> list[Binding]:
    """As many as fit, in their order. There is always room for those that lead elsewhere."""
    hinted = [command for command in distinct(commands) if command.hint]
    own = (command for command in hinted if command.key not in WAYS_OUT)
    entries = [list(group) for _, group in groupby(own, lambda command: command.hint)][:most]
    ways_out = {c.key: [c] for key in WAYS_OUT for c in hinted if c.key == key}
    if "escape" in ways_out:
        ways_out.pop("m", None)
    if "escape" in ways_out or sum(map(_width, [*entries, *ways_out.values()])) > width:
        ways_out.pop("w", None)
    while entries and sum(map(_width, [*entries, *ways_out.values()])) > width:
        entries.pop()
    return [binding for entry in [*entries, *ways_out.values()] for binding in _bindings(entry)]


def _width(entry: list[Command]) -> int:
    return sum(len(command.sign) for command in entry) + len(entry[0].hint) + 3


def _bindings(entry: list[Command]) -> list[Binding]:
    group = Binding.Group(entry[0].hint, compact=True) if len(entry) > 1 else None
    return [
        Binding(c.key, c.key, c.hint, key_display=c.sign, tooltip=c.about, group=group)
        for c in entry
    ]
