"""Race, on the screen."""

from textual.app import ComposeResult
from textual.containers import Container

from lakegame.app.looks import styles_beside
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.race.state import ROUNDS, Race
from lakegame.app.session import Session
from lakegame.app.widgets.board import Board
from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.widgets.move_pad import MovePad
from lakegame.base.numerals import counted, plain
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, joined, key, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.moves import move_made
from lakegame.worlds.episode import Episode

ROOM_FOR_NAMES = 72
ROUND_RESULTS = {1: tint("good", "you"), 0: muted("draw"), -1: tint("source", "rival")}


class RaceScreen(GameScreen[Race]):
    DEFAULT_CSS = styles_beside(__file__)
    HAS_SIDE = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lanes = [(Lines(), self.board), (Lines(), Board())]
        self._pad = MovePad()

    def compose_board(self) -> ComposeResult:
        for label, board in self._lanes:
            yield Container(label, board, classes="lane")

    def compose_lower(self) -> ComposeResult:
        yield self._pad
        yield self.explanation

    def show_state(self) -> None:
        race, values = self.mode, Values.blank(self.mode.world)
        is_narrow = self.app.size.width < ROOM_FOR_NAMES
        rival = race.rival.capitalize() if is_narrow else f"The {race.rival} player"
        players = (
            ("player", "You", race.yours),
            ("source", rival, race.theirs),
        )
        for side, (colour, name, episode) in enumerate(players):
            label, board = self._lanes[side]
            scene = Scene(race.world, values, episode.focus, episode.state, episode.trail())
            board.show_art(scene, race.motions[side], rival=side == 1)
            ending = "" if not episode.over else " won" if episode.won else " lost"
            label.show([[badge(colour, f" {name} "), f" step {episode.steps}", strong(ending)]])
        # Both boards get the same size, even in an odd width.
        self.query(".lane").set_styles(width=self.app.size.width // 2)
        self._pad.show_actions(race.world.kind, live=not race.yours.over)

    def heading(self) -> Line:
        results = [ROUND_RESULTS[result] for result in self.mode.results]
        results += [muted("–")] * (ROUNDS - len(results))
        return [strong("Race"), muted("   rounds: "), *joined([each] for each in results)]

    def story(self) -> Text:
        race = self.mode
        if race.round_over:
            return self._result()
        if race.yours.last is None:
            return [
                [strong(self._introduction())],
                self._rules(),
            ]
        lines = [move_made(race.world, race.yours.last, "You", "you")]
        if race.theirs.last and not race.theirs.over:
            lines.append(move_made(race.world, race.theirs.last, "It", "it"))
        return lines

    def _rules(self) -> str:
        world = self.mode.world
        steps_pay = world.model.reward[world.model.goes_on > 0].any()
        by_points = steps_pay or world.kind.measure != "win_rate"
        better = "one with more points" if by_points else "quicker"
        slips = " Moves can slip." if world.rules.slippery else ""
        return f"If you both win, the {better} takes the round.{slips}"

    def _introduction(self) -> str:
        race = self.mode
        if race.rival != "learning" or not race.player:
            return "It moves when you move, and gets the same luck."
        if not race.player.epsilon:
            return "It has finished its practice, and no longer guesses."
        guesses = f"{race.player.epsilon:.0%} of its moves are"
        if race.results:
            return f"It has practised. Now only {guesses} guesses."
        return f"It is still learning: {guesses} guesses. It moves when you do."

    def _result(self) -> Text:
        race = self.mode
        verdicts = {
            1: badge("good", " YOUR ROUND "),
            0: badge("muted", " DRAWN ROUND "),
            -1: badge("source", " ITS ROUND "),
        }
        last_round: Line = [verdicts[race.results[-1]], f" {_why(race.yours, race.theirs)}"]
        if not race.race_over:
            return [last_round, [key("enter"), " starts the next round."]]
        won, lost = race.results.count(1), race.results.count(-1)
        outcome = f"The race is drawn, {won} to {lost}."
        if won != lost:
            winner = "You win" if won > lost else f"The {race.rival} player wins"
            outcome = f"{winner} the race, {max(won, lost)} to {min(won, lost)}."
        return [last_round, [strong(outcome), " ", key("enter"), " races again."]]


def _why(yours: Episode, theirs: Episode) -> str:
    if not (yours.won or theirs.won):
        return "Neither of you won."
    if not (yours.won and theirs.won):
        return f"You {_fate(yours)}, and it {_fate(theirs)}."
    if yours.total_return != theirs.total_return:
        mine, its = plain(yours.total_return), plain(theirs.total_return)
        return f"Both won. You got {mine} points, and it got {its}."
    return f"Both won. You took {counted(yours.steps, 'step')}, and it took {theirs.steps}."


def _fate(episode: Episode) -> str:
    if episode.last and episode.last.terminated:
        return episode.world.event(episode.last) or "came to an end"
    return "ran out of time"
