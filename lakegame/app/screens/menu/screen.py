"""A menu, with a picture of what its entry leads to."""

from textual.app import ComposeResult
from textual.widgets import OptionList

from lakegame.app.looks import styles_beside
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.menu.state import Entry, Menu
from lakegame.app.session import Session
from lakegame.app.widgets.choices import Choices
from lakegame.app.widgets.lines import Text
from lakegame.base.numerals import stars_text
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, strong, tint


class MenuScreen(GameScreen[Menu]):
    DEFAULT_CSS = styles_beside(__file__)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._entries = Choices()

    def compose_panels(self) -> ComposeResult:
        yield self._entries

    def show_state(self) -> None:
        self.board.show_art(Scene.at_start(self.mode.world))
        self._entries.show([_label(entry) for entry in self.mode.entries], self.mode.index)

    def heading(self) -> Line:
        return [strong(self.mode.title), "  ", tint("goal", self.mode.total(), bold=True)]

    def story(self) -> Text:
        entry = self.mode.entries[self.mode.index]
        return [[strong(entry.name)], entry.about]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.mode.choose(event.option_index)
        self.act(self.mode.entries[event.option_index].do)


def _label(entry: Entry) -> str:
    """A level that was never won has no stars at all, not even empty ones."""
    stars = entry.stars() if entry.stars else None
    return f" {entry.name}" if stars is None else f" {entry.name:22} {stars_text(stars)}"
