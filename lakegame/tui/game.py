"""The game's screen: keys, clicks and time go to the session, and its picture comes back."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from lakegame.game.desk import Desk
from lakegame.game.mode import Command
from lakegame.game.session import Session
from lakegame.render.frame import paint_frame
from lakegame.render.look import look_for
from lakegame.tui.background import in_background
from lakegame.tui.keeper import Keeper
from lakegame.tui.looks import theme_name
from lakegame.tui.setup import with_features
from lakegame.tui.stage import Stage

FRAME_SECONDS = 1 / 40
SHORTEST_GAP = 0.003
RESTED = 0.2  # After so long without a frame the game was at rest, and no time is owed.
# Imported after the first frame, and before their first use.
LATER = (
    "tui.help",
    "tui.picker",
    "tui.saving",
    "render.views.train",
    "render.views.watch",
    "game.watching",
)
UNKEPT = "Your unsaved work could not be kept."
SAME_KEYS = {"f5": "B", "=": "+", "_": "-", " ": "space"}


class GameScreen(Screen[None], inherit_bindings=False):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stage = Stage()
        self.keeper = Keeper(session)
        self._ticked = time.perf_counter()
        self._frame_due = False
        self._prepared: Desk | None = None

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.repaint()

    def _prepare(self, desk: Desk) -> None:
        def prepare() -> None:
            with_features(self.session)
            desk.prepare()
            for module in LATER:
                import_module(f"lakegame.{module}")
            gc.freeze()  # Or each full collection walks through all of Numba, and drops a frame.

        in_background(
            self, prepare, lambda _: self.repaint(), lambda problem: self._tell(str(problem))
        )

    def _tell(self, notice: str | None) -> None:
        self.session.talk.tell(notice or "")
        self.repaint()

    def own_commands(self) -> list[Command]:
        commands = [
            Command("w", "Choose another world", self._pick_world, "world"),
            Command("?", "Help", self._show_help, "help"),
            Command("q", "Quit", self.quit, "quit"),
        ]
        if self.session.desk.ready and not self.session.guest:
            about = "Save the run, or export its table, its curve or the screen"
            hint = "save" * self.session.mode.makes_something
            commands.append(Command("s", about, self._save, hint))
        return commands

    def commands(self) -> Iterator[Command]:
        yield from self.session.commands()
        yield from self.own_commands()

    def press(self, key: str) -> None:
        own = {command.key: command for command in self.own_commands()}
        if key in own and not self.session.takes(key):
            own[key].do()
        else:
            self.session.press(key)
        self.repaint()

    def repaint(self) -> None:
        if not self._frame_due and time.perf_counter() - self._ticked > RESTED:
            self._ticked = time.perf_counter() - FRAME_SECONDS
        self.session.catch_up()
        self._dress()
        self.stage.show(paint_frame(self.session, *self.app.size, self.own_commands()))
        self._keep_time()
        if self.session.desk is not self._prepared and not (
            self._prepared and self.session.desk.ready
        ):
            self._prepared = self.session.desk
            self._after(0.03, partial(self._prepare, self._prepared))  # After this frame is out.

    def _dress(self) -> None:
        settings = self.session.preferences
        look = look_for(
            settings.light, settings.projector, self.app.console.color_system != "truecolor"
        )
        if (look, settings.ascii) != (self.stage.look, self.stage.ascii):
            self.stage.restyle(look, settings.ascii)
            self.app.theme = theme_name(settings.light, settings.projector)

    def _keep_time(self) -> None:
        """Ask for a frame only while something moves, so that an idle game costs nothing."""
        if self.session.busy and not self._frame_due:
            self._frame_due = True
            self.call_after_refresh(self._schedule_frame)

    def _schedule_frame(self) -> None:
        # Timed from the last frame's output, with a gap in which keys get their turn.
        spent = time.perf_counter() - self._ticked
        self._after(max(FRAME_SECONDS - spent, SHORTEST_GAP), self._tick)

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        """Textual's `set_timer` drops its callback after a stall longer than the delay."""

        def when_due() -> None:
            if self.is_running:
                self.call_next(callback)

        asyncio.get_running_loop().call_later(seconds, when_due)

    def _tick(self) -> None:
        then, self._ticked = self._ticked, time.perf_counter()
        self._frame_due = False
        if not self.is_active:
            return
        if self.session.tick(self._ticked - then):
            self.repaint()
        self._keep_time()

    def on_screen_resume(self) -> None:
        self._ticked = time.perf_counter()
        self._keep_time()

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        event.stop()
        if self.is_active:
            self.press(SAME_KEYS.get(key, key))

    def on_stage_pointed(self, event: Stage.Pointed) -> None:
        zone, mode = event.zone, self.session.mode
        if zone.kind == "key":
            if not event.dragged:
                self.press(zone.name)
            return
        if self.session.talk.question:
            return
        if zone.kind == "track":
            self.session.attempt(partial(mode.point, zone.name, zone.share(event.x)))
        elif event.dragged and zone.kind == "board":
            self.session.attempt(partial(mode.drag_cell, zone.cell(event.x, event.y)))
        elif event.dragged:
            return
        elif zone.kind == "point":
            self.session.attempt(partial(mode.point, zone.name, zone.number))
        else:
            self.session.attempt(partial(mode.click_cell, zone.cell(event.x, event.y)))
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self.session.mode.point("wheel", 1)
        self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self.session.mode.point("wheel", -1)
        self.repaint()

    def quit(self) -> None:
        problem = self.keeper.rescue()
        if problem is None or self.session.talk.question.startswith(UNKEPT):
            self.app.exit()
        else:
            self.session.talk.ask(f"{UNKEPT} {problem}", Command("y", "quit anyway", self.app.exit))
            self.repaint()

    def _save(self) -> None:
        from lakegame.tui.saving import SaveDialog

        self.session.talk.drop_question()
        self.app.push_screen(SaveDialog(self.session, self.stage), self._tell)

    def on_resize(self) -> None:
        self.repaint()

    def _pick_world(self) -> None:
        from lakegame.tui.picker import WorldPicker

        def open_desk(desk: Desk | None) -> None:
            if desk:
                self.session.strike()
                self.session.attempt(partial(self.session.open, desk))
                self.repaint()

        self.session.talk.drop_question()
        self.app.push_screen(WorldPicker(self.session), open_desk)

    def _show_help(self) -> None:
        from lakegame.tui.help import HelpScreen

        self.app.push_screen(HelpScreen(self.session, list(self.commands()), self.stage.look))
