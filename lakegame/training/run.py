"""One agent learning in one world."""

from collections.abc import Callable
from copy import copy
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from lakegame.catalog import WorldLike, make_world
from lakegame.errors import InputError, choice, number, whole_number
from lakegame.training.arrays import (
    ORDER,
    TRAIL_LENGTH,
    Curve,
    Logbook,
    Memory,
    Terrain,
    plan_of,
)
from lakegame.training.defaults import settings_for
from lakegame.training.history import STEER, Checkpoints, History, Intervention
from lakegame.training.patience import Patience
from lakegame.training.settings import Options, settings_with, split_options
from lakegame.training.step import Step
from lakegame.worlds.model import Floats
from lakegame.worlds.table import trainable

NEVER = 2**62
MOST_COUNTED = NEVER // 2
LONGEST_CHUNK = 2**21  # Ctrl+C is noticed between chunks.
LONGEST_EPISODE = 200_000_000
ADJUSTABLE = ("alpha", "gamma", "epsilon")
EVENTS = ("reward", "value", "policy")


class Run:
    """A pure function of world, settings and interventions, however the steps are chunked."""

    def __init__(
        self, world: WorldLike = "lake", table: ArrayLike | None = None, **options: Unpack[Options]
    ) -> None:
        """`table` is a Q-table to carry on from."""
        from lakegame.training import kernel

        world_options, learning_options = split_options(options)
        self.world = make_world(world, **world_options)
        self.first_settings = self.settings = settings_for(self.world, learning_options)
        q = np.full((self.world.states, self.world.actions), self.settings.initial_q)
        if table is not None:
            q = trainable(self.world, table)

        self._terrain = Terrain.of(self.world)
        self._plan = plan_of(self.world, self.settings)
        self._loop = kernel.loop_for(self.settings.algorithm, self.world.actions)
        self.memory = Memory.starting_from(q, self.settings.algorithm)
        kernel.begin(self._terrain, self._plan, self.memory)
        logbook = Logbook.starting_from(q, self.settings.episodes)
        self.history = History(Checkpoints([self.memory.copy()]), logbook)

    def __repr__(self) -> str:
        return f"<Run on {self.world.name}: {self.episodes:,} episodes, {self.steps:,} steps>"

    # Where it stands

    @property
    def q(self) -> Floats:
        """A copy of the table: states by actions, in Gymnasium's order of both."""
        return self.memory.q.copy()

    @property
    def steps(self) -> int:
        return self.memory.steps

    @property
    def episodes(self) -> int:
        """Those that have ended."""
        return self.memory.episodes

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
    def first_table(self) -> Floats | None:
        """The table that it carried on from, if it did."""
        first = self.history.checkpoints.kept[0]
        return first.q if not first.steps and (first.q != self.settings.initial_q).any() else None

    @property
    def furthest(self) -> Memory:
        return self.history.end or self.memory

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
        from lakegame.training import kernel

        alpha, epsilon = kernel.rates(self._plan, self.episodes)
        return {"alpha": alpha, "gamma": self.settings.gamma, "epsilon": epsilon}

    @property
    def curve(self) -> Curve:
        return self.history.logbook.curve(self.episodes)

    # Going on, and going back

    def advance(
        self, steps: int | None = None, episodes: int | None = None, until: str | int | None = None
    ) -> bool:
        """Go on for so many steps or episodes, whichever ends first; by default, one step.

        `until` stops it sooner: at a `reward`, a change of a `value` or of the `policy`, or on
        reaching a state. The result says whether that happened.
        """
        last_step = last_episode = NEVER
        if episodes is not None:
            last_episode = self.episodes + whole_number("episodes", episodes, 0, MOST_COUNTED)
        if steps is not None or episodes is None:
            last_step = self.steps + whole_number(
                "steps", 1 if steps is None else steps, 0, MOST_COUNTED
            )
        if isinstance(until, str):
            until = choice("until", until, EVENTS)
        elif until is not None:
            until = self.world.kind.read_state(until)
        patience = Patience(self.steps, self.episodes, last_episode)
        while self.steps < last_step and self.episodes < last_episode:
            if last_step == NEVER:
                self._refuse_endless_training(patience)
            if self._take_steps(last_step, last_episode, until):
                return True
        return False

    def finish(self, progress: Callable[[int], None] | None = None) -> None:
        """Train to the planned end, telling `progress` the episode count now and then."""
        patience = Patience(self.steps, self.episodes, self.settings.episodes)
        while not self.finished:
            self._refuse_endless_training(patience)
            self.advance(LONGEST_CHUNK, self.settings.episodes - self.episodes)
            if progress:
                progress(self.episodes)

    def seek(self, step: int) -> None:
        """Stand exactly where the run stood, or will stand, after so many steps."""
        step = whole_number("step", step, 0, MOST_COUNTED)
        self._approach(self.history.latest("steps", step), passed=self.steps > step)
        self._refuse_if(self.steps > step)
        self.advance(steps=step - self.steps)

    def seek_episode(self, episode: int) -> None:
        """Stand on the step that ended an episode."""
        if (episode := whole_number("episode", episode, 0, MOST_COUNTED)) == 0:
            return self.seek(0)
        self._approach(self.history.latest("episodes", episode - 1), self.episodes >= episode)
        self._refuse_if(self.episodes >= episode)
        self.advance(episodes=episode - self.episodes)
        return None

    def resume(self, memory: Memory) -> None:
        """Stand where a kept memory of this run stood."""
        if memory.steps >= self.furthest.steps:
            self.history.end = None
        else:
            self.history.end = self.furthest
        self.memory, self.settings = memory.copy(), self.first_settings
        self._apply(self.history.between(0, self.steps))

    def fork(self) -> "Run":
        """A copy to look ahead with, which leaves this run's own history as it is."""
        fork = copy(self)
        fork.memory, fork.history = self.memory.copy(), self.history.copy()
        return fork

    # Intervening. In the past, either of these makes the run branch.

    def steer(self, action: int) -> None:
        """Take one step with this action, and learn from it as from any other."""
        self._intervene(STEER, whole_number("action", action, 0, self.world.actions - 1))
        self.advance()

    def change(self, name: str, value: float) -> None:
        """Hold alpha, gamma or epsilon at a value from the next step on."""
        name = choice("The setting", name, ADJUSTABLE)
        self._intervene(name, number(name, value, 0, 1))

    def _intervene(self, what: str, value: float) -> None:
        self.history.branch(self.memory)
        log, done = self.history.interventions, Intervention(self.steps, self.episodes, what, value)
        if log and log[-1][:3] == done[:3]:  # A slider on its way needs only its last place kept.
            log.pop()
        log.append(done)
        self._apply([done])

    def _apply(self, interventions: list[Intervention]) -> None:
        changes: Any = {done.what: done.value for done in interventions if done.what != STEER}
        self.settings = settings_with(self.settings, changes)
        self._plan = plan_of(self.world, self.settings)

    def _approach(self, kept: Memory, passed: bool) -> None:
        if passed or kept.steps > self.steps:
            self.resume(kept)

    def _take_steps(self, last_step: int, last_episode: int, until: str | int | None) -> bool:
        """One call of the loop, cut short where there is something else to do."""
        history, now = self.history, self.steps
        while self.episodes >= history.logbook.last_episode:
            history.logbook = history.logbook.thinned()
        logbook, due = history.logbook, history.checkpoints.due
        steer = next((d.value for d in history.between(now, now) if d.what == STEER), -1)
        coming = history.next_after(now)
        stops = (last_step, coming.step if coming else NEVER, due if due > now else NEVER)
        order = (
            min(*stops, now + (LONGEST_CHUNK if steer < 0 else 1)),
            min(last_episode, logbook.last_episode),
            (self.episodes // logbook.stride + 1) * logbook.stride,
            steer,
            until if isinstance(until, int) else -1,
            *(until == event for event in EVENTS),
        )
        met = self._loop(self._terrain, self._plan, self.memory, logbook, np.array([order], ORDER))
        if self.steps == due:
            history.checkpoints.add(self.memory)
        if coming and coming.step == self.steps:
            self._apply(history.between(self.steps, self.steps))
        if history.end and self.steps >= history.end.steps:
            history.end = None
        return met

    def _refuse_if(self, too_early: bool) -> None:
        if too_early:
            raise InputError(
                f"This run cannot go back before step {self.steps:,}: it was recorded by a "
                "release whose dice fall differently."
            )

    def _refuse_endless_training(self, patience: Patience) -> None:
        if not self.world.max_steps:
            patience.check(self.steps, self.episodes)
        if self.memory.clock["episode_steps"][0] > LONGEST_EPISODE:
            raise InputError(
                f"Episode {self.episodes + 1:,} has not ended after {LONGEST_EPISODE:,} steps. "
                "Set a step limit with max-steps, or raise epsilon."
            )
