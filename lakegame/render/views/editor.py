"""The editor."""

from collections.abc import Sequence

from lakegame.game.arcade.editor import BRUSHES, Editor
from lakegame.game.sliders import SLIDERS
from lakegame.game.values import Values
from lakegame.numerals import percent
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.scene import Overlay, Scene
from lakegame.render.sliders import paint_sliders
from lakegame.render.text import Line, Span, badge, key, muted, strong, tint
from lakegame.render.views.view import View


class EditorView(View[Editor]):
    @property
    def title(self) -> str:
        return f"Editor · {self.world.kind.rows}×{self.world.kind.columns}"

    def make_scene(self) -> Scene:
        world, solution = self.world, self.mode.solution
        state = world.kind.state_at(self.mode.cursor, 0)
        if solution is None:
            return Scene(world, Values.blank(world), state, selected=state)
        policy = Overlay("value", solution.values, arrows=True)
        return Scene(world, Values.true(solution), state, selected=state, overlay=policy)

    def side(self, canvas: Canvas) -> None:
        editor = self.mode
        canvas.write(0, 1, [strong("Brush")])
        chips = [
            badge("accent", f"[{name}]")
            if tile == editor.brush
            else Span(f" {name} ", Ink("muted"), f"brush:{tile}")
            for tile, name in BRUSHES.items()
        ]
        canvas.write(0, 2, chips)

        most, optimal = (
            editor.ceiling,
            editor.solution and editor.truth.score(editor.solution.policy),
        )
        canvas.write(
            0,
            4,
            [
                strong("Best possible wins "),
                tint(
                    "good" if most and most.win_rate else "bad",
                    percent(most.win_rate, 1) if most else "…",
                    True,
                ),
            ],
        )
        if optimal:
            canvas.write(1, 5, [muted("these arrows win  "), percent(optimal.win_rate, 1)])
            canvas.write(1, 6, [muted("and take about    "), f"{optimal.mean_steps:.0f} steps"])
        canvas.write(1, 7, [muted("step limit        "), f"{self.world.max_steps}"])
        canvas.write(0, 9, [strong("Slip and rewards")])
        paint_sliders(canvas, 10, editor.sliders, [], words=True)

    def story(self) -> Sequence[Line | str]:
        editor, most = self.mode, self.mode.ceiling
        if held := editor.sliders.held:
            return [[strong(SLIDERS[held].about.capitalize() + ".")]]
        headline: Line = [strong("The arrows are optimal play, solved again after every stroke.")]
        if most and most.win_rate == 0:
            headline = [badge("bad", " NO WAY TO THE GOAL "), " Nobody can win this lake."]
        return [
            headline,
            [key("space"), " or the mouse paints, and wipes. Shift with the arrows resizes."],
            [key("1"), " plays it, ", key("3"), " trains on it, ", key("s"), " saves it."],
        ]
