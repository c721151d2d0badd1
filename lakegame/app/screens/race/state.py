"""Race: you against a player, with the same luck."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lakegame.app.commands import Command, action_commands, action_towards
from lakegame.app.mode import Mode
from lakegame.app.pace import Pace
from lakegame.app.workspace import Workspace
from lakegame.render.art.motion import Motion
from lakegame.training.run import Run
from lakegame.training.warming import warm_up
from lakegame.worlds.episode import Episode
from lakegame.worlds.kind import Cell
from lakegame.worlds.model import Ints
from lakegame.worlds.world import World

PRACTISED = (0.3, 0.65, 1.0)
"""For each round: the share of its training that the learning rival has had."""
ROUNDS = len(PRACTISED)
MOST_PRACTICE_STEPS = 50_000_000
RIVAL_SPEED = 15  # Steps a second, once you have finished.


class Player(NamedTuple):
    policy: Ints
    epsilon: float = 0.0


def learning_rival(world: World) -> list[Player]:
    """One agent as it stands before each round. It explores less as it learns."""
    warm_up(actions=world.actions)
    run, stages = Run(world, epsilon=(1, 0), decay_over=1), []
    run.keep_no_checkpoints()
    for share in PRACTISED:
        run.advance(MOST_PRACTICE_STEPS, round(share * run.settings.episodes) - run.episodes)
        stages.append(Player(run.q.argmax(axis=1), run.rates["epsilon"]))
    return stages


class Race(Mode):
    """The rival moves when you do. Step n's dice are the same for both."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.world = workspace, workspace.world
        self.rival = "learning"
        self._players: list[Player] | None = None
        """One for each round."""
        self.motions = (Motion(), Motion())
        self._pace = Pace((RIVAL_SPEED,), RIVAL_SPEED)
        self._pace.running = True
        self.restart()

    def update(self) -> None:
        exact = self.workspace.exact
        if self.rival == "learning":
            self._players = exact.ask_about("rival", lambda: self.world, learning_rival)
        elif self.rival == "learned":
            self._players = [Player(self.workspace.values.q.argmax(axis=1))] * ROUNDS
        else:
            solution = exact.solution()
            self._players = [Player(solution.policy)] * ROUNDS if solution else None

    @property
    def player(self) -> Player | None:
        """The rival, in the round that is being played or comes next."""
        return self._players[len(self.results) % ROUNDS] if self._players else None

    def click_cell(self, cell: Cell) -> None:
        action = action_towards(self.world, self.yours.state, cell)
        if action is not None and not self.yours.over:
            self.act(action)

    @property
    def round_over(self) -> bool:
        return self.yours.over and self.theirs.over

    @property
    def race_over(self) -> bool:
        return len(self.results) == ROUNDS

    @property
    def shows_optimal_play(self) -> bool:
        return self.rival == "optimal" and self.theirs.steps > 0

    def commands(self) -> Iterator[Command]:
        if self.race_over:
            yield Command("enter", "Race again", self.restart, "race again")
        elif self.round_over:
            yield Command("enter", "Next round", self._begin_round, "next round")
        elif self.yours.over:
            yield Command("enter", "Skip to the end of the round", self._skip, "skip")
        else:
            yield from action_commands(self.world, self.act, "move")
        yield Command(
            "c", "Change the rival: learning, optimal or learned", self._change_rival, "rival"
        )
        yield Command("r", "Start the race over", self._start_over, "restart")

    def restart(self) -> None:
        self.results: list[int] = []
        """For each round: 1 if you took it, −1 if the rival did, 0 for a draw."""
        self._begin_round()

    def act(self, action: int) -> None:
        self.motions[0].start(self.yours.step(action))
        self._rival_step()

    @property
    def busy(self) -> bool:
        return self._rival_behind or any(motion.busy for motion in self.motions)

    def tick(self, seconds: float) -> bool:
        for motion in self.motions:
            motion.tick(seconds)
        for _ in range(int(self._pace.due(seconds))):
            if self._rival_behind:
                self._rival_step()
        return True

    @property
    def _rival_behind(self) -> bool:
        return not self.theirs.over and (self.yours.over or self.theirs.steps < self.yours.steps)

    def _begin_round(self) -> None:
        luck = self.workspace.draw_luck()
        self._guesses = np.random.default_rng(self.workspace.draw_luck())
        self.yours, self.theirs = Episode(self.world, luck), Episode(self.world, luck)
        for motion in self.motions:
            motion.start(None)

    def _rival_step(self) -> None:
        theirs, player = self.theirs, self.player
        if not theirs.over and player:
            action = player.policy[theirs.state]
            if self._guesses.random() < player.epsilon:
                action = self._guesses.integers(self.world.actions)
            self.motions[1].start(theirs.step(int(action)))
            # With no step limit, a rival in a loop would keep you waiting for ever.
            theirs.over |= theirs.steps >= self.yours.steps + self.world.horizon
        if self.round_over:
            mine, its = (standing(episode) for episode in (self.yours, theirs))
            self.results.append(0 if mine == its else 1 if mine > its else -1)

    def _skip(self) -> None:
        while not self.theirs.over and self.player:
            self._rival_step()

    @property
    def _under_way(self) -> bool:
        return bool(self.results or self.yours.steps) and not self.race_over

    def _start_over(self) -> None:
        if self._under_way:
            agree = Command("y", "start over", self.restart)
            self.workspace.context.prompts.ask("Throw away this race so far?", agree)
        else:
            self.restart()

    def _change_rival(self) -> None:
        def change() -> None:
            is_trained = self.workspace.values.tried.any()
            after = {"learning": "optimal", "optimal": "learned" if is_trained else "learning"}
            self.rival, self._players = after.get(self.rival, "learning"), None
            self.restart()

        if self._under_way:
            agree = Command("y", "start over", change)
            self.workspace.context.prompts.ask("Another rival starts the race over.", agree)
        else:
            change()


def standing(episode: Episode) -> tuple[float, ...]:
    """A win beats a loss; then the higher return, and then fewer steps. Two losses draw."""
    return (1, episode.total_return, -episode.steps) if episode.won else (0,)
