"""The footer, and which commands it shows."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from lakegame.app.commands import Command, distinct
from lakegame.app.widgets.lines import Lines, Text
from lakegame.render.look import Ink
from lakegame.render.text import Line, Span, joined, key, length

WAYS_OUT = ("escape", "m", "?")


class KeyFooter(Lines):
    """Textual's own builds a widget for each key, which takes most of a key press's time."""

    DEFAULT_CSS = "KeyFooter { height: 1; padding: 0 1; text-wrap: nowrap; }"

    def show_commands(self, commands: Iterable[Command], most: int) -> None:
        """The first few that have a hint, then one way out, and help."""
        hinted = {command.key: command for command in distinct(commands) if command.hint}
        own = (command for command in hinted.values() if command.key not in WAYS_OUT)
        ways_out = [hinted.get("escape") or hinted.get("m"), hinted.get("?")]
        entries = [_entry(list(group)) for _, group in groupby(own, lambda each: each.hint)]
        self.show(partial(_line, entries[:most], [_entry([each]) for each in ways_out if each]))


def _entry(commands: list[Command]) -> Line:
    first = commands[0]
    hint = Span(f" {first.hint}", Ink("muted"), first.key if len(commands) == 1 else "")
    return [*(key(command.key, command.sign) for command in commands), hint]


def _line(own: list[Line], ways_out: list[Line], width: int) -> Text:
    lines = (joined([*own[:count], *ways_out], "   ") for count in range(len(own), -1, -1))
    return [next((line for line in lines if length(line) <= width), [])]
