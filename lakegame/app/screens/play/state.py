"""Play: a person at the keys."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lakegame.app.commands import Command, action_commands, action_towards
from lakegame.app.levels import HINTED_STARS
from lakegame.app.screens.review.judging import Judgement
from lakegame.app.screens.review.state import Review
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.workspace import Workspace
from lakegame.exact.outlook import outlooks
from lakegame.exact.scoring import Means, Score
from lakegame.exact.solving import Solution
from lakegame.render.art.motion import Motion
from lakegame.worlds.episode import Episode, Tally
from lakegame.worlds.kind import Cell

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator


class Playing(TableMode):
    TAB = "play"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tally = Tally()
        self.motion = Motion()
        self.best_play: Solution | None = None
        self.par: Score | None = None
        self.judgement: Judgement | None = None
        """Of the game that has just ended."""
        self.hint: list[Means] | None = None
        """What lies ahead after each action."""
        self.greeting = ""
        self.restart()

    @property
    def focus(self) -> int:
        return self.episode.focus

    def update(self) -> None:
        if not self.workspace.ready:
            return
        super().update()
        exact, episode = self.workspace.exact, self.episode
        if self.workspace.level:
            self.par = exact.optimal()
        if not (episode.over or self.hinting) or not (truth := exact.solution()):
            return
        self.best_play = truth
        if episode.over:
            self.judgement = self.judgement or Judgement(truth, list(episode.moves))
        else:
            state, limit = episode.state, self.world.max_steps
            left = limit - episode.steps if limit else None
            self.hint = exact.ask(("hint", state, left), lambda: outlooks(truth, state, left))

    @property
    def stars(self) -> int | None:
        if not (self.judgement and self.episode.won):
            return None
        return min(self.judgement.stars, HINTED_STARS if self.hinted else 3)

    def links(self, go: "Navigator") -> Iterator[Command]:
        def watch_it_learn() -> None:
            go.switch("train")
            go.learning_in(self.workspace).show_from_the_start()

        yield from super().links(go)
        if self.judgement:
            if self.workspace.level and self.stars:
                yield Command("n", "Next level", go.menus.next_level, "next level")
            yield Command("space", "Watch an agent learn this", watch_it_learn, "watch it learn")
            review = partial(go.push, Review(self.judgement))
            yield Command("g", "Go over the game, move by move", review, "review")

    def own_commands(self) -> Iterator[Command]:
        if self.episode.over:
            yield Command("enter", "Play again", self.restart, "play again")
        else:
            yield from action_commands(self.world, self.act, "move")
            yield Command("h", "Hint: the best move, and each move's chances", self._hint, "hint")
        hint = "restart" if self.episode.last and not self.episode.over else ""
        yield Command("r", "Start this game over", self.restart, hint)
        yield self.board.art_command()

    def act(self, action: int) -> None:
        self.motion.start(self.episode.step(action))
        self.hinting, self.hint = False, None
        if self.episode.over:
            self.tally.add(self.episode)

    def restart(self) -> None:
        self.episode = Episode(self.world, self.workspace.draw_luck())
        self.motion.start(None)
        self.hinting = self.hinted = False
        self.judgement = self.hint = None

    def click_cell(self, cell: Cell) -> None:
        action = action_towards(self.world, self.episode.state, cell)
        if self.board.inspecting:
            super().click_cell(cell)
        elif action is not None and not self.episode.over:
            self.act(action)

    @property
    def busy(self) -> bool:
        return self.motion.busy

    def tick(self, seconds: float) -> bool:
        return self.motion.tick(seconds)

    def count_a_hint(self) -> None:
        self.hinted |= not self.episode.over

    def _hint(self) -> None:
        self.hinting, self.hinted, self.hint = not self.hinting, True, None
