"""What every screen has: a top bar, a board, panels beside it, an explanation and a footer."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from lakegame.app.commands import Command
from lakegame.app.looks import styles_beside
from lakegame.app.mode import Mode
from lakegame.app.screens.lessons.page import page_text, page_title
from lakegame.app.session import Session
from lakegame.app.widgets.board import Board
from lakegame.app.widgets.explanation import Explanation
from lakegame.app.widgets.footer import KeyFooter, footer_bindings
from lakegame.app.widgets.headline import Headline
from lakegame.app.widgets.lines import Text
from lakegame.app.widgets.resizing import LatestSizeOnly
from lakegame.app.widgets.top_bar import TopBar
from lakegame.render.boards.legend import heat_scales
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, strong, tint

Shown = TypeVar("Shown", bound=Mode)
WIDTHS = [(0, "-narrow"), (56, "-slim"), (72, "-usual"), (100, "-wide"), (150, "-vast")]
HEIGHTS = [(0, "-short"), (30, "-tall"), (44, "-towering")]
ROOM_FOR_A_PAGE_AND_PANELS = 40


class Changed(Message):
    """The session has changed, and is to be shown again."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class GameScreen(LatestSizeOnly, Screen[None], Generic[Shown], inherit_bindings=False):
    """Shows a state of one kind. A subclass lists its widgets, and fills them in `show_state`."""

    DEFAULT_CSS = styles_beside(__file__)
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    AUTO_FOCUS = ""
    TAB: ClassVar[str] = ""
    HAS_SIDE: ClassVar[bool] = True
    mode: Shown

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._styled_for = session, ""
        self.scene: Scene | None = None
        """What the board shows."""
        self.board, self.explanation = Board(), Explanation("explanation")
        self._top_bar, self._page, self._big = TopBar(), Explanation("page"), Headline()
        self._side = Container(id="side")
        self._footer: dict[str, ActiveBinding] = {}

    def compose(self) -> ComposeResult:
        yield self._top_bar
        with Container(id="middle"):
            yield from self.compose_board()
            if self.HAS_SIDE:
                with self._side:
                    yield self._page
                    yield self._big
                    yield from self.compose_panels()
        with Container(id="lower"):
            yield from self.compose_lower()
        yield KeyFooter()

    # For each screen to fill in

    def compose_board(self) -> ComposeResult:
        yield self.board

    def compose_panels(self) -> ComposeResult:
        yield from ()

    def compose_lower(self) -> ComposeResult:
        yield self.explanation

    def show_state(self) -> None:
        """Hand each widget its part of the state, and set `scene`."""
        raise NotImplementedError

    def heading(self) -> Line:
        return [strong(self.mode.world.title)]

    def story(self) -> Text:
        """What has just happened."""
        raise NotImplementedError

    def applies(self, panel: Widget) -> bool:
        return True

    def headline(self) -> tuple[str, str] | None:
        """A caption and one number, which take the panels' place in the projector view."""
        return None

    # For all

    def show(self) -> None:
        session, page = self.session, self.session.place.page
        if self.HAS_SIDE:
            self._choose_panels()
        self.show_state()
        title = page_title(page, self.HAS_SIDE) if page else self.heading()
        self._top_bar.show_place(
            self.TAB, title, list(heat_scales(self.scene)) if self.scene else []
        )
        if notice := session.notice:
            self.explanation.show([[tint("updated", line)] for line in notice.splitlines()])
        elif page and not self.HAS_SIDE:
            self.explanation.show(page_text(page, beside_the_board=False))
        else:
            self.explanation.show(self.story())
        self._show_footer()

    def _choose_panels(self) -> None:
        page = self.session.place.page
        wanted = page.panel if page else ""
        projecting = self.session.context.preferences.projector and not wanted
        headline = self.headline() if projecting else None
        self._page.display, self._big.display = bool(page), bool(headline)
        if page:
            self._page.show(page_text(page, beside_the_board=True))
        if headline:
            self._big.show_number(*headline)
        crowded = page and wanted != "side" and self.app.size.height < ROOM_FOR_A_PAGE_AND_PANELS
        for panel in self._side.children[2:]:
            named = panel.id == ("curve" if wanted == "sliders" else wanted)
            panel.display = self.applies(panel) and not headline and (named or not crowded)

    def _show_footer(self) -> None:
        usable = [each for each in self.session.commands() if not self.mode.takes(each.key)]
        most = 4 if self.session.context.preferences.projector else 12
        footer = footer_bindings(usable, self.app.size.width, most)
        active = {binding.key: ActiveBinding(self, binding, True) for binding in footer}
        if active != self._footer:
            self._footer = active
            self.refresh_bindings()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """For the footer. Keys themselves go straight to the session."""
        return self._footer

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Styling every widget again would take most of a key's time."""
        event.refresh_styles = self._styled_for not in ("", self.app.theme)
        self._styled_for = self.app.theme

    def take_breakpoints(self) -> None:
        """Textual sets these only after a screen's first frame, which would then jump."""
        for size, breakpoints in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            wanted = max(each for each in breakpoints if each[0] <= size)[1]
            for _, name in breakpoints:
                self.set_class(name == wanted, name)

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
