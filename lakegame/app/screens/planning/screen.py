"""Planning, on the screen."""

from functools import partial
from itertools import takewhile

import numpy as np
from textual.app import ComposeResult

from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.phrases import chips
from lakegame.app.screens.planning.scene import action_values, state_values
from lakegame.app.screens.planning.state import POLICIES, Planning
from lakegame.app.session import Session
from lakegame.app.sliders import SLIDERS
from lakegame.app.widgets.controls import Controls, SliderBar
from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.widgets.q_panel import QPanel
from lakegame.base.numerals import counted, figure, headline, measure_verb, plain
from lakegame.exact.planning import LONGEST_EVALUATION, POLICY_EVALUATION, VALUE_ITERATION, Sweep
from lakegame.render.text import Line, key, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.backups import backup_line, worked_note


class PlanningScreen(GameScreen[Planning]):
    DEFAULT_CSS = """
    PlanningScreen {
        &.-narrow Controls { layout: grid; grid-size: 2; grid-rows: 1; }
        &.-narrow #status { height: auto; text-wrap: wrap; }
        &.-brief #lower, &.-brief #explanation { height: auto; }
    }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._q_panel, self._sweep, self._status = QPanel(), Lines(), Lines("status")
        self._controls = Controls()

    def compose_panels(self) -> ComposeResult:
        yield self._q_panel
        yield self._sweep

    def compose_lower(self) -> ComposeResult:
        yield self._controls
        yield self.explanation
        yield self._status

    @property
    def _shows_sums(self) -> bool:
        """A page that shows a finished plan is about its policy."""
        return not (self.page and self.mode.sweep.kind == "solved") or "side" in self.page.shows

    def show_state(self) -> None:
        mode, world, sweep, state = self.mode, self.mode.world, self.mode.sweep, self.mode.selected
        q = mode.own_table
        if mode.view == "q-values":
            scene = action_values(world, q, state)
        else:
            policy = sweep.policy if mode.view == "policy" else None
            scene = state_values(world, sweep.values, state, policy)
        scene.route = list(takewhile(scene.shows, mode.route or ()))
        if not self._shows_sums:
            scene.named = [state]
        self.show_board(scene)
        chances = sweep.policy[state]
        chosen = int(chances.argmax()) if chances.max() == 1 and world.playable[state] else None
        backed_up = Values(q, np.ones(q.shape, bool), "Backup", 1e-9, None)
        self._q_panel.show_values(StateValues(world, backed_up, state, chosen))
        self._sweep.show(self._sweep_lines())
        self._controls.display = bool(mode.sliders.held)
        self._controls.show_sliders(mode.sliders)
        self._status.show([self._status_line()])
        self.set_class(not self._shows_sums, "-brief")

    def _status_line(self) -> Line:
        """This stays in view beside a lesson's page."""
        mode, sweep = self.mode, self.mode.sweep
        waiting = mode.solving or mode.unconfirmed
        count = "Solved" if sweep.kind == "solved" else f"Sweep {sweep.number:,}"
        gamma = "" if mode.gamma == mode.asked_gamma else f" at γ {plain(mode.gamma)}"
        happened = "Working it out…" if waiting else self._what_happened(sweep)
        return [strong(f"{count}{gamma}. "), happened]

    def _sweep_lines(self) -> Text:
        mode, sweep, state = self.mode, self.mode.sweep, self.mode.selected
        now = tint("updated", figure(sweep.values[state]), bold=True)
        lines: list[Line | str] = [[f"V({state}) was {figure(sweep.before[state])}, is ", now]]
        if sweep.kind == "solved":
            lines = [[f"V({state}) is ", now]]
        if mode.method is not VALUE_ITERATION:
            lines.append(chips({name: f"policy:{name}" for name in POLICIES}, mode.policy_name))
        measure = mode.world.kind.measure
        score = headline(measure, mode.score.headline(mode.world)) if mode.score else "…"
        action = int(sweep.policy[state].argmax())
        note = worked_note(mode.world, mode.gamma, sweep.before, state, action)
        return [
            *lines,
            [muted(f"Its policy {measure_verb(measure)} "), tint("good", score, bold=True)],
            note if sweep.kind != "start" else [],
        ]

    def _what_happened(self, sweep: Sweep) -> str:
        turned = counted(sweep.changed, "arrow")
        if self.mode.method is POLICY_EVALUATION and sweep.done:
            if sweep.cut_short:
                return "Some games never end, so their values fall for ever."
            return "These values are what the policy is worth."
        if sweep.done and sweep.cut_short:
            return "The changes became tiny; the optimum was solved exactly."
        if sweep.done:
            return "Nothing changes any more: this is the optimum."
        if sweep.cut_short:
            return f"Still not settled after {LONGEST_EVALUATION} sweeps; {turned} turned."
        change = f"Largest change {plain(sweep.change, 2)}."
        return {
            "start": "Every value starts at 0.",
            "backup": f"Each cell took its best move. {change}",
            "evaluation": f"Each cell took its moves' mean. {change}",
            "improvement": f"The values had settled, so {turned} turned to a better action.",
        }[sweep.kind]

    def heading(self) -> Line:
        return [strong(self.mode.method.name)._replace(key="c")]

    def story(self) -> Text:
        mode, world, sweep, state = self.mode, self.mode.world, self.mode.sweep, self.mode.selected
        if held := mode.sliders.held:
            return [SLIDERS[held].meaning]
        if not self._shows_sums:
            return []
        if sweep.kind == "start":
            return self._introduction()
        if not world.playable[state]:
            if sweep.values[state]:
                return ["No game goes on from here. It has a value since the rules list its moves."]
            return ["There is no move to make here, so its value stays 0."]
        return [
            backup_line(world, mode.gamma, sweep.before, state, action, bool(chance))
            for action, chance in enumerate(sweep.policy[state])
        ]

    def _introduction(self) -> Text:
        mode = self.mode
        lines: list[Line | str] = [
            [strong("A planner is given the rules, so it never has to play.")],
            ["In one sweep (", key("n"), "), every cell looks one move ahead to the values there."],
        ]
        if mode.method is not VALUE_ITERATION:
            lines.append(
                [key("a"), " picks the policy. ", key("enter"), " turns one cell's arrow."]
            )
        if mode.gamma != mode.asked_gamma:
            lines.append(f"At γ 1 values may never settle here, so this plan uses γ {mode.gamma}.")
        return lines

    def on_slider_bar_moved(self, event: SliderBar.Moved) -> None:
        self.act(partial(self.mode.sliders.drag, event.name, event.share))
