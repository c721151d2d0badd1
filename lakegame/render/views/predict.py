"""Predict."""

from collections.abc import Sequence

from lakegame.classroom.predict import Predict
from lakegame.learners.learner import Learner
from lakegame.numerals import figure, plain
from lakegame.render.big import paint_big
from lakegame.render.canvas import Canvas
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, badge, muted, strong, tint
from lakegame.render.views.explain import explain, mark_step, value_name
from lakegame.render.views.view import View


class PredictView(View[Predict]):
    @property
    def title(self) -> str:
        return "Predict the update"

    @property
    def _learner(self) -> Learner:
        return self.mode.desk.run.settings.learner

    def make_scene(self) -> Scene:
        mode = self.mode
        scene = Scene(self.world, mode.desk.values, mode.step.move.state, trail=mode.trail)
        return mark_step(scene, mode.step, self._learner)

    def side(self, canvas: Canvas) -> None:
        mode, step = self.mode, self.mode.step
        name = value_name(self.world, mode.update, self._learner)
        future = "none" if step.move.terminated else figure(mode.update.future)
        given = (
            (f"{name} now", tint("updated", figure(mode.update.old), bold=True)),
            ("reward", Span(plain(step.move.reward))),
            ("next value", tint("source", future, bold=True)),
            ("α and γ", Span(f"{plain(step.alpha, 3)} and {plain(step.gamma)}")),
        )
        for y, (label, number) in enumerate(given):
            canvas.write(0, y, [muted(f"{label:14}"), number])
        if canvas.height >= 10:
            canvas.write(
                0,
                5,
                [strong(f"The new {name} is" if mode.revealed else f"What is the new {name}?")],
            )
            shown = (
                figure(mode.update.new) if mode.revealed else mode.typed.replace(",", ".") or "?"
            )
            canvas.paste(
                0,
                7,
                paint_big(
                    shown,
                    "updated",
                    canvas.width,
                    canvas.height - 7,
                    self.session.preferences.ascii,
                ),
            )

    def story(self) -> Sequence[Line | str]:
        return explain(self.world, self.mode.step, self._learner, hidden=not self.mode.revealed)

    def status(self, canvas: Canvas) -> None:
        mode = self.mode
        if not mode.revealed:
            canvas.write(
                0, 0, [strong("Type your answer: "), badge("track", f" {mode.typed}_".ljust(10))]
            )
        elif mode.typed:
            verdict = badge("good", " RIGHT ") if mode.correct else badge("bad", " NOT QUITE ")
            canvas.write(0, 0, [verdict, f" You said {mode.typed}."])
        if mode.asked:
            canvas.right(0, [muted(f"{mode.right} of {mode.asked} right")])
