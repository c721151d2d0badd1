"""The game's screen: keys, clicks and time go to the session, and its picture comes back."""

import time
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from threading import Thread

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen

from lakegame.game.desk import Desk
from lakegame.game.mode import Command
from lakegame.game.session import Session
from lakegame.paint.frame import paint_frame
from lakegame.tui.stage import Stage

FRAME = 1 / 40
DIALOGS = ("help", "picker")  # Imported after the first frame and before their first use.
SAME_KEYS = {"=": "+", "_": "-", " ": "space"}


class GameScreen(Screen[None], inherit_bindings=False):
    class Loaded(Message):
        """The engine is ready."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stage = Stage()
        self._ticked = time.perf_counter()

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self._timer = self.set_interval(FRAME, self._tick, pause=True)
        self._ticking = False
        self.repaint()
        self.set_timer(0.05, partial(self._prepare, self.session.desk))

    def _prepare(self, desk: Desk) -> None:
        def prepare() -> None:
            desk.prepare()
            self.post_message(self.Loaded())
            for dialog in DIALOGS:
                import_module(f"lakegame.tui.{dialog}")

        # A daemon, so that quitting never waits for the compiler.
        Thread(target=prepare, daemon=True).start()

    def own_commands(self) -> list[Command]:
        return [
            Command("w", "Choose another world", self._pick_world, "world"),
            Command("?", "Help", self._show_help, "help"),
            Command("q", "Quit", self.app.exit, "quit"),
        ]

    def commands(self) -> Iterator[Command]:
        yield from self.session.commands()
        yield from self.own_commands()

    def press(self, key: str) -> None:
        own = {command.key: command for command in self.own_commands()}
        if key in own:
            own[key].do()
        else:
            self.session.press(key)
        self.repaint()

    def repaint(self) -> None:
        self.session.catch_up()
        self.stage.show(paint_frame(self.session, *self.app.size, self.own_commands()))
        self._keep_time()

    def _keep_time(self) -> None:
        """Run the clock only while something moves, so that an idle game costs nothing."""
        if self.session.busy and not self._ticking:
            self._ticked = time.perf_counter()
            self._timer.resume()
        elif not self.session.busy:
            self._timer.pause()
        self._ticking = self.session.busy

    def _tick(self) -> None:
        then, self._ticked = self._ticked, time.perf_counter()
        if self.is_active and self.session.tick(self._ticked - then):
            self.repaint()
        else:
            self._keep_time()

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        event.stop()
        if self.is_active:
            self.press(SAME_KEYS.get(key, key))

    def on_stage_pointed(self, event: Stage.Pointed) -> None:
        zone, mode = event.zone, self.session.mode
        if zone.kind == "track":
            mode.point(zone.name, zone.share(event.x))
        elif event.dragged:
            return
        elif zone.kind == "board":
            mode.click_cell(zone.cell(event.x, event.y))
        else:
            self.press(zone.name)
        self.repaint()

    def on_resize(self) -> None:
        self.repaint()

    def on_game_screen_loaded(self) -> None:
        self.repaint()

    def _pick_world(self) -> None:
        from lakegame.tui.picker import WorldPicker

        def open_desk(desk: Desk | None) -> None:
            if desk:
                self.session.open(desk)
                self._prepare(desk)
                self.repaint()

        self.app.push_screen(WorldPicker(self.session), open_desk)

    def _show_help(self) -> None:
        from lakegame.tui.help import HelpScreen

        self.app.push_screen(HelpScreen(self.session, list(self.commands())))
