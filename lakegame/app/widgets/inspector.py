"""One state: learned against true values, and why the best action is best."""

from collections.abc import Sequence

from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.workspace import Workspace
from lakegame.base.numerals import brief_count, figure, fitted, percent
from lakegame.exact.solving import Solution
from lakegame.render.text import Line, Span, badge, muted, strong, tint
from lakegame.render.words.backups import backup_line, backup_note
from lakegame.render.words.reasons import Reason, why_best


class Inspection:
    """What there is to say of the selected state."""

    def __init__(
        self, workspace: Workspace, truth: Solution | None, chances: Sequence[float]
    ) -> None:
        self.workspace, self.world, self.chances = workspace, workspace.world, chances
        self.state = state = workspace.board.focus_or(0)
        self.truth = truth if self.world.playable[state] else None
        self.greedy = self.best = int(workspace.source.q[state].argmax())
        self.reason = Reason("")
        if self.truth:
            if not self.truth.best_actions[state, self.greedy]:
                self.best = int(self.truth.policy[state])
            self.reason = why_best(self.truth, state, self.best)

    @property
    def why(self) -> Line:
        symbol = self.world.kind.actions[self.best].symbol
        return [strong(f"Why {symbol}? "), self.reason.text]

    def working(self, with_reason: bool) -> Text:
        """Each true value, as the sum over its outcomes."""
        if not (truth := self.truth):
            return []
        sums = [
            backup_line(self.world, truth.gamma, truth.values, self.state, action, bool(best))
            for action, best in enumerate(truth.best_actions[self.state])
        ]
        return [*sums, self.why if with_reason else backup_note(truth.gamma, "true value")]


class Inspector(Lines):
    def show_inspection(self, inspection: Inspection) -> None:
        self.show(_lines(inspection))


def _lines(seen: Inspection) -> Text:
    world, state, truth, run = seen.world, seen.state, seen.truth, seen.workspace.source
    lines: list[Line | str] = [[badge("accent", " Inspecting "), f" state {state}"]]
    lines += [[muted(part)] for part in world.kind.describe(state).split("; ", 1)]
    if not world.playable[state]:
        return [*lines, "", "There is no move to make here."]

    lines.append([muted("learned  true  tries".rjust(29))])
    chosen, tries = seen.workspace.board.action, run.tries[state]
    for action, name in enumerate(world.kind.actions):
        picked = action == (seen.greedy if chosen is None else chosen)
        true = fitted(truth.q[state, action], 5) if truth else "…"
        label = tint("accent", f"▸{name!s:9}", bold=True) if picked else Span(f" {name!s:9}")
        lines.append([
            label._replace(key=f"value:{action}"),
            _marked(fitted(run.q[state, action], 5), action == seen.greedy and tries.any()),
            _marked(true, bool(truth and truth.best_actions[state, action])),
            muted(f"{brief_count(tries[action]):>5}"),
        ])  # fmt: skip
    if truth:
        symbols = [action.symbol for action in world.kind.actions]
        lines += ["", seen.why]
        if seen.best != seen.greedy and seen.workspace.values.tried[state].any():
            cost = figure(truth.values[state] - truth.q[state, seen.greedy])
            lines.append([tint("bad", f"The agent's {symbols[seen.greedy]} costs {cost}.")])
    if seen.chances:
        odds = zip(world.kind.actions, seen.chances, strict=True)
        chosen_with = "  ".join(f"{action.symbol}{percent(odd)}" for action, odd in odds)
        lines += ["", [muted(f"Each move's chance to be chosen now: {chosen_with}")]]
    return lines


def _marked(number: str, best: bool) -> Span:
    return tint("good", f"{number:>6}✓", bold=True) if best else Span(f"{number:>6} ")
