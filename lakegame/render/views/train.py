"""Train."""

from collections.abc import Sequence

from lakegame.analysis.doctor.checkup import Finding
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.game.clinic import Clinic
from lakegame.game.session import Session
from lakegame.game.sliders import SLIDERS
from lakegame.game.training import Training
from lakegame.numerals import counted, figure, fitted, headline, measure_verb, roughly
from lakegame.render.canvas import Canvas
from lakegame.render.panel import paint_values
from lakegame.render.scene import Scene
from lakegame.render.sliders import paint_sliders
from lakegame.render.text import Line, Span, key, length, muted, strong, tint, wrap
from lakegame.render.timeline import paint_timeline
from lakegame.render.views.check_up import cause_of
from lakegame.render.views.curves import greedy_score, paint_curves
from lakegame.render.views.explain import explain, mark_step, value_name
from lakegame.render.views.table_view import TableView
from lakegame.render.views.view import pace_label

WHAT_IF = "Each move holds that setting fixed, and trains again from the same seed."


class TrainView(TableView[Training]):
    def __init__(self, mode: Training, session: Session) -> None:
        super().__init__(mode, session)
        self.run, self.truth = mode.run, mode.desk.truth
        self.step = None if mode.blurred or mode.just_finished else mode.step
        self.alarm = session.feature(Clinic).alarm
        self.measure = self.world.kind.measure

    @property
    def title(self) -> str:
        learner = self.run.settings.algorithm
        if learner == "q-learning":
            return super().title
        return f"{self.run.settings.learner.title} · {super().title.removeprefix('Frozen ')}"

    def make_scene(self) -> Scene:
        mode, step = self.mode, self.step
        scene = Scene(self.world, mode.values, mode.focus)
        if self.alarm and self.alarm.states and not (step or mode.blurred):
            return Scene(self.world, scene.values, self.alarm.states[0], flagged=self.alarm.states)
        if step:
            scene.trail, scene.traces = self.run.trail, self.run.traces
            mark_step(scene, step, self.run.settings.learner)
        elif not mode.blurred:
            scene.player = self.run.state
        return scene

    def own_side(self, canvas: Canvas) -> None:
        y = self._paint_values(canvas)
        sliders_at = canvas.height - len(self.mode.sliders.values())
        self._paint_sliders(canvas, sliders_at)
        spacing = int(sliders_at - y >= 8)
        curves = Canvas(canvas.width, sliders_at - y - 2 * spacing)
        self._paint_curves(curves)
        canvas.paste(0, y + spacing, curves)

    def panel(self, canvas: Canvas, name: str) -> None:
        if name == "values":
            self._paint_values(canvas)
            return
        sliders = len(self.mode.sliders.values()) * (name == "sliders")
        curves = Canvas(canvas.width, canvas.height - sliders)
        self._paint_curves(curves)
        canvas.paste(0, 0, curves)
        if sliders:
            self._paint_sliders(canvas, curves.height)

    def _paint_values(self, canvas: Canvas) -> int:
        step, values, state = self.step, self.scene.values, self.scene.focus
        chosen, settings = step.move.action if step else None, self.run.settings
        odds = step.chances if step else self.run.chances(state)
        if len({words.table for words in settings.learner.wordings}) > 1:
            values = values._replace(name="A, B's mean")
        return paint_values(canvas, 0, self.world, values, state, chosen, True, odds)

    def _paint_sliders(self, canvas: Canvas, y: int) -> None:
        settings, planned = self.run.settings, not self.run.finished or self.session.what_if
        moving = settings.moving
        paint_sliders(canvas, y, self.mode.sliders, moving if planned else [])

    def _paint_curves(self, canvas: Canvas) -> None:
        what_if, ghost = self.session.what_if, self.run.earlier_curve
        before = what_if.before if what_if else (self.desk, ghost) if ghost else None
        paint_curves(canvas, self.desk, before)

    def own_headline(self) -> tuple[str, str] | None:
        if self.mode.sliders.held:
            return None
        if self.step and (step := self.step.update) and not self.scene.overlay:
            name = value_name(self.world, step, self.run.settings.learner)
            return f"{name} was {figure(step.old)}, and is", fitted(step.new, 4 + (step.new < 0))
        return f"Greedy {'wins' if self.measure == 'win_rate' else 'return'}", greedy_score(
            self.desk
        )

    def own_story(self) -> Sequence[Line | str]:
        mode, run = self.mode, self.run
        if held := mode.sliders.held:
            slider = SLIDERS[held]
            about: Line = [strong(slider.symbol), f" is {slider.about}."]
            if self.session.what_if:
                return [*self._summary()[1:2], about, [muted(WHAT_IF)]]
            past = "Moving it here, in the past, makes the run branch."
            return [
                about,
                [muted(past if run.steps < run.furthest.steps else "Once moved, it stays put.")],
            ]
        if self.step:
            return explain(self.world, self.step, run.settings.learner)
        if self.alarm:
            return self._warning(self.alarm)
        if mode.blurred:
            return self._progress()
        if mode.just_finished:
            return self._summary()
        if run.steps:
            return ["A new episode starts here. Steer with the arrows, or let it choose."]
        if run.first_table is not None:
            return [["It carries on from the given table. ", key("k"), " checks up on that table."]]
        start = run.settings.initial_q
        belief = "knows nothing: every value is 0"
        if start:
            belief = f"starts with every value at {start:g}, so untried moves look good"
        return [
            [strong(f"The agent {belief}.")],
            "It learns only by trying moves and seeing what they bring.",
            [
                key("n"),
                " takes one step and explains it, ",
                key("space"),
                " runs, ",
                key("f"),
                " trains to the end.",
            ],
            [key("u"), muted(" skips to the first reward. The arrows steer it.")],
        ]

    def _warning(self, finding: Finding) -> Sequence[Line | str]:
        keys: list[Span | str] = [key("k"), muted(" says more.")]
        if finding.remedy:
            keys = [
                key("x"),
                f" fixes it: {finding.fix.split(':')[0].rstrip('.').lower()}. ",
                *keys,
            ]
        return [cause_of(finding), *wrap(finding.evidence, 78)[:2], keys]

    def _progress(self) -> Sequence[Line | str]:
        run, speed = self.run, self.mode.steps_per_second
        rate = f" at {roughly(speed)} steps a second" if speed else ""
        won = f"{counted(run.wins, 'win')} in {counted(run.episodes, 'episode')}"
        return [
            [strong(f"Learning{rate}.")],
            f"{won} and {roughly(run.steps)} steps so far.",
            [key("space"), muted(" pauses, and explains the latest step.")],
        ]

    def _summary(self) -> Sequence[Line | str]:
        run = self.run
        optimal = self.truth.optimal(run.settings.gamma)
        best = headline(self.measure, optimal.headline(self.world)) if optimal else "…"
        gets = measure_verb(self.measure)
        score = self.truth.score(run.q.argmax(axis=1))
        beaten = (
            score and optimal and score.headline(self.world) > optimal.headline(self.world) + 0.005
        )
        rival = f"Optimal play {gets}"
        if beaten or run.settings.gamma < USUAL_GAMMA:
            rival = f"Optimal at γ {run.settings.gamma:g} {gets}"
        return [
            [
                strong(f"Trained for {counted(run.episodes, 'episode')}"),
                f" ({counted(run.steps, 'step')}).",
            ],
            [
                f"Always taking its best action, it {gets} ",
                tint("good", greedy_score(self.desk), bold=True),
                f". {rival} {best}.",
            ],
            ["Press ", key("2"), " to watch it play, or ", key("space"), " to train on."],
            [
                key("i"),
                muted(" asks why,  "),
                key("o"),
                muted(" changes the overlay,  "),
                key("t"),
                muted(" tries what if,  "),
                key("b"),
                muted(" rewinds."),
            ],
        ]

    def own_status(self, canvas: Canvas) -> None:
        run, step = self.run, self.mode.step
        episode, steps = (step.episode, step.episode_steps) if step else (run.episodes + 1, 0)
        planned = f"{run.settings.episodes:,}"
        place = f"episode {episode:,} of {planned} · step {steps:<3,}".rjust(2 * len(planned) + 23)
        pace = pace_label(self.mode.pace)
        words: Line = [place, " " * (12 - length(pace)), *pace]
        canvas.right(0, words)
        paint_timeline(canvas, canvas.width - length(words) - 2, run)
