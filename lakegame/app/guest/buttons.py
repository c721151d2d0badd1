"""The large buttons that a touch screen gets under the game, from the same list as the keys."""

from collections.abc import Iterable
from typing import Any

from lakegame.app.commands import Command, distinct
from lakegame.worlds.kind import ARROWS

NOT_FOR_TOUCH = ("J", "K", "q", ">", "<")
FOR_DIALOGS = [
    {"key": "up", "label": "↑"},
    {"key": "down", "label": "↓"},
    {"key": "enter", "label": "enter"},
    {"key": "escape", "label": "close"},
]


def buttons_for(commands: Iterable[Command]) -> dict[str, Any]:
    """`main` are those of the footer, the most useful first. `all` can be opened as a list."""
    usable = [each for each in distinct(commands) if each.key not in NOT_FOR_TOUCH]
    hinted = [each for each in usable if each.hint and each.key not in ("m", "w", "?")]
    hints = [each.hint for each in hinted]

    def label(command: Command) -> str:
        if command.key in ARROWS:
            return command.sign
        return f"{command.hint} {command.sign}" if hints.count(command.hint) > 1 else command.hint

    return {
        "main": [{"key": each.key, "label": label(each)} for each in hinted],
        "all": [{"key": each.key, "label": each.about} for each in usable],
    }
