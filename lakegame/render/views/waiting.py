"""Watch or Train, until the engine has loaded."""

from collections.abc import Sequence

from lakegame.game.visit import Waiting
from lakegame.render.canvas import Canvas
from lakegame.render.panel import paint_values
from lakegame.render.scene import Scene
from lakegame.render.text import Line, key, muted, strong
from lakegame.render.views.view import View


class WaitingView(View[Waiting]):
    def make_scene(self) -> Scene:
        return Scene.at_start(self.world)

    def side(self, canvas: Canvas) -> None:
        paint_values(canvas, 0, self.world, self.scene.values, self.scene.focus)

    def story(self) -> Sequence[Line | str]:
        return [
            [strong("Starting the learning engine…")],
            [muted("The very first launch compiles it, which takes a few seconds.")],
            [muted("Keys that you press now are kept. "), key("1"), muted(" plays meanwhile.")],
        ]
