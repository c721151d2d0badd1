"""What every screen has: a top bar, a board, panels beside it, an explanation and a footer."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from lakegame.app.commands import Command
from lakegame.app.looks import styles_beside
from lakegame.app.mode import Mode
from lakegame.app.navigation import OpenPage
from lakegame.app.screens.lessons.page import page_text, page_title
from lakegame.app.session import Session
from lakegame.app.widgets.board import Board
from lakegame.app.widgets.explanation import Explanation
from lakegame.app.widgets.footer import KeyFooter
from lakegame.app.widgets.headline import Headline
from lakegame.app.widgets.lines import Text
from lakegame.app.widgets.resizing import LatestSizeOnly
from lakegame.app.widgets.top_bar import TopBar
from lakegame.render.art.motion import Motion
from lakegame.render.boards.legend import heat_scales
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, Span, strong, tint

Shown = TypeVar("Shown", bound=Mode)
OWN_KEYS, OWN_KEYS_ON_A_PROJECTOR = 4, 2


class Changed(Message):
    """The session has changed, and is to be shown again."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class GameScreen(LatestSizeOnly, Screen[None], Generic[Shown], inherit_bindings=False):
    """Shows a state of one kind. A subclass lists its widgets, and fills them in `show_state`."""

    DEFAULT_CSS = styles_beside(__file__)
    AUTO_FOCUS = ""
    HAS_SIDE: ClassVar[bool] = True
    HAS_SCALE: ClassVar[bool] = True
    mode: Shown

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._styled_for = session, ""
        self.scene: Scene | None = None
        """What the board shows."""
        self.said: Text = []
        """The lines under it."""
        self.board, self.explanation = Board(), Explanation("explanation")
        self._top_bar, self._page, self._big = TopBar(), Explanation("page"), Headline()
        self._side, self._lower = Container(id="side"), Container(id="lower")
        self._footer = KeyFooter()

    def compose(self) -> ComposeResult:
        yield self._top_bar
        with Container(id="middle"):
            yield from self.compose_board()
            if self.HAS_SIDE:
                with self._side:
                    yield self._page
                    yield self._big
                    yield from self.compose_panels()
        with self._lower:
            yield from self.compose_lower()
        yield self._footer

    # For each screen to fill in

    def compose_board(self) -> ComposeResult:
        yield self.board

    def compose_panels(self) -> ComposeResult:
        yield from ()

    def compose_lower(self) -> ComposeResult:
        yield self.explanation

    def show_state(self) -> None:
        """Hand each widget its part of the state."""
        raise NotImplementedError

    def heading(self) -> Line:
        return [strong(self.mode.world.title)]

    def story(self) -> Text:
        """What has just happened."""
        raise NotImplementedError

    def advice(self) -> Text:
        """What to press. A lesson's page and the projector leave it out."""
        return []

    def applies(self, panel: Widget) -> bool:
        """Whether a panel, or a line under the board, has anything to show."""
        return True

    def is_needed(self, panel: Widget) -> bool:
        """Whether a panel stays beside a lesson's page."""
        return bool(self.page and self.page.shows & {"side", panel.id})

    def has_news(self) -> bool:
        """Whether the lines under the board stay on a lesson's page."""
        return True

    def has_left_the_page(self) -> bool:
        """Whether it now shows something other than what a page in its story's place tells of."""
        return False

    # For all

    @property
    def page(self) -> OpenPage | None:
        return self.session.place.page

    def show(self) -> None:
        session, page = self.session, self.page
        self.show_state()
        if self.HAS_SIDE:
            self._show_side()
        title = page_title(page, self.HAS_SIDE) if page else self.heading()
        has_scale = self.HAS_SCALE and self.board.display
        scales = list(heat_scales(self.scene)) if self.scene and has_scale else []
        self._top_bar.show_place(self.mode.TAB, title, scales)
        projector = session.context.preferences.projector
        self._lower.display = not page or bool(session.notice) or self.has_news()
        if notice := session.notice:
            self.said = _notice_text(notice)
        elif page and not self.HAS_SIDE and not self.has_left_the_page():
            self.said = page_text(page, beside_the_board=False)
        else:
            self.said = [*self.story(), *([] if page or projector else self.advice())]
        self.explanation.show(self.said)
        usable = [each for each in session.commands() if not self.mode.takes(each.key)]
        self._footer.show_commands(usable, OWN_KEYS_ON_A_PROJECTOR if projector else OWN_KEYS)

    def show_board(self, scene: Scene, motion: Motion | None = None, art: bool = True) -> None:
        if self.page:
            scene.named = [*scene.named, *self.page.states]
        self.scene = scene
        if art:
            self.board.show_art(scene, motion)
        else:
            self.board.show_cells(scene)

    def _show_side(self) -> None:
        page, kind = self.page, self.mode.world.kind
        self._page.display, self._big.display = bool(page), bool(page and page.big)
        if page:
            self._page.show(partial(page_text, page, True))
        if page and page.big:
            self._big.show_number(*page.big)
        panels = self._side.children[2:]
        for panel in panels:
            panel.display = self.applies(panel) and (not page or self.is_needed(panel))
        # A long, low board needs the whole width, so then the page goes under it.
        text_only = page and not page.big and not any(panel.display for panel in panels)
        is_low = self.board.display and kind.columns > 2 * kind.rows
        self.set_class(bool(page), "-with-page")
        self.set_class(bool(text_only and is_low), "-page-below")

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Styling every widget again would take most of a key's time."""
        event.refresh_styles = self._styled_for not in ("", self.app.theme)
        self._styled_for = self.app.theme

    def on_mount(self) -> None:
        self._styled_for = self.app.theme

    def scroll_commands(self) -> Iterator[Command]:
        yield Command("J", "Scroll a long text down", partial(self._scroll_text, 2))
        yield Command("K", "Scroll a long text up", partial(self._scroll_text, -2))

    def _scroll_text(self, lines: int) -> None:
        for text in self.query("Explanation, #side"):
            text.scroll_relative(y=lines, animate=False, immediate=True)

    def act(self, do: Callable[[], object]) -> None:
        """Change the state, for the mouse."""
        if self.mode is self.session.mode:
            self.session.attempt(do)
            self.post_message(Changed())

    def on_board_pointed(self, event: Board.Pointed) -> None:
        answer = self.mode.drag_cell if event.dragged else self.mode.click_cell
        self.act(partial(answer, event.cell))


def _notice_text(notice: Line | str) -> Text:
    lines = [[line] for line in notice.splitlines()] if isinstance(notice, str) else [notice]
    return [
        [part if isinstance(part, Span) else tint("updated", part) for part in line]
        for line in lines
    ]
