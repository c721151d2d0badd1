"""The Textual application."""

import asyncio
import os
import signal
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from lakegame.game.mode import distinct
from lakegame.game.session import Session
from lakegame.tui.game import GameScreen
from lakegame.tui.looks import ASCII, NO_CONTROLS, theme_name, themes


class LakeGame(App[None]):
    TITLE = "lakegame"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.game = GameScreen(session)
        for theme in themes():
            self.register_theme(theme)
        self.theme = theme_name(session.preferences.light, session.preferences.projector)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [*super().get_line_filters(), NO_CONTROLS]
        if self.game.session.preferences.ascii:
            filters.append(ASCII)
        return filters

    def on_mount(self) -> None:
        # A closed window, too, must leave time to keep a steered run.
        if os.name == "posix" and not self.is_headless:
            for closing in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(closing, self._close)

    def _close(self) -> None:
        self.game.keeper.rescue()
        self.exit()

    async def action_quit(self) -> None:
        self.game.quit()

    def get_default_screen(self) -> Screen[None]:
        return self.game

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.game:
            for command in distinct(self.game.commands()):
                key = f"key: {command.key}" if command.has_key else ""
                yield SystemCommand(command.about, key, partial(self.game.press, command.key))
