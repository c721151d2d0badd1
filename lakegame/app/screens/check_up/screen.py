"""The check-up, on the screen."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import OptionList

from lakegame.app.screens.check_up.state import CheckUp
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.choices import Choices
from lakegame.app.widgets.lines import Lines, Text
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, key, muted, strong


class CheckUpScreen(GameScreen[CheckUp]):
    DEFAULT_CSS = "CheckUpScreen Choices { height: auto; margin-bottom: 1; }"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._findings, self._evidence = Choices(), Lines()

    def compose_panels(self) -> ComposeResult:
        yield self._findings
        yield self._evidence

    def is_needed(self, panel: Widget) -> bool:
        return True

    def show_state(self) -> None:
        mode, finding, workspace = self.mode, self.mode.finding, self.mode.workspace
        flagged = finding.states if finding else ()
        focus = flagged[0] if flagged else workspace.run.state
        self.show_board(Scene(mode.world, workspace.values, focus, flagged=flagged, named=flagged))
        causes = [f"{'!' if each.alarm else '✓'} {each.cause}" for each in mode.findings or ()]
        self._findings.show(causes, mode.index)
        self._evidence.show([finding.evidence] if finding else [])

    def heading(self) -> Line:
        return [strong("Check-up")]

    def story(self) -> Text:
        finding = self.mode.finding
        if self.mode.findings is None:
            return [[muted("Working it out…")]]
        if finding is None:
            return [
                ["Nothing is wrong so far. Finish training (", key("3"), ") for a full check-up."]
            ]
        apply: Line = [key("x"), " applies it. "] if finding.remedy else []
        return [[*apply, strong("Fix: " if finding.alarm else ""), finding.fix]]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.act(partial(self.mode.choose, event.option_index))
