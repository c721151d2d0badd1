"""Review, on the screen."""

from functools import partial

from textual.app import ComposeResult
from textual.widgets import OptionList

from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.review.judging import Judged, Judgement
from lakegame.app.screens.review.state import Review
from lakegame.app.session import Session
from lakegame.app.widgets.choices import Choices
from lakegame.app.widgets.lines import Lines, Text
from lakegame.base.numerals import figure, fitted
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, joined, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.moves import move_made
from lakegame.render.words.sums import difference

VERDICTS = {"best": ("good", "✓"), "fine": ("updated", "~"), "blunder": ("bad", "✗")}
MOST_LISTED = 400


class ReviewScreen(GameScreen[Review]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._result, self._moves, self._status = Lines(), Choices(), Lines("status")

    def compose_panels(self) -> ComposeResult:
        yield self._result
        yield self._moves

    def compose_lower(self) -> ComposeResult:
        yield self.explanation
        yield self._status

    @property
    def _first_listed(self) -> int:
        return self.mode.index // MOST_LISTED * MOST_LISTED

    def show_state(self) -> None:
        mode, judgement, move = self.mode, self.mode.judgement, self.mode.current.move
        trail = [each.state for each in judgement.played[max(mode.index - 63, 0) : mode.index + 1]]
        values, chosen = Values.true(judgement.truth), (move.state, move.action)
        self.show_board(Scene(mode.world, values, move.state, move.state, trail, updated=chosen))
        self._result.show(
            [*result_lines(judgement), "", [strong("Move"), muted("            cost  better")]]
        )
        first = self._first_listed
        listed = enumerate(judgement.moves[first : first + MOST_LISTED], first + 1)
        self._moves.show([self._entry(*each) for each in listed], mode.index - first)
        counts = [
            [tint(colour, f"{sign} {judgement.count(name)} {name}")]
            for name, (colour, sign) in VERDICTS.items()
        ]
        self._status.show([joined([*counts, [muted("The board shows the true values.")]])])

    def _entry(self, number: int, judged: Judged) -> str:
        actions, sign = self.mode.world.kind.actions, VERDICTS[judged.verdict][1]
        entry = f"{number:>3} {actions[judged.move.action].symbol} {sign} {judged.verdict:7}"
        if judged.cost:
            entry += f" {fitted(judged.cost, 4):>4}  {actions[judged.better].symbol}"
        return entry

    def heading(self) -> Line:
        return [strong("Review")]

    def story(self) -> Text:
        judged, world = self.mode.current, self.mode.world
        lines = [
            verdict_line(self.mode.judgement, judged),
            move_made(world, judged.move, "You", "you"),
        ]
        if abs(judged.luck) > 5e-4:
            kind, side = ("Good", "above") if judged.luck > 0 else ("Bad", "below")
            lines.append([muted(f"{kind} luck: {figure(abs(judged.luck))} {side} its average.")])
        return lines

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.act(partial(self.mode.go, self._first_listed + event.option_index))


def result_lines(judgement: Judgement) -> Text:
    """Luck is what is left, so that the column adds up as it is printed."""
    expected, actual = round(judgement.expected, 3), round(judgement.actual, 3)
    skill = round(judgement.skill, 3)
    if abs(judgement.luck) < 1e-9:
        skill = round(actual - expected, 3)
    luck = round(actual - expected - skill, 3)
    return [
        [strong("The result"), muted(", discounted")],
        [muted(" best play expects"), f"{expected + 0:9.3f}"],
        [muted(" your skill       "), f"{skill + 0:+9.3f}"],
        [muted(" your luck        "), f"{luck + 0:+9.3f}"],
        [muted(" you got          "), strong(f"{actual + 0:9.3f}")],
    ]


def verdict_line(judgement: Judgement, judged: Judged) -> Line:
    truth, move = judgement.truth, judged.move
    actions, value = truth.world.kind.actions, float(truth.q[move.state, move.action])
    verdict = badge(VERDICTS[judged.verdict][0], f" {judged.verdict.upper()} ")
    name = actions[move.action].name.capitalize()
    if not judged.cost:
        return [verdict, f" {name} is worth {figure(value)}, and no move here is worth more."]
    best, own, cost = difference(float(truth.values[move.state]), value)
    better = actions[judged.better].name
    return [verdict, f" {name} is worth {own} and {better} {best}, so this cost {cost}."]
