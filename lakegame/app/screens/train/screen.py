"""Train, on the screen."""

from functools import partial
from itertools import takewhile

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.looks import styles_beside
from lakegame.app.screens.phrases import pace_label
from lakegame.app.screens.timeline_screen import TimelineScreen
from lakegame.app.screens.train import story
from lakegame.app.screens.train.state import Training
from lakegame.app.session import Session
from lakegame.app.widgets.controls import Controls, SliderBar
from lakegame.app.widgets.curve import Curve
from lakegame.app.widgets.lines import Text
from lakegame.numerals import brief_count, figure, fitted, headline, measure_noun
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, length, muted, strong, tint
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.steps import mark_step, value_name

ROOM_FOR_TWO_CURVES = 28
"""Rows of the screen, beyond one for each action."""


class TrainScreen(TimelineScreen[Training]):
    DEFAULT_CSS = styles_beside(__file__)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._earned, self._controls = Curve("earned"), Controls()

    def compose_own_panels(self) -> ComposeResult:
        yield self.q_panel
        yield self.curve
        yield self._earned

    def compose_lower(self) -> ComposeResult:
        yield self._controls
        yield self.explanation
        yield self.timeline

    def applies(self, panel: Widget) -> bool:
        if panel is self._earned:
            width, height = self.app.size
            if width < 72 or height - 2 * self.mode.world.actions < ROOM_FOR_TWO_CURVES:
                return False
        return super().applies(panel)

    def show_state(self) -> None:
        mode, run = self.mode, self.mode.run
        scene = self._make_scene()
        self.show_table(scene, mode.motion)
        self._show_values(scene)
        self._show_curves()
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
        scene = Scene(mode.world, mode.values, mode.focus, named=[mode.focus])
        if step:
            scene.trail, scene.traces, scene.flowed = run.trail, run.traces, mode.motion.flowed
            return mark_step(scene, step, run.settings.learner)
        if mode.finding and mode.finding.states and not mode.blurred:
            scene.focus, scene.flagged = mode.finding.states[0], mode.finding.states
            return scene
        scene.route = list(takewhile(scene.shows, mode.route))
        # In a blur it would only flicker over the values, once there are any to see.
        wandering = not mode.blurred or (not scene.values.q.any() and scene.shows(run.state))
        scene.player = run.state if wandering else mode.focus
        return scene

    def _show_values(self, scene: Scene) -> None:
        run, step, values = self.mode.run, self.mode.explained, scene.values
        if len({words.table for words in run.settings.learner.wordings}) > 1:
            values = values._replace(name="A, B's mean")
        chosen = step.move.action if step else None
        chances = run.chances(scene.focus)
        self.q_panel.show_values(
            StateValues(scene.world, values, scene.focus, chosen, True, chances)
        )

    def _show_curves(self) -> None:
        curves, world = self.mode.curves, self.mode.world
        measure, noun = world.kind.measure, measure_noun(world.kind.measure)
        title = [strong(f"Greedy {noun} "), tint("good", self.mode.greedy_score, bold=True)]
        earlier = curves.greedy and len(curves.greedy.lines) > 1
        before = [tint("player", "  ·· before")] if earlier else []
        notes = (" · exact", "")
        self.curve.show_chart(curves.greedy, *([*title, muted(note), *before] for note in notes))
        earned = "–" if curves.lately is None else headline(measure, curves.lately)
        title = [strong(f"Training {noun} "), tint("accent", earned, bold=True)]
        self._earned.show_chart(curves.training, [*title, muted(" lately, exploring")], title)

    def _timeline_labels(self) -> list[Line]:
        mode, run, step = self.mode, self.mode.run, self.mode.step
        episode, steps = (step.episode, step.episode_steps) if step else (run.episodes + 1, 0)
        planned = run.settings.episodes
        pace = pace_label(mode.pace.running, None if mode.own_pace else mode.pace.speed)
        pace = [" " * (11 - length(pace)), *pace]
        of_all = f" of {planned:,}" if episode <= planned else ""
        full = f"episode {episode:,}{of_all} · step {steps:<3,}"
        brief = f"episode {brief_count(episode):<5}"
        return [[full.rjust(2 * len(f"{planned:,}") + 23), *pace], [brief, *pace]]

    def own_headline(self) -> tuple[str, str] | None:
        mode, step = self.mode, self.mode.explained
        if step and (update := step.update) and mode.board.overlay == "Q-values":
            name = value_name(mode.world, update, mode.run.settings.learner)
            digits = 5 if update.new < 0 else 4
            return f"{name} was {figure(update.old)}, now", fitted(update.new, digits)
        return f"Greedy {measure_noun(mode.world.kind.measure)}", mode.greedy_score

    def own_story(self) -> Text:
        return story.tell(self.mode)

    def on_slider_bar_moved(self, event: SliderBar.Moved) -> None:
        self.act(partial(self.mode.sliders.drag, event.name, event.share))
