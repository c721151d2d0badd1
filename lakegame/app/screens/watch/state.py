"""Watch: the learned, the optimal or the random player, game after game."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lakegame.app.commands import Command
from lakegame.app.pace import FLAT_OUT, Pace, work_off
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.screens.train.state import Training
from lakegame.app.workspace import RunWorkspace, Workspace
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Solution
from lakegame.render.art.motion import Motion
from lakegame.render.values import Values
from lakegame.worlds.episode import Episode, Tally
from lakegame.worlds.model import Floats, Ints

PLAYERS = ("learned", "optimal", "random")
SPEEDS = (1, 2, 4, 10, 30, 100, 1000, FLAT_OUT)
REST_BETWEEN_GAMES = 1.2
FASTEST_ANIMATED = 4


class Watching(TableMode):
    TAB = "watch"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._training = workspace.mode(Training) if isinstance(workspace, RunWorkspace) else None
        self._best: Solution | None = None
        self.expected: Score | None = None
        """What the tally will settle at."""
        self.pace = Pace(SPEEDS, 4)
        self.pace.running = True
        self.player = "learned"
        self.motion = Motion()
        self._dice = np.random.default_rng(workspace.draw_luck())
        self._policy: Ints | None = None
        self._tallies = {player: Tally() for player in PLAYERS}
        self._learned = self._greedy_policy()
        self.restart()

    @property
    def tally(self) -> Tally:
        return self._tallies[self.player]

    @property
    def untrained(self) -> bool:
        return self.player == "learned" and not self.workspace.values.tried.any()

    @property
    def values(self) -> Values:
        """The table that the player goes by."""
        if self.player == "optimal" and self._best:
            return Values.true(self._best)
        return Values.blank(self.world) if self.player == "random" else self.workspace.values

    @property
    def focus(self) -> int:
        return self.episode.focus

    @property
    def shows_optimal_play(self) -> bool:
        return self.player == "optimal" or super().shows_optimal_play

    @property
    def own_table(self) -> Floats | None:
        return self._best.q if self.player == "optimal" and self._best else None

    def own_commands(self) -> Iterator[Command]:
        training = self._training if self.player == "learned" else None
        if training and training.workspace.table is None and not training.run.finished:
            hint = "train it now" if self.untrained else "finish training"
            yield Command("f", "Train the agent to the end, at once", training.finish, hint)
        yield Command("c", "Change player: learned, optimal, random", self.next_player, "player")
        if not self.untrained:
            yield from self.pace.commands()
            yield Command("n", "One step", self.step_by_hand, "step")
        yield self.board.art_command()
        yield Command("enter", "Start a new game", self.restart)
        yield Command("r", "Reset the tally", self.reset_tally)
        for player in PLAYERS:
            yield Command(
                f"player:{player}", f"Watch the {player} player", partial(self.choose, player)
            )

    def choose(self, player: str) -> None:
        self.player = player
        self.restart()

    def next_player(self) -> None:
        self.choose(PLAYERS[(PLAYERS.index(self.player) + 1) % len(PLAYERS)])

    def reset_tally(self) -> None:
        self._tallies[self.player] = Tally()
        self.restart()

    def restart(self) -> None:
        self.episode = Episode(self.world, self.workspace.draw_luck())
        self.motion.start(None)
        self.stuck = False
        self._seen: set[int] = set()
        self._checked: set[int] = set()
        self._policy = self._current_policy()
        self._decide()

    def update(self) -> None:
        exact = self.workspace.exact
        if self.player == "optimal":
            self._best = exact.solution(self.workspace.source.settings.gamma)
        super().update()
        self._follow_the_player()
        if self.player == "random":
            self.expected = exact.random()
        else:
            self.expected = None if self._policy is None else exact.score(self._policy)

    def _follow_the_player(self) -> None:
        """Start afresh if training has changed the player, since the tally is of one player."""
        learned = self._greedy_policy()
        if not np.array_equal(learned, self._learned):
            self._learned, self._tallies["learned"] = learned, Tally()
        policy = self._current_policy()
        if policy is not self._policy and not np.array_equal(policy, self._policy):  # type: ignore[arg-type]
            self.reset_tally()

    @property
    def busy(self) -> bool:
        return self._playing or self.motion.busy or bool(self._training and self._training.hurrying)

    @property
    def _playing(self) -> bool:
        return self.pace.running and not self.untrained

    def tick(self, seconds: float) -> bool:
        if self._training and self._training.hurrying:
            return self._training.tick(seconds)
        moved = self.motion.tick(seconds)
        steps = self.pace.due(seconds) if self._playing else 0
        work_off(steps, 1, lambda _: self.step())
        return steps > 0 or moved

    def step_by_hand(self) -> None:
        self.pace.running = False
        self.step()

    def step(self) -> bool:
        """Make the next move, or begin the next game; say whether there was a player to do it."""
        if self.episode.over:
            self.restart()
            return True
        if self.next_action is None:
            return False
        if self.stuck:
            self._sit_out_the_loop()
        else:
            move = self.episode.step(self.next_action)
            too_fast = self.pace.running and self.pace.speed > FASTEST_ANIMATED
            self.motion.start(None if too_fast else move)
            self._decide()
        if self.episode.over:
            self.tally.add(self.episode)
        if self.episode.over or self.stuck:
            self.pace.rest(REST_BETWEEN_GAMES)
        return True

    def _sit_out_the_loop(self) -> None:
        """Play on to the step limit, so that the tally is right; with none, give the game up."""
        assert self._policy is not None
        episode = self.episode
        episode.over = not self.world.max_steps
        for _ in range(min(self.world.max_steps - episode.steps, 1000)):
            episode.step(int(self._policy[episode.state]))

    def _decide(self) -> None:
        state = self.episode.state
        self.next_action: int | None = None
        if self.episode.over:
            return
        if self.player == "random":
            self.next_action = int(self._dice.integers(self.world.actions))
        elif self._policy is not None:
            self.next_action = int(self._policy[state])
            # A loop is named once it has been seen to come round, and only if it has no way out.
            if state in self._seen and state not in self._checked:
                self._checked.add(state)
                self.stuck = self._chain.trapped(state)
            self._seen.add(state)

    @property
    def _chain(self) -> Chain:
        assert self._policy is not None
        return Chain.following(self.world, self._policy)

    def _greedy_policy(self) -> Ints:
        policy: Ints = self.workspace.source.q.argmax(axis=1)
        return policy

    def _current_policy(self) -> Ints | None:
        if self.player == "optimal":
            return self._best.policy if self._best else None
        return self._learned if self.player == "learned" else None
