"""The teacher's screen with the students' link as a QR code, how many have joined, and the door."""

from collections.abc import Callable, Iterator

import segno
from textual import events

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Text
from lakegame.render.text import Line, badge, key, muted, strong, tint
from lakegame.worlds.world import World


class Invitation(Mode):
    def __init__(
        self, world: World, link: str, set_door: Callable[[bool], None], leave: Callable[[], None]
    ) -> None:
        self.world, self.link, self._set_door, self._leave = world, link, set_door, leave
        self.joined, self.is_closed = 0, False
        self.code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)

    def commands(self) -> Iterator[Command]:
        yield Command("enter", "Go on with the class", self._leave, "go on")
        yield Command("pagedown", "Go on with the class", self._leave)
        door = "open the door" if self.is_closed else "close the door"
        yield Command("d", f"{door.capitalize()} to newcomers", self._move_door, door)

    def _move_door(self) -> None:
        self.is_closed = not self.is_closed
        self._set_door(self.is_closed)


class InvitationScreen(GameScreen[Invitation]):
    """The page lays the code over its empty middle. In cells, it would be half as large."""

    DEFAULT_CSS = """
    InvitationScreen #lower { max-height: 3; background: $background; }
    InvitationScreen #lower #explanation { padding: 0; }
    InvitationScreen #explanation Lines { text-align: center; }
    """
    HAS_SIDE = False

    def __init__(self, session: Session, show_code: Callable[[], None]) -> None:
        super().__init__(session)
        self._show_code = show_code

    def on_screen_suspend(self) -> None:
        self._show_code()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._show_code()

    def show_state(self) -> None:
        pass

    def heading(self) -> Line:
        return [strong("Join the class  "), key("Q"), muted(" shows this again")]

    def story(self) -> Text:
        joined = [tint("updated", f"{self.mode.joined} joined", bold=True)]
        door: Line = ["  ", badge("bad", " The door is closed ")] if self.mode.is_closed else []
        return [[strong(self.mode.link)], [*joined, *door]]
