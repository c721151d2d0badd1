"""The Textual app. Keys and time go to the session, and the screen for its state shows it."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from lakegame.app.commands import Command, distinct
from lakegame.app.frames import FRAME_SECONDS, Alarm, Frames
from lakegame.app.looks import ASCII, NO_CONTROLS, theme_name, themes
from lakegame.app.mode import Mode
from lakegame.app.prompts import Question
from lakegame.app.screens.game_screen import Changed, GameScreen
from lakegame.app.screens.play.screen import PlayScreen
from lakegame.app.screens.play.state import Playing
from lakegame.app.session import Session
from lakegame.app.widgets.lines import KeyClicked, Text
from lakegame.base.errors import InputError

SAME_KEYS = {"f5": "B", "=": "+", "_": "-", " ": "space"}
BETWEEN_SCREENS = 0.1
WIDTHS = [(0, "-narrow"), (56, "-slim"), (72, "-usual"), (100, "-wide"), (150, "-vast")]
HEIGHTS = [(0, "-short"), (30, "-tall"), (44, "-towering")]
UNKEPT = "Your unsaved work could not be kept."


def import_screens() -> None:
    """The first frame does not wait for these. Importing them next means that no key does."""
    import_module("lakegame.app.screens.catalog")
    for dialog in ("help", "picker", "question", "saving"):
        import_module(f"lakegame.app.dialogs.{dialog}")


class LakeGame(App[None]):
    TITLE = "lakegame"
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        session: Session,
        frame_seconds: float = FRAME_SECONDS,
        screens_ready: int | None = None,
    ) -> None:
        """`screens_ready` is how many to get ready before their first use; by default, all."""
        super().__init__()
        self._screens_ready = screens_ready
        self.session, self._preferences = session, session.context.preferences
        session.own_commands = self._own_commands
        self.game: GameScreen[Any] = PlayScreen(session)
        """The screen for the session's state. A dialog may be open over it."""
        self._games: dict[type[Mode], GameScreen[Any]] = {Playing: self.game}
        self._preparing = Alarm(partial(self.call_later, self._prepare_a_screen))
        self.frames = Frames(partial(self.call_later, self._tick), frame_seconds)
        self._autosave = Alarm(self._wake)
        self._question: Question | None = None
        self._wanted_dialog: Callable[[], None] | None = None
        self._asked_to_quit: Question | None = None
        self._ascii = self._preferences.ascii
        for theme in themes(self):
            self.register_theme(theme)
        self.theme = theme_name(self._preferences.light, self._preferences.projector)

    async def on_mount(self) -> None:
        self.session.context.jobs.wake = self._wake
        self.install_screen(self.game, Playing.__name__)
        await self.push_screen(self.game)
        await self.show()

    def on_ready(self) -> None:
        """The first frame is out, so the engine may now take its time."""

        def get_ready() -> None:
            import_screens()
            gc.freeze()  # Otherwise each full collection walks through Numba, and drops a frame.

        self.session.start(get_ready, then=partial(self._preparing.set, 0))

    def screens_to_prepare(self) -> list[type[Mode]]:
        from lakegame.app.screens.catalog import SCREENS

        return list(SCREENS)[: self._screens_ready]

    async def _prepare_a_screen(self) -> None:
        """Each is opened once, unseen, so that no key waits for it to be built and laid out."""
        kind = next((kind for kind in self.screens_to_prepare() if kind not in self._games), None)
        if kind and self.is_running:
            if self.screen is self.game and not (self.mouse_captured or self.moving):
                with self.batch_update():
                    await self.push_screen(self._game_for(kind))
                    await self.pop_screen()
                self.game.refresh()
                await self.show()
            self._preparing.set(BETWEEN_SCREENS)

    # Showing the session

    async def show(self) -> None:
        session = self.session
        session.update()
        if self._question and self._question is not session.prompts.question:
            self._question = None
            await self.pop_screen()
        if self.screen is self.game:
            self._apply_look()
            await self._show_game()
            if question := session.prompts.question:
                from lakegame.app.dialogs.question import QuestionDialog

                self._question = question
                await self.push_screen(QuestionDialog(session.prompts))
            elif open_dialog := self._wanted_dialog:
                self._wanted_dialog = None
                open_dialog()
        self.frames.keep_going(self.moving)
        self._autosave.set(session.work.seconds_until_due)

    async def _show_game(self) -> None:
        before, self.game = self.game, self._game_for(type(self.session.mode))
        self.game.mode = self.session.mode
        if self.game.is_mounted:
            self.game.show()
        if self.game is not before:
            is_new = not self.game.is_mounted
            await self.switch_screen(self.game)
            if is_new:
                self.game.show()

    def _game_for(self, kind: type[Mode]) -> GameScreen[Any]:
        if kind not in self._games:
            from lakegame.app.screens.catalog import SCREENS

            self._games[kind] = SCREENS[kind](self.session)
            self.install_screen(self._games[kind], kind.__name__)
        return self._games[kind]

    def _apply_look(self) -> None:
        theme = theme_name(self._preferences.light, self._preferences.projector)
        if (theme, self._preferences.ascii) != (self.theme, self._ascii):
            self.theme, self._ascii = theme, self._preferences.ascii
            for game in self._games.values():
                game.query("*").refresh()

    def reword(self, text: Text) -> Text:
        """All of the screen's text comes through here, for a game that has no keys to name."""
        return text

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [*super().get_line_filters(), NO_CONTROLS]
        return [*filters, ASCII] if self._ascii else filters

    def _wake(self) -> None:
        self.post_message(Changed())

    async def on_changed(self) -> None:
        if self.is_running:  # A job or an alarm can end while the screens are being closed.
            await self.show()

    def on_resize(self, event: events.Resize) -> None:
        """Textual passes it on by a one-shot timer. If a stall drops that, it never does again."""
        if self.screen_stack and event.size != self.size:
            self.screen.post_message(events.Resize(event.size, event.size))
        self._wake()

    @property
    def moving(self) -> bool:
        return self.session.busy and self.screen is self.game

    async def _tick(self) -> None:
        seconds = self.frames.begin()
        if not self.is_running:
            return
        if self.screen is self.game and self.session.tick(seconds):
            await self.show()
        self.frames.keep_going(self.moving)

    # Keys

    async def on_event(self, event: events.Event) -> None:
        """Keys do not go by way of a screen, so that none is lost or late as screens change."""
        if isinstance(event, events.Key) and not event.is_forwarded and self._is_for_session(event):
            key = event.character if event.is_printable and event.character else event.key
            await self.press(SAME_KEYS.get(key, key))
        else:
            await super().on_event(event)

    def _is_for_session(self, event: events.Key) -> bool:
        if event.key.startswith("ctrl+"):
            return False
        if self._question:
            return event.key not in ("up", "down", "enter")
        return self.screen is self.game

    async def press(self, key: str) -> None:
        self.session.press(key)
        await self.show()

    async def on_key_clicked(self, event: KeyClicked) -> None:
        await self.press(event.key)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.game:
            for command in distinct(self.session.commands()):
                key = f"key: {command.key}" if command.has_key else ""
                yield SystemCommand(command.about, key, partial(self._do, command))

    async def _do(self, command: Command) -> None:
        self.session.attempt(command.do)
        await self.show()

    def action_command_palette(self) -> None:
        """Only over a screen. Over a dialog, it would come between that and its answer."""
        from lakegame.app.dialogs.palette import Palette

        if self.screen is self.game:
            self.push_screen(Palette())

    def on_command_palette_closed(self) -> None:
        self.call_after_refresh(self._wake)

    # Dialogs, and the way out

    def _own_commands(self) -> Iterator[Command]:
        yield from self.game.scroll_commands()
        if self.session.navigator:
            about = "Save the run, or export its table, its curve or the screen"
            yield Command("s", about, partial(self._want, self._save), label="save")
        about = "Choose another world, or work that was kept"
        yield Command("w", about, partial(self._want, self._pick_world), label="worlds")
        yield Command("?", "Help", partial(self._want, self._show_help), "help")
        yield Command("q", "Quit", self.leave)

    def _want(self, open_dialog: Callable[[], None]) -> None:
        """It opens once the screen under it is the right one."""
        self._wanted_dialog = open_dialog

    def _save(self) -> None:
        from lakegame.app.dialogs.saving import SaveDialog

        def saved(notice: str | None) -> None:
            self.session.prompts.tell(notice or "")
            self._wake()

        self.push_screen(SaveDialog(self.game), saved)

    def _pick_world(self) -> None:
        from lakegame.app.dialogs.picker import WorldPicker

        def picked(chosen: Any) -> None:
            if chosen and self.session.navigator:
                self.session.navigator.open(chosen)
            self._wake()

        self.push_screen(WorldPicker(self.session), picked)

    def _show_help(self) -> None:
        from lakegame.app.dialogs.help import HelpDialog

        def closed(key: str | None) -> None:
            self.post_message(KeyClicked(key) if key else Changed())

        self.push_screen(HelpDialog(self.game), closed)

    async def action_quit(self) -> None:
        if self._question and self._question is self._asked_to_quit:
            self.exit()
        self.leave()
        while self.session.prompts.question and not self._question and self.screen is not self.game:
            await self.pop_screen()
        await self.show()

    def leave(self) -> None:
        try:
            self.session.work.save_now()
        except InputError as problem:
            self.session.prompts.ask(f"{UNKEPT} {problem}", Command("y", "quit anyway", self.exit))
            self._asked_to_quit = self.session.prompts.question
        else:
            self.exit()
