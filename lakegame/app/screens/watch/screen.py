"""Watch, on the screen."""

import math

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.screens.phrases import chips, ending, game_figures, pace_label
from lakegame.app.screens.table_screen import TableScreen
from lakegame.app.screens.watch.state import PLAYERS, Watching
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Lines, Text
from lakegame.base.numerals import counted, fitted, mean, percent
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, joined, key, muted, strong
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.moves import move_made


class WatchScreen(TableScreen[Watching]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tally, self._players, self._status = Lines("tally"), Lines("players"), Lines("status")

    def compose_own_panels(self) -> ComposeResult:
        yield self.q_panel
        yield self._tally

    def compose_lower(self) -> ComposeResult:
        yield self._players
        yield self.explanation
        yield self._status

    def applies(self, panel: Widget) -> bool:
        mode = self.mode
        is_empty: dict[Widget, bool] = {
            self.q_panel: not mode.has_learned,
            self._tally: mode.untrained,
        }
        hidden = is_empty.get(panel) or (panel is self._players and self.page)
        return not hidden and super().applies(panel)

    def show_state(self) -> None:
        mode, episode, values = self.mode, self.mode.episode, self.mode.values
        scene = Scene(mode.world, values, episode.focus, episode.state, episode.trail())
        if mode.has_learned and not self.page:
            scene.named = [episode.focus]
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
        lines: list[Line] = [[strong(f"{counted(tally.games, 'game'):13}"), muted("seen    exact")]]
        for name, total, field in (
            ("wins", tally.wins, "win_rate"),
            ("return", tally.total_return, "mean_return"),
            ("steps", tally.steps, "mean_steps"),
            ("penalties", tally.penalties, "mean_penalties"),
        ):
            written = percent if field == "win_rate" else _in_a_column
            seen = written(total / tally.games) if tally.games else "–"
            exact = written(getattr(expected, field)) if expected else "…"
            lines.append([muted(f" {name:9}"), f"{seen:>7}", muted(f"{exact:>9}")])
        return lines

    def own_story(self) -> Text:
        mode, episode = self.mode, self.mode.episode
        if mode.untrained:
            return [[strong("This agent is untrained: it has not tried a single move yet.")]]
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

    def own_advice(self) -> Text:
        if not self.mode.untrained:
            return []
        return [["To see it learn, press ", key("3"), ". ", key("c"), " shows another player."]]

    def _introduction(self) -> str:
        source = self.mode.workspace.source
        found = f"that it found in {counted(source.episodes, 'episode')}"
        if not source.steps:
            found = "in the given table"
        return {
            "learned": f"This player takes the best action {found}.",
            "optimal": "The optimal player was worked out from the rules, with no learning.",
            "random": "The random player ignores the values, and rolls a die.",
        }[self.mode.player]


def _in_a_column(value: float) -> str:
    return fitted(value, 6, 0) if 100 <= abs(value) < math.inf else mean(value)
