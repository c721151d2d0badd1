"""Train."""

from collections.abc import Sequence

from lakegame.figures import counted, headline, roughly
from lakegame.game.sliders import SLIDERS
from lakegame.game.training import Training
from lakegame.learning import curve
from lakegame.paint.canvas import Canvas
from lakegame.paint.chart import AXIS, Marks, paint_chart
from lakegame.paint.panel import paint_values
from lakegame.paint.scene import Scene
from lakegame.paint.sliders import paint_sliders, paint_track
from lakegame.paint.text import Line, Span, key, length, muted, strong, tint, with_note
from lakegame.paint.views.explain import explain
from lakegame.paint.views.view import View, pace_label


class TrainView(View[Training]):
    def __init__(self, mode: Training) -> None:
        super().__init__(mode)
        self.run, self.truth = mode.run, mode.desk.truth
        self.step = None if mode.blurred or mode.just_finished else mode.step
        self.measure = self.world.layout.measure
        self.measured = "wins" if self.measure == "win_rate" else "return"

    def make_scene(self) -> Scene:
        mode, step = self.mode, self.step
        scene = Scene(self.world, mode.desk.values, mode.focus)
        if step:
            move = step.move
            scene.player, scene.trail = move.next_state, self.run.trail
            scene.updated = (move.state, move.action)
            scene.source = None if move.terminated else move.next_state
        elif not mode.blurred:
            scene.player = self.run.state
        return scene

    def side(self, canvas: Canvas) -> None:
        chosen = self.step.move.action if self.step else None
        y = paint_values(canvas, 0, self.world, self.scene.values, self.mode.focus, chosen, True)
        sliders_at = canvas.height - len(self.mode.sliders.values())
        paint_sliders(canvas, sliders_at, self.mode.sliders)
        spacing = int(sliders_at - y >= 8)
        curves = Canvas(canvas.width, sliders_at - y - 2 * spacing)
        self._curves(curves)
        canvas.paste(0, y + spacing, curves)

    def _curves(self, canvas: Canvas) -> None:
        run, truth, width = self.run, self.truth, canvas.width
        random, optimal = truth.random(), truth.optimal(run.settings.gamma)
        now = self._greedy_score()
        both = canvas.height >= 12
        height = (canvas.height - 3) * 3 // 5 if both else canvas.height - 2
        second = height + 1 + both

        horizon = "" if self.world.max_steps else f" in {self.world.horizon} steps"
        title = [strong(f"Greedy {self.measured} "), tint("good", now, bold=True)]
        notes = (f"{horizon} · exact", horizon, horizon.replace(" in ", "/"))
        canvas.write(0, 0, with_note(width, title, *notes))
        lately = curve.lately(run)
        earned = Span("–" if lately is None else headline(self.measure, lately))
        heading = (strong if both else muted)(f"Training {self.measured} ")
        canvas.write(
            0, second, with_note(width, [heading, earned], " lately, exploring", " lately")
        )
        if not (random and optimal):
            canvas.write(AXIS, 1 + height // 2, [muted("working it out…")])
            return
        marks = Marks(self.measure, random.headline(self.world), optimal.headline(self.world))
        scores = curve.greedy_scores(run, width - AXIS, truth.score)
        canvas.paste(0, 1, paint_chart(scores, marks, width, height))
        if both:
            results = curve.training_results(run, width - AXIS)
            chart = paint_chart(results, marks, width, canvas.height - second - 1, "track")
            canvas.paste(0, second + 1, chart)

    def _greedy_score(self) -> str:
        score = self.truth.score(self.run.memory.q.argmax(axis=1))
        return headline(self.measure, score.headline(self.world)) if score else "…"

    def story(self) -> Sequence[Line | str]:
        mode, run = self.mode, self.run
        if held := mode.sliders.held:
            slider = SLIDERS[held]
            about: Line = [strong(slider.symbol), f" is {slider.about}."]
            return [
                about,
                [muted("Once moved, it stays where you put it for the rest of the run.")],
            ]
        if self.step:
            return explain(self.world, self.step)
        if mode.blurred:
            return self._progress()
        if mode.just_finished:
            return self._summary()
        if run.steps:
            return ["A new episode starts here. Steer with the arrows, or let it choose."]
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
        ]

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
        gets = "wins" if self.measure == "win_rate" else "earns"
        return [
            [
                strong(f"Trained for {counted(run.episodes, 'episode')}"),
                f" ({counted(run.steps, 'step')}).",
            ],
            [
                f"Always taking its best action, it {gets} ",
                tint("good", self._greedy_score(), bold=True),
                f". Optimal play {gets} {best}.",
            ],
            ["Press ", key("2"), " to watch it play, or ", key("space"), " to train on."],
        ]

    def status(self, canvas: Canvas) -> None:
        run, step = self.run, self.mode.step
        episode, steps = (step.episode, step.episode_steps) if step else (run.episodes + 1, 0)
        planned = f"{run.settings.episodes:,}"
        place = f"episode {episode:>{len(planned)},} of {planned} · step {steps:<3,} "
        pace = pace_label(self.mode.pace)
        words: Line = [place, " " * (13 - length(pace)), *pace]
        canvas.right(0, words)
        share = run.episodes / curve.span(run)
        paint_track(canvas, 0, 0, canvas.width - length(words) - 2, share, "time")
