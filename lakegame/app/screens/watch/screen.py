"""Watch, on the screen."""

from textual.app import ComposeResult

from lakegame.app.screens.phrases import chips, ending, game_figures, pace_label
from lakegame.app.screens.table_screen import TableScreen
from lakegame.app.screens.watch.state import PLAYERS, Watching
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Lines, Text
from lakegame.numerals import counted, mean, percent
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, joined, key, muted, strong
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.moves import move_made


class WatchScreen(TableScreen[Watching]):
    TAB = "watch"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tally, self._players, self._status = Lines(), Lines("players"), Lines("status")

    def compose_own_panels(self) -> ComposeResult:
        yield self.q_panel
        yield self._tally

    def compose_lower(self) -> ComposeResult:
        yield self._players
        yield self.explanation
        yield self._status

    def show_state(self) -> None:
        mode, episode, values = self.mode, self.mode.episode, self.mode.values
        scene = Scene(mode.world, values, episode.focus, episode.state, episode.trail())
        self.show_table(scene, mode.motion)
        chosen = (
            episode.last.action if episode.last and episode.last.terminated else mode.next_action
        )
        shown = StateValues(mode.world, values, episode.focus, None if mode.untrained else chosen)
        self.q_panel.show_values(shown)
        self._tally.show(self._tally_lines())
        players = chips({player: f"player:{player}" for player in PLAYERS}, mode.player)
        self._players.show([[strong(" Player "), *players]])
        figures: list[Line] = [[muted(f"{name} "), n] for name, n in game_figures(episode)]
        pace = pace_label(mode.pace.running, mode.pace.speed)
        self._status.show([] if mode.untrained else [joined([pace, *figures])])

    def _tally_lines(self) -> Text:
        tally, expected = self.mode.tally, self.mode.expected
        lines: list[Line] = [[strong(f"{counted(tally.games, 'game'):13}"), muted("mean    exact")]]
        for name, total, field in (
            ("wins", tally.wins, "win_rate"),
            ("return", tally.total_return, "mean_return"),
            ("steps", tally.steps, "mean_steps"),
            ("penalties", tally.penalties, "mean_penalties"),
        ):
            written = percent if field == "win_rate" else mean
            seen = written(total / tally.games) if tally.games else "–"
            exact = written(getattr(expected, field)) if expected else "…"
            lines.append([muted(f" {name:9}"), f"{seen:>7}", muted(f"{exact:>9}")])
        return lines

    def own_headline(self) -> tuple[str, str] | None:
        tally, expected = self.mode.tally, self.mode.expected
        if not tally.games:
            return "Its chance to win", percent(expected.win_rate) if expected else "…"
        caption = f"Won {tally.wins:,} of {counted(tally.games, 'game')}"
        return caption, percent(tally.wins / tally.games)

    def own_story(self) -> Text:
        mode, episode = self.mode, self.mode.episode
        if mode.untrained and mode.workspace.replay:
            return [
                [
                    "Your table is still untrained here. ",
                    key("3"),
                    " and then ",
                    key("f"),
                    " goes to its end.",
                ]
            ]
        if mode.untrained:
            return [
                [strong("This agent is untrained: it has not tried a single move yet.")],
                [key("f"), " trains it at once, and ", key("3"), " shows it learning."],
                [key("c"), " changes to the optimal or the random player."],
            ]
        lines: list[Line | str] = [[muted(self._introduction())]]
        if mode.pace.blurred:
            return [*lines, "Playing too fast to follow. The tally closes in on the exact figures."]
        if episode.last:
            lines.append(move_made(mode.world, episode.last, "It", "it"))
        if mode.stuck:
            stuck = " Its best actions lead round and round, never to an end."
            lines.append([badge("bad", " STUCK IN A LOOP "), stuck])
        elif episode.over:
            lines.append(ending(episode, "IT"))
        return lines

    def _introduction(self) -> str:
        run, replay = self.mode.workspace.run, self.mode.workspace.replay
        if replay and self.mode.player == "learned":
            return (
                "This player takes the best action in your table, as it was at step "
                f"{replay.steps:,}."
            )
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
