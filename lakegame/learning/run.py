"""One agent learning in one world."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from lakegame.catalog import WorldLike, make_world
from lakegame.errors import InputError, choice, number, whole_number
from lakegame.learning.arrays import (
    ORDER,
    TRAIL_LENGTH,
    Logbook,
    Memory,
    Records,
    Terrain,
    plan_of,
)
from lakegame.learning.defaults import settings_for
from lakegame.learning.history import Checkpoints, Intervention
from lakegame.learning.settings import LearningOptions, with_options
from lakegame.learning.step import Step
from lakegame.worlds.model import Floats
from lakegame.worlds.options import WorldOptions

NEVER = 2**62
LONGEST_CHUNK = 2**21  # Ctrl+C is noticed between chunks.
LONGEST_EPISODE = 200_000_000
ADJUSTABLE = ("alpha", "gamma", "epsilon")


class Options(WorldOptions, LearningOptions):
    """Every keyword that a run takes."""


def split_options(options: Options) -> tuple[WorldOptions, LearningOptions]:
    learning: Any = dict(options)
    world: Any = {
        name: learning.pop(name) for name in WorldOptions.__annotations__ & options.keys()
    }
    return world, learning


class Run:
    """A pure function of world, settings and interventions, however the steps are chunked."""

    def __init__(self, world: WorldLike = "lake", **options: Unpack[Options]) -> None:
        from lakegame.learning import kernel

        world_options, learning_options = split_options(options)
        self.world = make_world(world, **world_options)
        self.first_settings = self.settings = settings_for(self.world, learning_options)
        self.interventions: list[Intervention] = []

        self._terrain = Terrain.of(self.world)
        self._plan = plan_of(self.world, self.settings)
        self._loop = kernel.loop_for(self.world.actions)
        q = np.full((self.world.states, self.world.actions), self.settings.initial_q)
        self.memory = Memory.starting_from(q)
        kernel.begin(self._terrain, self._plan, self.memory)
        self._logbook = Logbook.starting_from(q, self.settings.episodes)
        self._checkpoints = Checkpoints(self.memory)

    def __repr__(self) -> str:
        return f"<Run on {self.world.name}: {self.episodes:,} episodes, {self.steps:,} steps>"

    @property
    def q(self) -> Floats:
        """A copy of the table: states by actions, in Gymnasium's order of both."""
        return self.memory.q.copy()

    @property
    def steps(self) -> int:
        return int(self.memory.clock["steps"][0])

    @property
    def episodes(self) -> int:
        """Those that have ended."""
        return int(self.memory.clock["episodes"][0])

    @property
    def wins(self) -> int:
        return int(self.memory.clock["wins"][0])

    @property
    def state(self) -> int:
        """Where the next step starts."""
        return int(self.memory.clock["state"][0])

    @property
    def finished(self) -> bool:
        return self.episodes >= self.settings.episodes

    @property
    def last_step(self) -> Step | None:
        return Step.read(self.world, self.memory.last) if self.steps else None

    @property
    def trail(self) -> list[int]:
        """The last states of the latest step's episode, up to where that step led."""
        if (step := self.last_step) is None:
            return [self.state]
        recent = np.arange(1 - min(step.episode_steps, TRAIL_LENGTH), 1) + self.steps
        return [*self.memory.trail[recent % TRAIL_LENGTH].tolist(), step.move.next_state]

    @property
    def rates(self) -> dict[str, float]:
        """The alpha, gamma and epsilon that the next step will use."""
        from lakegame.learning import kernel

        alpha, epsilon = kernel.rates(self._plan, self.episodes)
        return {"alpha": alpha, "gamma": self.settings.gamma, "epsilon": epsilon}

    @property
    def curve(self) -> tuple[Records, NDArray[np.uint8]]:
        """Running totals, and the greedy policy, at evenly spaced episodes so far."""
        count = self.episodes // self._logbook.stride + 1
        return self._logbook.points[:count], self._logbook.policies[:count]

    def advance(self, steps: int | None = None, episodes: int | None = None) -> None:
        """Go on for so many steps or episodes, whichever ends first; by default, one step."""
        last_step = last_episode = NEVER
        if episodes is not None:
            last_episode = self.episodes + whole_number("episodes", episodes, 0, NEVER // 2)
        if steps is not None or episodes is None:
            last_step = self.steps + whole_number(
                "steps", 1 if steps is None else steps, 0, NEVER // 2
            )
        while self.steps < last_step and self.episodes < last_episode:
            if last_step == NEVER:
                self._refuse_endless_episode()
            self._take_steps(last_step, last_episode)

    def finish(self, progress: Callable[[int], None] | None = None) -> None:
        """Train to the planned end, telling `progress` the episode count now and then."""
        while not self.finished:
            self._refuse_endless_episode()
            self.advance(LONGEST_CHUNK, self.settings.episodes - self.episodes)
            if progress:
                progress(self.episodes)

    def steer(self, action: int) -> None:
        """Take one step with this action, and learn from it as from any other."""
        action = whole_number("action", action, 0, self.world.actions - 1)
        self.interventions.append(Intervention(self.steps, "steer", action))
        self._take_steps(self.steps + 1, NEVER, action)

    def change(self, name: str, value: float) -> None:
        """Hold alpha, gamma or epsilon at a value from the next step on."""
        name = choice("The setting", name, ADJUSTABLE)
        value = number(name, value, 0, 1)
        option: Any = {name: value}
        self.settings = with_options(self.settings, option)
        self._plan = plan_of(self.world, self.settings)
        if self.interventions and self.interventions[-1][:2] == (self.steps, name):
            self.interventions.pop()
        self.interventions.append(Intervention(self.steps, name, value))

    def _take_steps(self, last_step: int, last_episode: int, steer: int = -1) -> None:
        """One call of the loop, cut short where there is book-keeping to do."""
        if self.episodes >= self._logbook.last_episode:
            self._logbook = self._logbook.thinned()
        stride = self._logbook.stride
        self.memory.clock["next_point"] = (self.episodes // stride + 1) * stride
        last_step = min(last_step, self._checkpoints.due, self.steps + LONGEST_CHUNK)
        order = np.array([(last_step, min(last_episode, self._logbook.last_episode), steer)], ORDER)
        self._loop(self._terrain, self._plan, self.memory, self._logbook, order)
        if self.steps == self._checkpoints.due:
            self._checkpoints.add(self.memory)

    def _refuse_endless_episode(self) -> None:
        if self.memory.clock["episode_steps"][0] > LONGEST_EPISODE:
            raise InputError(
                f"Episode {self.episodes + 1:,} has not ended after {LONGEST_EPISODE:,} steps. "
                "Set a step limit with max-steps, or raise epsilon."
            )
