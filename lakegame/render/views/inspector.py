"""One state under the lens: learned against true values, and why the best action is best."""

from lakegame.exact.solving import Solution
from lakegame.game.desk import Desk
from lakegame.numerals import brief_count, figure, fitted
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.panel import paint_meaning
from lakegame.render.text import Line, Span, badge, muted, strong, tint
from lakegame.render.views.backup import backup_line, backup_note
from lakegame.worlds.kind import MOVES

OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


class Inspector:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world
        self.state = desk.lens.focus_or(0)
        self.learned = desk.run.q[self.state].tolist()
        self.greedy = self.learned.index(max(self.learned))
        self.truth = desk.truth.solution(desk.run.settings.gamma)

    def side(self, canvas: Canvas) -> None:
        world, state, truth = self.world, self.state, self.truth
        canvas.write(0, 0, [badge("accent", " Inspecting "), f" state {state}"])
        y = paint_meaning(canvas, 1, world, state)
        if not world.playable[state]:
            canvas.paragraphs(y + 1, ["The game is over here, so there is nothing to choose."])
            return
        canvas.write(9, y, [muted("learned  true  tries")])
        picked = self.greedy if self.desk.lens.action is None else self.desk.lens.action
        tries = self.desk.run.tries[state]
        for action, name in enumerate(world.kind.actions):
            y += 1
            true = fitted(truth.q[state, action], 5) if truth else "…"
            canvas.write(0, y, [
                tint("accent", f"▸{name!s:9}", True) if action == picked else f" {name!s:9}",
                _marked(fitted(self.learned[action], 5), action == self.greedy and tries.any()),
                _marked(true, bool(truth and truth.best_actions[state, action])),
                muted(f"{brief_count(tries[action]):>5}"),
            ])  # fmt: skip
            canvas.zones.append(Zone(0, y, canvas.width, 1, "point", "action", action))
        if truth:
            others = [self._working(truth, action) for action in range(MOVES, world.actions)]
            y = canvas.paragraphs(y + 1, others)
            canvas.paragraphs(y + (canvas.height - y > 6), self._verdict(truth))

    def story(self) -> list[Line]:
        if not (self.truth and self.world.playable[self.state]):
            return []
        return [self._working(self.truth, action) for action in range(MOVES)]

    def status(self) -> Line:
        return backup_note(self.truth.gamma, "true value") if self.truth else []

    def _working(self, truth: Solution, action: int) -> Line:
        best = truth.best_actions[self.state, action]
        return backup_line(self.world, truth.gamma, truth.values, self.state, action, best)

    def _verdict(self, truth: Solution) -> list[Line]:
        state, symbols = self.state, [action.symbol for action in self.world.kind.actions]
        optimal = [a for a in range(len(symbols)) if truth.best_actions[state, a]]
        best = self.greedy if self.greedy in optimal else int(truth.policy[state])
        lines: list[Line] = [[strong(f"Why {symbols[best]}? "), self._reason(truth, best, optimal)]]
        if best != self.greedy and self.desk.values.tried[state].any():
            cost = figure(truth.values[state] - truth.q[state, self.greedy])
            lines.append([tint("bad", f"The agent's {symbols[self.greedy]} costs {cost}.")])
        return lines

    def _reason(self, truth: Solution, best: int, optimal: list[int]) -> str:
        world, state, kind = self.world, self.state, self.world.kind
        moves = world.moves(state, best)
        risks = world.step_means[state, :MOVES, 3]
        safest = best < MOVES and risks[best] == 0 and (risks > 0).sum() == MOVES - 1
        only_safe = f"It alone cannot end in a {kind.hazard}."
        if (
            best < MOVES
            and len(moves) > 1
            and moves[0].next_state == state
            and not moves[0].slipped
        ):
            back = kind.actions[kind.action_for(OPPOSITE[kind.actions[best].key]) or 0].symbol
            why = only_safe if safest else f"So it rules out {back}, and slips do the moving."
            return f"Into the wall, on purpose: a move never slips backwards. {why}"
        if safest:
            return only_safe
        if len(optimal) == world.actions:
            return "No reason: all actions are equally good."
        rest = [q for action, q in enumerate(truth.q[state]) if action not in optimal]
        lead = f"{figure(truth.values[state] - max(rest))} ahead of the rest."
        return f"One of {len(optimal)} that tie, {lead}" if optimal[1:] else f"It is {lead}"


def _marked(number: str, best: bool) -> Span:
    return tint("good", f"{number:>6}*", bold=True) if best else Span(f"{number:>6} ")
