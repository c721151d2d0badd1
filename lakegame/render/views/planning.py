"""Planning."""

from collections.abc import Sequence

import numpy as np

from lakegame.exact.planning import LONGEST_EVALUATION, backups
from lakegame.game.planning import Planning
from lakegame.game.session import Session
from lakegame.game.values import Values
from lakegame.numerals import counted, figure, headline, plain
from lakegame.render.canvas import Canvas
from lakegame.render.panel import paint_values
from lakegame.render.scene import Scene
from lakegame.render.text import Line, key, muted, strong, tint
from lakegame.render.views.backup import backup_line, backup_note
from lakegame.render.views.view import View, pace_label
from lakegame.worlds.kind import MOVES


class PlanningView(View[Planning]):
    def __init__(self, mode: Planning, session: Session) -> None:
        super().__init__(mode, session)
        self.sweep, self.state = mode.sweep, mode.selected
        self.q = backups(self.world, mode.gamma, self.sweep.before) * bool(self.sweep.number)

    @property
    def title(self) -> str:
        return self.mode.method

    def make_scene(self) -> Scene:
        sweep, q = self.sweep, self.q
        reached = np.broadcast_to(q.any(axis=1, keepdims=True), q.shape)
        if self.mode.method == "Value iteration":
            return Scene(self.world, Values(q, reached, tie=1e-9), self.state, selected=self.state)
        # Only the policy's own action has a value, so that is all that the board shows.
        own = np.eye(self.world.actions, dtype=bool)[sweep.policy]
        values = Values(np.where(own, sweep.values[:, None], -np.inf), own)
        return Scene(self.world, values, self.state, selected=self.state)

    def side(self, canvas: Canvas) -> None:
        sweep, world = self.sweep, self.world
        values = Values(self.q, np.ones(self.q.shape, bool), "Backup", 1e-9)
        chosen = (
            int(sweep.policy[self.state]) if sweep.number and world.playable[self.state] else None
        )
        y = paint_values(canvas, 0, world, values, self.state, chosen)
        before, after = figure(sweep.before[self.state]), figure(sweep.values[self.state])
        canvas.write(
            0, y, [f" V({self.state}) was {before}, is ", tint("updated", after, bold=True)]
        )

        score = self.session.desk.truth.score(sweep.policy)
        earns = headline(world.kind.measure, score.headline(world)) if score else "…"
        lines: list[Line | str] = [[strong(f"Sweep {sweep.number:,}")], self._what_happened()]
        canvas.paragraphs(y + 2, [*lines, [muted("The arrows score "), tint("good", earns, True)]])

    def _what_happened(self) -> str:
        sweep = self.sweep
        if sweep.done:
            return "Nothing changes any more: this is the optimum."
        turned = counted(sweep.changed, "arrow")
        if sweep.cut_short:
            return f"The values had not settled in {LONGEST_EVALUATION} sweeps; {turned} turned."
        change = f"The largest change was {plain(sweep.change, 2)}."
        return {
            "start": "Every value starts at 0.",
            "backup": f"Each cell took the value of its best action. {change}",
            "evaluation": f"Each cell took the value of its own arrow. {change}",
            "improvement": f"The values had settled, so {turned} turned to a better action.",
        }[sweep.kind]

    def story(self) -> Sequence[Line | str]:
        if not self.sweep.number:
            lines: list[Line | str] = [
                [strong("A planner is given the rules, so it never has to play.")],
                [
                    "In one sweep (",
                    key("n"),
                    "), every cell looks one move ahead to the values around it.",
                ],
            ]
            if self.mode.gamma != self.mode.asked_gamma:
                gamma = plain(self.mode.gamma)
                lines.append(f"At γ 1 a loop could look best here, so this plan uses γ {gamma}.")
            return lines
        if not self.world.playable[self.state]:
            if self.q[self.state].any():
                return ["No game goes on from here. It has a value since the rules list its moves."]
            return ["The game is over here, so its value stays 0."]
        policy, ahead = self.sweep.policy[self.state], self.sweep.before
        return [
            backup_line(self.world, self.mode.gamma, ahead, self.state, action, action == policy)
            for action in range(MOVES)
        ]

    def status(self, canvas: Canvas) -> None:
        canvas.write(0, 0, backup_note(self.mode.gamma, "last value"))
        canvas.right(0, pace_label(self.mode.pace))
