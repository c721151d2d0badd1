"""A lesson's page that is text alone."""

from textual.app import ComposeResult

from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.lessons.state import Reading
from lakegame.app.widgets.lines import Text


class ReadingScreen(GameScreen[Reading]):
    DEFAULT_CSS = """
    ReadingScreen #middle { align-horizontal: center; }
    ReadingScreen #middle #side { layout: vertical; width: 60; max-width: 96%; height: 1fr; }
    ReadingScreen #side { align-vertical: middle; }
    ReadingScreen Headline { max-height: 9; }
    """

    def compose_board(self) -> ComposeResult:
        yield from ()

    def show_state(self) -> None:
        self.board.display = False

    def has_news(self) -> bool:
        return False

    def story(self) -> Text:
        return []
