"""Watch."""

from collections.abc import Sequence

from lakegame.game.watching import PLAYERS, Watching
from lakegame.numerals import counted, mean, percent
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.panel import paint_values
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, badge, joined, key, muted, strong
from lakegame.render.views import words
from lakegame.render.views.table_view import TableView
from lakegame.render.views.view import pace_label


class WatchView(TableView[Watching]):
    def make_scene(self) -> Scene:
        episode = self.mode.episode
        return Scene(self.world, self.mode.values, episode.focus, episode.state, episode.trail())

    def own_board(self, width: int, height: int) -> Canvas:
        return self.art(width, height, self.mode.motion)

    def own_side(self, canvas: Canvas) -> None:
        mode, scene = self.mode, self.scene
        last = mode.episode.last
        chosen = last.action if last and last.terminated else mode.next_action
        chosen = None if mode.untrained else chosen
        y = paint_values(canvas, 0, self.world, scene.values, scene.focus, chosen) + 1

        chips = [
            badge("accent", f"[{player}]")
            if player == mode.player
            else Span(f" {player} ", Ink("muted"), f"player:{player}")
            for player in PLAYERS
        ]
        canvas.write(0, y, chips)
        y += 1 + (canvas.height - y > 7)

        tally, expected = mode.tally, mode.expected
        canvas.write(0, y, [strong(f"{counted(tally.games, 'game'):12}"), muted("  mean    exact")])
        rows = (
            ("wins", tally.wins, "win_rate"),
            ("return", tally.total_return, "mean_return"),
            ("steps", tally.steps, "mean_steps"),
            ("penalties", tally.penalties, "mean_penalties"),
        )
        for row, (name, total, field) in enumerate(rows, y + 1):
            show = percent if field == "win_rate" else mean
            seen = show(total / tally.games) if tally.games else "–"
            exact = show(getattr(expected, field)) if expected else "…"
            canvas.write(1, row, [muted(f"{name:9}"), f"{seen:>8}", muted(f"{exact:>9}")])

    def own_headline(self) -> tuple[str, str] | None:
        tally, expected = self.mode.tally, self.mode.expected
        if not tally.games:
            return "Its chance to win", percent(expected.win_rate) if expected else "…"
        return f"Won {tally.wins:,} of {counted(tally.games, 'game')}", percent(
            tally.wins / tally.games
        )

    def own_story(self) -> Sequence[Line | str]:
        mode, episode = self.mode, self.mode.episode
        if mode.untrained:
            return [
                [strong("This agent is untrained: it has not tried a single move yet.")],
                [
                    "Press ",
                    key("f"),
                    " to train it at once, or ",
                    key("3"),
                    " to see it learn step by step.",
                ],
                ["Or press ", key("c"), " to watch the optimal or the random player."],
            ]
        lines: list[Line | str] = [[muted(self._introduction())]]
        if mode.pace.blurred:
            return [*lines, "Playing too fast to follow. The tally closes in on the exact figures."]
        if episode.last:
            lines.append(words.move_made(self.world, episode.last, "It", "it"))
        if mode.stuck:
            stuck = " Its best actions lead round and round, never to an end."
            lines.append([badge("bad", " STUCK IN A LOOP "), stuck])
        elif episode.over:
            lines.append(words.ending(episode, "IT"))
        return lines

    def _introduction(self) -> str:
        run = self.mode.desk.run
        trained = counted(run.episodes, "episode")
        if not run.finished:
            trained = f"{run.episodes:,} of {run.settings.episodes:,} episodes"
        if self.mode.player == "learned" and run.first_table is not None and not run.steps:
            return "This player takes the best action in the given table."
        return {
            "learned": f"The learned player takes the best action that it found in {trained}.",
            "optimal": "The optimal player was worked out from the rules, with no learning.",
            "random": "The random player ignores the values, and rolls a die.",
        }[self.mode.player]

    def own_status(self, canvas: Canvas) -> None:
        figures = words.game_figures(self.mode.episode)
        canvas.write(0, 0, joined([muted(f"{name} "), value] for name, value in figures))
        if not self.mode.untrained:
            canvas.right(0, pace_label(self.mode.pace))
