"""Play: a person at the keys."""

from collections.abc import Iterator

from lakegame.exact.outlook import outlooks
from lakegame.exact.scoring import Score
from lakegame.exact.solving import USUAL_GAMMA, Solution
from lakegame.game.desk import Desk
from lakegame.game.episode import Episode, Tally
from lakegame.game.judging import Judgement
from lakegame.game.levels import HINTED_STARS
from lakegame.game.mode import Command, action_commands, action_towards
from lakegame.game.motion import Motion
from lakegame.game.table_mode import TableMode


class Playing(TableMode):
    view = "play"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tally = Tally()
        self.motion = Motion()
        self._judgement: Judgement | None = None
        self.restart()

    @property
    def focus(self) -> int:
        return self.episode.focus

    @property
    def truth(self) -> Solution | None:
        return self.desk.truth.solution(USUAL_GAMMA) if self.desk.ready else None

    @property
    def judgement(self) -> Judgement | None:
        """Of the game that has just ended."""
        if self.episode.over and self._judgement is None and (truth := self.truth):
            self._judgement = Judgement(truth, list(self.episode.moves))
        return self._judgement

    @property
    def stars(self) -> int | None:
        most = HINTED_STARS if self.hinted else 3
        return min(self.judgement.stars, most) if self.judgement else None

    @property
    def hint(self) -> list[Score] | None:
        """What lies ahead after each action."""
        if not (self.hinting and (truth := self.truth)):
            return None
        state, limit = self.episode.state, self.world.max_steps
        left = limit - self.episode.steps if limit else None
        return self.desk.truth.ask(("hint", state, left), lambda: outlooks(truth, state, left))

    def own_commands(self) -> Iterator[Command]:
        if self.episode.over:
            yield Command("enter", "Play again", self.restart, "play again")
        else:
            yield from action_commands(self.world, self.act, "move")
            yield Command("h", "Hint: the best move, and each move's chances", self._hint, "hint")
        yield Command(
            "r", "Start this game over", self.restart, "" if self.episode.over else "restart"
        )
        yield self.desk.lens.art_command()

    def act(self, action: int) -> None:
        self.motion.start(self.episode.step(action))
        self.hinting = False
        if self.episode.over:
            self.tally.add(self.episode)

    def restart(self) -> None:
        self.episode = Episode(self.world, self.desk.draw_luck())
        self.motion.start(None)
        self.hinting = self.hinted = self.recorded = False
        self._judgement = None

    def click_cell(self, cell: tuple[int, int]) -> None:
        action = action_towards(self.world, self.episode.state, cell)
        if self.desk.lens.inspecting:
            super().click_cell(cell)
        elif action is not None and not self.episode.over:
            self.act(action)

    @property
    def busy(self) -> bool:
        return self.motion.busy

    def tick(self, seconds: float) -> bool:
        return self.motion.tick(seconds)

    def _hint(self) -> None:
        self.hinting, self.hinted = not self.hinting, True
