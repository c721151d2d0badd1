"""A visitor's game. It cannot be quit, and it rests while its visitor is away."""

import base64
import socket
from functools import partial
from typing import Any

from textual.driver import Driver
from textual.widgets import Input

from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.guest.buttons import FOR_DIALOGS, buttons_for
from lakegame.app.guest.driver import SocketDriver, Told, size_within_reason
from lakegame.app.opening import first_workspace
from lakegame.app.screens.predict.state import Predict
from lakegame.app.session import Session

FRAME_SECONDS = 1 / 20
SCREENS_READY = 1
"""Each further screen that is got ready in advance costs every visitor memory."""


class GuestGame(LakeGame):
    CSS = """
    .-touch KeyFooter { display: none; }
    .-touch MovePad { height: 0; }
    .-touch PlayScreen.-narrow #lower { height: 7; }
    """

    def __init__(self, line: socket.socket) -> None:
        self._line, context = line, Context(guest=True)
        context.download = self._download
        super().__init__(Session(first_workspace(context)), FRAME_SECONDS, SCREENS_READY)
        self._away, self._buttons = False, dict[str, Any]()
        self._on_its_way: tuple[str, str] | None = None
        """The latest download, until the page says that it has come."""

    def get_driver_class(self) -> type[Driver]:
        return partial(SocketDriver, self._line)  # type: ignore[return-value]

    def _tell(self, *message: object) -> None:
        assert isinstance(self._driver, SocketDriver)
        self._driver.tell(*message)

    @property
    def moving(self) -> bool:
        return super().moving and not self._away

    def leave(self) -> None:
        self.session.prompts.tell("To leave, close the tab. Your game is kept for a while.")

    def _download(self, name: str, data: bytes) -> None:
        self._on_its_way = (name, base64.b64encode(data).decode())
        self._tell("download", *self._on_its_way)

    async def on_told(self, told: Told) -> None:
        match told.parts:
            case "here", bool(touch):
                self._away, self._buttons = False, {}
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
            case "button", str(key) if self.screen is self.game or self.session.prompts.question:
                self.session.press(key)
            case "button", str(key):
                self.simulate_key(key)
            case "field", str(text) if isinstance(field := self.focused, Input):
                field.value = text[: field.max_length or None]
        await self.show()

    async def show(self) -> None:
        await super().show()
        for place in self.session.navigation.places:
            place.mode.rest(self._away)
        self._offer_buttons()

    def on_descendant_focus(self) -> None:
        self._offer_buttons()

    def _offer_buttons(self) -> None:
        if not self.has_class("-touch"):
            return
        session, mode = self.session, self.session.mode
        buttons: dict[str, Any] = {"main": FOR_DIALOGS, "all": []}
        field = self.focused.value if isinstance(self.focused, Input) else None
        if session.prompts.question:
            answers = [each._replace(hint=each.about) for each in session.commands()]
            buttons = buttons_for(answers)
        elif self.screen is self.game:
            buttons = buttons_for(each for each in session.commands() if not mode.takes(each.key))
            field = mode.typed if isinstance(mode, Predict) and not mode.revealed else None
        buttons["field"] = field
        if buttons != self._buttons:
            self._buttons = buttons
            self._tell("buttons", buttons)


def play(line: socket.socket, width: int, height: int) -> None:
    GuestGame(line).run(size=size_within_reason(width, height))
