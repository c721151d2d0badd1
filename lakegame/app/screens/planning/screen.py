"""Planning, on the screen."""

import numpy as np
from textual.app import ComposeResult

from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.phrases import pace_label
from lakegame.app.screens.planning.state import Planning
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.widgets.q_panel import QPanel
from lakegame.exact.planning import LONGEST_EVALUATION, Sweep, backups
from lakegame.numerals import counted, figure, headline, plain
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, key, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.backups import backup_line, backup_note


class PlanningScreen(GameScreen[Planning]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._q_panel, self._sweep, self._status = QPanel(), Lines(), Lines("status")

    def compose_panels(self) -> ComposeResult:
        yield self._q_panel
        yield self._sweep

    def compose_lower(self) -> ComposeResult:
        yield self.explanation
        yield self._status

    def show_state(self) -> None:
        mode, world, sweep, state = self.mode, self.mode.world, self.mode.sweep, self.mode.selected
        q = backups(world, mode.gamma, sweep.before) * bool(sweep.number)
        if mode.method == "Value iteration":
            values = Values(q, np.broadcast_to(q.any(axis=1, keepdims=True), q.shape), tie=1e-9)
        else:  # Only the policy's own action has a value, so that is all that the board shows.
            own = np.eye(world.actions, dtype=bool)[sweep.policy]
            values = Values(np.where(own, sweep.values[:, None], -np.inf), own)
        self.scene = Scene(world, values, state, selected=state, numbered=True)
        self.board.show_cells(self.scene)

        chosen = int(sweep.policy[state]) if sweep.number and world.playable[state] else None
        backed_up = Values(q, np.ones(q.shape, bool), "Backup", 1e-9)
        self._q_panel.show_values(StateValues(world, backed_up, state, chosen))
        before, after = figure(sweep.before[state]), figure(sweep.values[state])
        earns = headline(world.kind.measure, mode.score.headline(world)) if mode.score else "…"
        self._sweep.show([
            [f"V({state}) was {before}, is ", tint("updated", after, bold=True)],
            "",
            [strong(f"Sweep {sweep.number:,}")],
            _what_happened(sweep),
            [muted("The arrows score "), tint("good", earns, bold=True)],
        ])  # fmt: skip
        pace = pace_label(mode.pace.running, mode.pace.speed)
        self._status.show([[*pace, "   ", *backup_note(mode.gamma, "last value")]])

    def heading(self) -> Line:
        return [strong(self.mode.method)]

    def story(self) -> Text:
        mode, world, sweep, state = self.mode, self.mode.world, self.mode.sweep, self.mode.selected
        if not sweep.number:
            lines: list[Line | str] = [
                [strong("A planner is given the rules, so it never has to play.")],
                [
                    "In one sweep (",
                    key("n"),
                    "), every cell looks one move ahead to the values around it.",
                ],
            ]
            if mode.gamma != mode.asked_gamma:
                gamma = plain(mode.gamma)
                lines.append(f"At γ 1 a loop could look best here, so this plan uses γ {gamma}.")
            return lines
        if not world.playable[state]:
            if sweep.values[state]:
                return ["No game goes on from here. It has a value since the rules list its moves."]
            return ["The game is over here, so its value stays 0."]
        return [
            backup_line(
                world, mode.gamma, sweep.before, state, action, action == sweep.policy[state]
            )
            for action in range(world.actions)
        ]


def _what_happened(sweep: Sweep) -> str:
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
