"""The check-up, on the screen."""

from functools import partial
from textwrap import shorten

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import OptionList

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.experiments import SEEDS, Experiment
from lakegame.analysis.doctor.wording import setting
from lakegame.app.screens.check_up.state import CheckUp
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.choices import Choices
from lakegame.app.widgets.explanation import Explanation
from lakegame.app.widgets.lines import Lines, Text
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, key, muted, strong, tint

MOST_SHOWN = 12


class CheckUpScreen(GameScreen[CheckUp]):
    DEFAULT_CSS = """
    CheckUpScreen Choices { height: auto; margin-bottom: 1; }
    CheckUpScreen #experiments { width: 1fr; height: 1fr; padding: 0 1; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._findings, self._evidence = Choices(), Lines()
        self._experiments = Explanation("experiments")

    def compose_board(self) -> ComposeResult:
        yield self.board
        yield self._experiments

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
        experiments = list(mode.diagnosis.experiments)
        self.board.display = bool(flagged) or not experiments
        self._experiments.display = not self.board.display
        self._experiments.show(partial(_experiment_lines, experiments, finding))
        causes = [f"{'!' if each.alarm else '✓'} {each.cause}" for each in mode.findings or ()]
        self._findings.show(causes, mode.index)
        self._evidence.show([finding.evidence] if finding else [])

    def heading(self) -> Line:
        return [strong("Check-up")]

    def story(self) -> Text:
        finding = self.mode.finding
        if self.mode.findings is None:
            return (
                [[muted("Training it again, with one setting changed at a time…")]]
                if self.mode.diagnosis.experiments
                else [[muted("Working it out…")]]
            )
        if finding is None:
            return [
                ["Nothing is wrong so far. Finish training (", key("3"), ") for a full check-up."]
            ]
        return [[finding.fix], ["Press ", key("x"), " to try that."] if finding.options else []]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.act(partial(self.mode.choose, event.option_index))


def _experiment_lines(experiments: list[Experiment], finding: Finding | None, width: int) -> Text:
    """The run as it is, and then the latest of each change."""
    lines: list[Line] = [
        [strong("Trained again on other seeds")],
        [tint("good", "✓"), muted(" came near optimal, "), tint("bad", "✗"), muted(" did not")],
        [],
    ]
    latest = list({repr(each.change): each for each in experiments}.values())
    shown = latest[:1] + latest[1:][-MOST_SHOWN:]
    for experiment in shown + [
        each for each in latest if each not in shown and _won(each, finding)
    ]:
        name = " and ".join(setting(*each) for each in experiment.change.items()) or "as it is"
        marks = [
            tint("good", "✓") if each.near else tint("bad", "✗") for each in experiment.outcomes
        ]
        label = shorten(name, max(width - len(SEEDS) - 2, 8), placeholder="…")
        padding = " " * (len(SEEDS) - len(marks) + 2)
        lines.append(
            [*marks, padding, badge("good", label) if _won(experiment, finding) else label]
        )
    return lines


def _won(experiment: Experiment, finding: Finding | None) -> bool:
    return bool(finding and finding.change and finding.change == experiment.change)
