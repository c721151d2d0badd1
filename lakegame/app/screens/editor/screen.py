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
from lakegame.numerals import percent
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.text import Line, badge, key, muted, strong, tint
from lakegame.render.values import Values


class EditorScreen(GameScreen[Editor]):
    DEFAULT_CSS = """
    EditorScreen.-narrow Controls, EditorScreen.-slim Controls {
        layout: grid; grid-size: 2; grid-rows: 1;
    }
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
        self.scene = scene = Scene(world, Values.blank(world), state, selected=state)
        if editor.solution:
            scene.values = Values.true(editor.solution)
            scene.overlay = Overlay("value", editor.solution.values, arrows=True)
        self.board.show_cells(scene)
        self._panel.show(self._panel_lines())
        self._controls.show_sliders(editor.sliders)

    def _panel_lines(self) -> Text:
        editor, most, score = self.mode, self.mode.ceiling, self.mode.score
        brushes = {name: f"brush:{tile}" for tile, name in BRUSHES.items()}
        best = percent(most.win_rate, 1) if most else "…"
        return [
            [strong("Brush")],
            chips(brushes, BRUSHES[editor.brush]),
            "",
            [
                strong("Best possible wins "),
                tint("bad" if most and not most.win_rate else "good", best, True),
            ],
            [muted(" these arrows win  "), percent(score.win_rate, 1) if score else "…"],
            [muted(" and take about    "), f"{score.mean_steps:.0f} steps" if score else "…"],
            [muted(" step limit        "), f"{editor.world.max_steps}"],
        ]

    def heading(self) -> Line:
        world = self.mode.world
        return [strong(f"Editor · {world.name} · {world.kind.rows}×{world.kind.columns}")]

    def story(self) -> Text:
        editor, most = self.mode, self.mode.ceiling
        if held := editor.sliders.held:
            return [[strong(SLIDERS[held].about.capitalize() + ".")]]
        headline: Line = [strong("The arrows are optimal play, solved again after every stroke.")]
        if most and most.win_rate == 0:
            headline = [badge("bad", " NO WAY TO THE GOAL "), " Nobody can win this lake."]
        return [
            headline,
            [key("space"), " or the mouse paints, and wipes. Shift with the arrows resizes."],
            [key("n"), " starts a new lake, and ", key("o"), " takes the one that is open."],
            [key("1"), " plays it, ", key("3"), " trains on it, ", key("s"), " saves it."],
        ]

    def on_slider_bar_moved(self, event: SliderBar.Moved) -> None:
        self.act(partial(self.mode.sliders.drag, event.name, event.share))
