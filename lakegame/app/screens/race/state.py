"""Race: you against a player, with the same luck."""

from collections.abc import Iterator

from lakegame.app.commands import Command, action_commands, action_towards
from lakegame.app.mode import Mode
from lakegame.app.pace import Pace
from lakegame.app.workspace import Workspace
from lakegame.render.art.motion import Motion
from lakegame.render.text import key
from lakegame.worlds.episode import Episode
from lakegame.worlds.kind import Cell
from lakegame.worlds.model import Ints

ROUNDS = 3
RIVAL_SPEED = 15  # Steps a second, once you have finished.


class Race(Mode):
    """The rival moves when you do. Step n's dice are the same for both."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.world = workspace, workspace.world
        self.rival = "learned" if workspace.values.tried.any() else "optimal"
        self.policy: Ints | None = None
        self.motions = (Motion(), Motion())
        self._pace = Pace((RIVAL_SPEED,), RIVAL_SPEED)
        self._pace.running = True
        self.restart()

    def update(self) -> None:
        if self.rival == "learned":
            self.policy = self.workspace.values.q.argmax(axis=1)
        else:
            solution = self.workspace.exact.solution()
            self.policy = solution.policy if solution else None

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
        yield Command("c", "Change the rival: learned or optimal", self._change_rival, "rival")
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
        self.yours, self.theirs = Episode(self.world, luck), Episode(self.world, luck)
        for motion in self.motions:
            motion.start(None)

    def _rival_step(self) -> None:
        theirs, policy = self.theirs, self.policy
        if not theirs.over and policy is not None:
            self.motions[1].start(theirs.step(int(policy[theirs.state])))
            # With no step limit, a rival in a loop would keep you waiting for ever.
            theirs.over |= theirs.steps >= self.yours.steps + self.world.horizon
        if self.round_over:
            mine, its = (standing(episode) for episode in (self.yours, theirs))
            self.results.append(0 if mine == its else 1 if mine > its else -1)

    def _skip(self) -> None:
        while not self.theirs.over and self.policy is not None:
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
            self.rival = "learned" if self.rival == "optimal" else "optimal"
            self.policy = None
            self.restart()

        prompts = self.workspace.context.prompts
        if self.rival == "optimal" and not self.workspace.values.tried.any():
            prompts.tell(
                ["The agent has learned nothing here yet. Train it first: ", key("3"), "."]
            )
        elif self._under_way:
            prompts.ask("Another rival starts the race over.", Command("y", "start over", change))
        else:
            change()


def standing(episode: Episode) -> tuple[float, ...]:
    """A win beats a loss; then the higher return, and then fewer steps. Two losses draw."""
    return (1, episode.total_return, -episode.steps) if episode.won else (0,)
