"""The editor, on the screen."""

from functools import partial

from textual.app import ComposeResult

from lakegame.app.screens.editor.state import BRUSHES, Editor
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.phrases import chips
from lakegame.app.session import Session
from lakegame.app.sliders import SLIDERS
from lakegame.app.widgets.controls import Controls, SliderBar
from lakegame.app.widgets.lines import Lines, Text
from lakegame.base.numerals import mean, measure_plural_verb, measure_verb, percent
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Ceiling
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.text import Line, badge, key, muted, strong, tint
from lakegame.render.values import Values


class EditorScreen(GameScreen[Editor]):
    DEFAULT_CSS = """
    EditorScreen Controls { layout: grid; grid-size: 3; grid-rows: 1; }
    EditorScreen.-narrow Controls { grid-size: 2; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._panel, self._controls = Lines(), Controls()

    def compose_panels(self) -> ComposeResult:
        yield self._panel

    def compose_lower(self) -> ComposeResult:
        yield self._controls
        yield self.explanation

    def show_state(self) -> None:
        editor, world = self.mode, self.mode.world
        state = world.kind.state_at(editor.cursor, 0)
        scene = Scene(world, Values.blank(world), state, selected=state)
        if editor.solution:
            scene.values, scene.route = Values.true(editor.solution), editor.route or ()
            scene.overlay = Overlay("value", editor.solution.values, arrows=True, numbers=False)
        self.show_board(scene, art=False)
        self._panel.show(self._panel_lines())
        self._controls.display = bool(editor.sliders.held)
        self._controls.show_sliders(editor.sliders)

    def _panel_lines(self) -> Text:
        editor, most, score = self.mode, self.mode.ceiling, self.mode.score
        brushes = [(name, f"brush:{tile}") for tile, name in BRUSHES.items()]
        measure = editor.world.kind.measure

        def shown(result: Ceiling | Score | None) -> str:
            if result is None:
                return "…"
            return (
                percent(result.win_rate, 1) if measure == "win_rate" else mean(result.mean_return)
            )

        best = tint("bad" if most and not most.win_rate else "good", shown(most), bold=True)
        verb = measure_verb(measure)
        return [
            [strong("Brush")],
            chips(dict(brushes[:4]), BRUSHES[editor.brush]),
            chips(dict(brushes[4:]), BRUSHES[editor.brush]),
            "",
            [strong(f"The best play {verb}".ljust(20)), best],
            [muted(f" these arrows {measure_plural_verb(measure)}".ljust(20)), shown(score)],
            [muted(" and take about     "), f"{score.mean_steps:.0f} steps" if score else "…"],
            [muted(" step limit         "), f"{editor.world.max_steps}"],
        ]

    def heading(self) -> Line:
        world = self.mode.world
        return [strong(f"Editor · {world.name} · {world.kind.rows}×{world.kind.columns}")]

    def story(self) -> Text:
        editor, most = self.mode, self.mode.ceiling
        if held := editor.sliders.held:
            return [SLIDERS[held].meaning]
        headline: Line = [
            strong("Each cell shows its best move with no step limit, and follows every stroke.")
        ]
        if most and most.win_rate == 0:
            headline = [badge("bad", " NO WAY TO THE GOAL "), " Nobody can win this lake."]
        return [headline]

    def advice(self) -> Text:
        if self.mode.sliders.held:
            return []
        return [
            [
                "Paint on the board, or with the arrows and ",
                key("space"),
                ". ",
                key("+"),
                " and ",
                key("-"),
                " change the size.",
            ],
            [key("1"), " plays it, ", key("3"), " trains on it, ", key("s"), " saves it."],
        ]

    def on_slider_bar_moved(self, event: SliderBar.Moved) -> None:
        self.act(partial(self.mode.sliders.drag, event.name, event.share))
