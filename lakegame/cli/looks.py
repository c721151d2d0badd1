"""The options for how things look. They last for one command, unless it opens the game."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from lakegame.storage.preferences import remembered

Function = TypeVar("Function", bound=Callable[..., Any])
LOOKS = {
    "--projector/--no-projector": "High contrast, large cells and big digits.",
    "--light/--dark": "The theme.",
    "--ascii/--no-ascii": "ASCII only, for consoles with poor fonts.",
}


def _override(_: click.Context, option: click.Parameter, chosen: bool | None) -> None:
    if chosen is not None and option.name:
        remembered().override(option.name, chosen)


def look_option(flag: str) -> Callable[[Function], Function]:
    return click.option(
        flag, default=None, expose_value=False, callback=_override, help=LOOKS[flag]
    )


def look_options(function: Function) -> Function:
    for flag in reversed(LOOKS):
        function = look_option(flag)(function)
    return function
