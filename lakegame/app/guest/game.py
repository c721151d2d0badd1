"""A visitor's game. It cannot be quit, and it rests while its visitor is away."""

import base64
import socket
from functools import partial
from typing import Any

from textual import on
from textual.driver import Driver
from textual.events import DescendantFocus
from textual.widgets import Input

from lakegame.app.app import LakeGame
from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.guest.buttons import Buttons, keys_in
from lakegame.app.guest.driver import SocketDriver, Told
from lakegame.app.guest.messages import FOR_PAGE, FOR_SERVER
from lakegame.app.looks import is_touch, styles_beside
from lakegame.app.opening import first_workspace
from lakegame.app.screens.lessons.page import page_text
from lakegame.app.screens.predict.state import Predict
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Text
from lakegame.classroom.script import Lesson

FRAME_SECONDS = 1 / 20
SCREENS_READY = 1
"""Each further screen that is got ready in advance costs every visitor memory."""


class GuestGame(LakeGame):
    CSS = styles_beside(__file__)

    def __init__(self, line: socket.socket, lesson: Lesson | None, projector: bool = False) -> None:
        self._line, context = line, Context(guest=True)
        context.download = self._download
        context.preferences.change(projector=projector)
        super().__init__(Session(first_workspace(context)), FRAME_SECONDS, SCREENS_READY)
        self.session.navigator = self.session.load_engine()  # It was loaded before the fork.
        self.session.navigator.lessons.served = lesson
        self._is_secure = False
        """Whether the browser counts the page's address as secure."""
        self._away, self._buttons, self._sent = False, Buttons(), dict[str, Any]()
        self._on_its_way: tuple[str, str] | None = None
        """The latest download, until the page says that it has come."""

    def get_driver_class(self) -> type[Driver]:
        return self._make_driver  # type: ignore[return-value]

    def _make_driver(self, *arguments: Any, **options: Any) -> SocketDriver:
        """Textual has no public name for the driver that it makes."""
        self._socket_driver = SocketDriver(self._line, *arguments, **options)
        return self._socket_driver

    def _tell(self, *message: object) -> None:
        self._socket_driver.tell(FOR_PAGE, *message)

    def tell_server(self, *message: object) -> None:
        self._socket_driver.tell(FOR_SERVER, *message)

    @property
    def moving(self) -> bool:
        return super().moving and not self._away

    def leave(self) -> None:
        self.session.prompts.tell("To leave, close the tab. Your game is kept for a while.")

    def _download(self, name: str, data: bytes) -> str:
        self._on_its_way = (name, base64.b64encode(data).decode())
        self._tell("download", *self._on_its_way)
        if self._is_secure:
            return f"{name} is in your browser's downloads."
        return f"Your browser may hold {name} back. To save it, choose Keep in its downloads."

    async def on_told(self, told: Told) -> None:
        match told.parts:
            case "opened", bool(is_secure):
                self._is_secure = is_secure
            case "here", bool(touch):
                self._away, self._sent = False, {}
                self.set_class(touch, "-touch")
                self.screen.refresh(layout=True)
                if self._on_its_way:
                    self._tell("download", *self._on_its_way)
            case "downloaded", str(name) if self._on_its_way and name == self._on_its_way[0]:
                self._on_its_way = None
            case ["away"]:
                self._away = True
            case "share", float(share):
                self.frames.share = share
                return
            case "button", str(id):
                self._tap_button(id)
            case "tap", int(version), int(x), int(y):
                self._tap_screen(version, x, y)
            case "field", str(text) if isinstance(field := self.focused, Input):
                field.value = text[: field.max_length or None]
                if self.screen is self.game and isinstance(self.session.mode, Predict):
                    self.session.mode.write(field.value)  # At once: "reveal" may be right behind.
        await self.hear(told.parts)
        await self.show()

    async def hear(self, message: list[Any]) -> None:
        """For what concerns a live class."""

    async def show(self) -> None:
        await super().show()
        navigation = self.session.navigation
        for place in navigation.places:
            place.mode.rest(self._away or place in navigation.set_aside)
        self._send_buttons()

    # A touch screen

    def _tap_button(self, id: str) -> None:
        """Keys are kept for a screen that is being got ready, but no tap was meant for that."""
        self._offer_buttons()
        if command := self._buttons.tap(id):
            if not self.session.held_up:
                self.session.attempt(command.do)
            elif command.key == "escape":
                self.session.press("escape")

    def _tap_screen(self, version: int, x: int, y: int) -> None:
        self._offer_buttons()
        if version == self._buttons.version and not self.session.held_up:
            self._buttons.lift_finger()
            self._socket_driver.click(x, y)

    async def press(self, key: str) -> None:
        self._buttons.lift_finger()
        await super().press(key)

    def reword(self, text: Text) -> Text:
        return self._buttons.reword(text) if is_touch(self) else text

    async def _show_game(self) -> None:
        self._offer_buttons()  # Its text needs their names.
        await super()._show_game()

    @on(DescendantFocus)
    @on(Input.Changed)
    def _send_buttons(self) -> None:
        if not is_touch(self):
            return
        self._offer_buttons()
        page, mode, in_game = self.game.page, self.session.mode, self.screen is self.game
        first: list[str] = []
        if page and in_game:
            quiz = self.session.place.quiz
            onwards = [] if quiz and quiz.is_with_the_room else ["pagedown"]
            first = [*onwards, *keys_in(page_text(page, beside_the_board=False))]
        self._buttons.arrange(first, last=keys_in(self.game.said) if in_game else [])
        field = self.focused.value if isinstance(self.focused, Input) else None
        if in_game:
            field = mode.typed if isinstance(mode, Predict) and mode.takes_answers else None
        layout = self._buttons.layout() | {"field": field}
        if layout != self._sent:
            self._sent = layout
            self._tell("buttons", layout)

    def _offer_buttons(self) -> None:
        if not is_touch(self):
            return
        session, question = self.session, self.session.prompts.question
        dialog = None if question or self.screen is self.game else self.screen
        commands = list(dialog.commands()) if isinstance(dialog, Dialog) else []
        if dialog is None:
            commands = list(session.commands())
        if session.held_up:
            commands.append(Command("escape", "Stop waiting", partial(session.press, "escape")))
        self._buttons.offer((session.mode, question, dialog), commands, asking=bool(question))
