"""Play."""

from collections.abc import Sequence

from lakegame.game.playing import Playing
from lakegame.paint.canvas import Canvas
from lakegame.paint.panel import paint_values
from lakegame.paint.scene import Scene
from lakegame.paint.text import Line, key, muted, strong
from lakegame.paint.views import words
from lakegame.paint.views.table_view import TableView


class PlayView(TableView[Playing]):
    def make_scene(self) -> Scene:
        episode = self.mode.episode
        return Scene(self.world, self.desk.values, episode.focus, episode.state, episode.trail())

    def own_side(self, canvas: Canvas) -> None:
        episode, tally, scene = self.mode.episode, self.mode.tally, self.scene
        last = episode.last
        chosen = last.action if last and last.state == scene.focus else None
        y = paint_values(canvas, 0, self.world, scene.values, scene.focus, chosen)
        if not scene.values.tried.any():
            canvas.write(1, y, [muted("Untrained: "), key("3"), muted(" teaches it")])
        canvas.write(0, y + 2, [strong("Your game")])
        rows = [*words.game_figures(episode), ("games won", f"{tally.wins} of {tally.games}")]
        for row, (name, value) in enumerate(rows, y + 3):
            canvas.write(1, row, [muted(f"{name:11}"), value])

    def own_story(self) -> Sequence[Line | str]:
        episode = self.mode.episode
        if episode.last is None:
            return [[strong(self.world.layout.aim)], words.slipping(self.world)]
        lines = [words.move_made(self.world, episode.last, "You", "you")]
        if episode.over:
            lines.append(words.ending(episode, "YOU"))
            lines.append(
                [
                    "Press ",
                    key("enter"),
                    " to play again, or ",
                    key("3"),
                    " to see an agent learn it.",
                ]
            )
        elif episode.last.slipped:
            lines.append([muted(words.slipping(self.world))])
        return lines

    def own_status(self, canvas: Canvas) -> None:
        canvas.write(0, 0, words.board_key(self.world))
