"""Train, on the screen."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.board_options import USUAL
from lakegame.app.looks import styles_beside
from lakegame.app.screens.phrases import pace_label
from lakegame.app.screens.timeline_screen import TimelineScreen
from lakegame.app.screens.train import story
from lakegame.app.screens.train.state import Training
from lakegame.app.session import Session
from lakegame.app.widgets.controls import Controls, SliderBar
from lakegame.app.widgets.curve import CurveChart
from lakegame.app.widgets.lines import Text
from lakegame.base.numerals import brief_count, headline, measure_noun, measure_verb
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, length, muted, strong, tint
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.steps import mark_step

ROOM_FOR_CURVE = 42
"""Rows, when the board, the Q panel and the curve stand above each other."""


class TrainScreen(TimelineScreen[Training]):
    DEFAULT_CSS = styles_beside(__file__)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._large_curve, self._controls = CurveChart("large"), Controls()

    def compose_board(self) -> ComposeResult:
        yield from super().compose_board()
        yield self._large_curve

    def compose_own_panels(self) -> ComposeResult:
        yield self.q_panel
        yield self.curve

    def compose_lower(self) -> ComposeResult:
        yield self._controls
        yield self.explanation
        yield self.timeline

    def applies(self, panel: Widget) -> bool:
        if panel is self.curve and (self._large_curve.display or not self._has_a_curve):
            return False
        if panel is self.curve and self.has_class("-narrow") and self.size.height < ROOM_FOR_CURVE:
            return False
        if panel is self._controls and not (self.mode.sliders.held or self._asks_for("sliders")):
            return False
        return (panel is not self.timeline or self._wants_timeline) and super().applies(panel)

    def _asks_for(self, *parts: str) -> bool:
        return bool(self.page and self.page.shows.intersection(parts))

    def wants_board(self) -> bool:
        """A page about a curve shows that in the board's place."""
        options = self.mode.board
        asked_for_cells = options.inspecting or options.as_table or options.overlay != USUAL
        return asked_for_cells or not self._asks_for("curve", "training")

    @property
    def _has_a_curve(self) -> bool:
        run = self.mode.run
        return run.episodes >= run.curve_stride or run.earlier_curve is not None

    @property
    def _wants_timeline(self) -> bool:
        mode = self.mode
        if mode.pace.running or not mode.own_pace:
            return True
        return bool(
            self.page.shows & {"timeline", "side"} if self.page else mode.run.furthest.episodes
        )

    def has_news(self) -> bool:
        mode = self.mode
        wanted = self._asks_for("timeline", "sliders", "side")
        in_use = mode.busy or mode.sliders.held or mode.board.inspecting or mode.what_if
        return bool(wanted or in_use or mode.explained or mode.finding or mode.run.earlier_curve)

    def chances(self, state: int) -> Sequence[float]:
        return self.mode.run.chances(state)

    def show_state(self) -> None:
        mode, run, options = self.mode, self.mode.run, self.mode.board
        scene = self._make_scene()
        if options.overlay != USUAL:  # The player would hide a cell of what was asked for.
            scene.player = None
        self.show_table(scene, mode.motion)
        self._show_values(scene)
        self._large_curve.display = large = not self.wants_board()
        self._show_curve(self._large_curve if large else self.curve)
        planned = not run.finished or mode.what_if
        self._controls.show_sliders(mode.sliders, run.settings.moving if planned else ())
        self.timeline.show_run(run, *self._timeline_labels())

    def heading(self) -> Line:
        settings, title = self.mode.run.settings, self.world_title
        if settings.algorithm != "q-learning":
            title = f"{settings.learner.title} · {title.removeprefix('Frozen ')}"
        what_if: Line = [badge("updated", " WHAT IF ", "t"), " "] if self.mode.what_if else []
        return [*what_if, strong(title)._replace(key="w")]

    def _make_scene(self) -> Scene:
        mode, run, step = self.mode, self.mode.run, self.mode.explained
        scene = Scene(mode.world, mode.values, mode.focus)
        if step:
            scene.trail, scene.traces, scene.flowed = run.trail, run.traces, mode.motion.flowed
            return mark_step(scene, step, run.settings.learner)
        if mode.finding and mode.finding.states and not mode.blurred:
            scene.focus, scene.flagged = mode.finding.states[0], mode.finding.states
            scene.named = scene.flagged
            return scene
        if not self.page:
            scene.named = [mode.focus]
        # At high speed the player would only flicker over the values.
        wandering = not mode.blurred or (not scene.known.any() and scene.shows(run.state))
        scene.player = run.state if wandering else mode.focus
        return scene

    def _show_values(self, scene: Scene) -> None:
        run, step, values = self.mode.run, self.mode.explained, scene.values
        if len({words.table for words in run.settings.learner.wordings}) > 1:
            values = values._replace(name="Mean of A and B")
        chosen = step.move.action if step else None
        self.q_panel.show_values(StateValues(scene.world, values, scene.focus, chosen, True))

    def _show_curve(self, widget: CurveChart) -> None:
        mode, curves, measure = self.mode, self.mode.curves, self.mode.world.kind.measure
        if mode.shows_training_curve:
            earned = "–" if curves.lately is None else headline(measure, curves.lately)
            chart, number = curves.training, tint("accent", earned, bold=True)
            title = f"Lately in training: {measure_noun(measure)} "
        elif curves.error is not None:
            chart, number = curves.errors, tint("good", headline("error", curves.error), bold=True)
            title = "Its values are off by "
        else:
            chart, number = curves.greedy, tint("good", mode.greedy_score, bold=True)
            title = f"Its best play {measure_verb(measure)} "
        line = [strong(title)._replace(key="g"), number]
        before = [tint("player", "  •• before")] if chart and len(chart.lines) > 1 else []
        widget.show_chart(chart, [*line, *before], [strong("Now "), number, *before])

    def _timeline_labels(self) -> list[Line]:
        mode, run, step = self.mode, self.mode.run, self.mode.run.last_step
        episode, planned = step.episode if step else 1, run.settings.episodes
        pace: Line = []
        if mode.pace.running or not mode.own_pace:
            pace = pace_label(mode.pace.running, None if mode.own_pace else mode.pace.speed)
        pace = [" " * (11 - length(pace)), *pace]
        full = f"episode {episode:,}" + (f" of {planned:,}" if episode <= planned else "")
        brief = f"episode {brief_count(episode):<5}"
        return [
            [*pace, muted(full.rjust(2 * len(f"{planned:,}") + 14))],
            [*pace, muted(f" {brief}")],
        ]

    def own_story(self) -> Text:
        return story.tell(self.mode)

    def own_advice(self) -> Text:
        return story.advise(self.mode)

    def on_slider_bar_moved(self, event: SliderBar.Moved) -> None:
        self.act(partial(self.mode.sliders.drag, event.name, event.share))
