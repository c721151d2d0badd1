"""The teacher's screen with the students' link as a QR code, how many have joined, and the door."""

from collections.abc import Callable, Iterator
from functools import partial

import segno
from textual.app import ComposeResult

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.headline import Headline
from lakegame.app.widgets.lines import Lines, Text
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Line, badge, key, strong
from lakegame.worlds.world import World

BORDER = 2
"""Light squares around the code."""


class Invitation(Mode):
    def __init__(
        self, world: World, link: str, set_door: Callable[[bool], None], leave: Callable[[], None]
    ) -> None:
        self.world, self.link, self._set_door, self._leave = world, link, set_door, leave
        self.joined, self.is_closed = 0, False

    def commands(self) -> Iterator[Command]:
        yield Command("enter", "Go on with the class", self._leave, "go on")
        yield Command("pagedown", "Go on with the class", self._leave)
        door = "open the door" if self.is_closed else "close the door"
        yield Command("d", f"{door.capitalize()} to newcomers", self._move_door, door)

    def _move_door(self) -> None:
        self.is_closed = not self.is_closed
        self._set_door(self.is_closed)


class InvitationScreen(GameScreen[Invitation]):
    DEFAULT_CSS = """
    InvitationScreen #middle #side { align-vertical: middle; }
    InvitationScreen #side > Lines { margin-top: 1; text-align: center; }
    InvitationScreen.-tall #lower, InvitationScreen.-short #lower { height: 2; }
    InvitationScreen #lower #explanation { padding: 0 1; text-align: center; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._joined, self._advice = Headline(), Lines()

    def compose_panels(self) -> ComposeResult:
        yield self._joined
        yield self._advice

    def show_state(self) -> None:
        self.board.show(partial(paint_code, self.mode.link))
        self._joined.show_number("Joined", str(self.mode.joined))
        closed: Text = [[badge("bad", " The door is closed ")]]
        advice: Text = [[key("Q"), " shows this screen again."]]
        self._advice.show(closed if self.mode.is_closed else advice)

    def heading(self) -> Line:
        return [strong("Join the class")]

    def story(self) -> Text:
        return [[strong(self.mode.link)]]


def paint_code(link: str, width: int, height: int) -> Canvas:
    """As large as fits, and black on white in any theme. A cell holds two squares."""
    code = segno.make_qr(link)
    side = int(code.symbol_size(border=BORDER)[0])
    scale = min(width, 2 * height) // side
    if not scale:
        canvas = Canvas(width, 1)
        canvas.centre(0, "The code needs a larger window.")
        return canvas
    rows = [list(row) for row in code.matrix_iter(scale, BORDER)]
    rows.append([0] * len(rows[0]))
    canvas = Canvas(len(rows[0]), len(rows) // 2)
    for y in range(canvas.height):
        pairs = zip(rows[2 * y], rows[2 * y + 1], strict=True)
        blocks = "".join(" ▄▀█"[2 * upper + lower] for upper, lower in pairs)
        canvas.put(0, y, blocks, Ink("#000000", "#ffffff"))
    return canvas
