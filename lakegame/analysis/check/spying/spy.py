"""Stands in each known environment's `step` and `reset`, and keeps track of runs."""

import time
from functools import wraps
from typing import Any, NoReturn
from weakref import WeakKeyDictionary

import gymnasium
import numpy as np
from gymnasium.envs import toy_text

from lakegame.analysis.check.spying.finding import FoundTable, find_tables
from lakegame.analysis.check.spying.listener import Listener
from lakegame.analysis.check.spying.own_code import OwnCode, stack
from lakegame.analysis.check.spying.recorder import Recorder
from lakegame.base.errors import InputError
from lakegame.worlds.adopt import adopt
from lakegame.worlds.world import OF_GYMNASIUM, World

MOST_RUNS = 200
CHANGES_PER_STEP = 2
"""With the step budget, this bounds the recording."""
FLUSH_SECONDS = 0.1


class StopSpying(Exception):
    """The loop is to go on unwatched."""


class Spy:
    def __init__(self, listener: Listener, own: OwnCode, most_steps: int) -> None:
        self._listener, self._own, self._most_steps = listener, own, most_steps
        self.steps = self._runs = self._earlier_changes = self._next_search = 0
        self._recorder: Recorder | None = None
        self._worlds: WeakKeyDictionary[Any, World] = WeakKeyDictionary()
        self._env: Any = None
        self._state: int | None = None
        """Where the latest step led; None after a reset."""
        self._recording = self._unsettled = self._rebinds = False
        self._flushed = time.monotonic()
        self._originals: dict[Any, tuple[Any, Any]] = {}
        for kind in OF_GYMNASIUM:
            self._hook(getattr(toy_text, kind.env_name))

    @property
    def changes(self) -> int:
        """How many times a value has changed, in all runs."""
        return self._earlier_changes + (self._recorder.change_count if self._recorder else 0)

    def _hook(self, env_class: Any) -> None:
        real_step, real_reset = self._originals[env_class] = env_class.step, env_class.reset

        @wraps(real_step)
        def step(env: Any, a: Any) -> Any:
            action = a  # Callers may use Gymnasium's name for it.
            if not self._originals:  # The loop has kept a reference to this function.
                return real_step(env, action)
            state = int(env.s)
            # A start may also be set by hand, through `env.s`.
            first = state != self._state or env is not self._env
            try:
                self._before_step(env, first)
            except StopSpying:
                return real_step(env, action)
            result = real_step(env, action)
            self.steps += 1
            self._state = after = int(result[0])
            if self._recorder and self._recording:
                self._unsettled = True
                self._recorder.add(state, int(action), result[1], after, result[2], first)
            return result

        @wraps(real_reset)
        def reset(env: Any, *arguments: Any, **options: Any) -> Any:
            self._state = None
            return real_reset(env, *arguments, **options)

        env_class.step, env_class.reset = step, reset

    def _before_step(self, env: Any, first: bool) -> None:
        recorder = self._recorder
        searching = self.steps >= self._next_search and not (recorder and recorder.change_count)
        if first or searching or self._rebinds or (recorder and recorder.tracer):
            self._look_for_table(env, first, searching)
        if self._recorder:
            self._settle(first)
        if not self.steps & 63 or self.steps >= self._most_steps:
            self._keep_in_touch()

    def _settle(self, ended: bool, thorough: bool = False) -> None:
        if self._recorder and (self._unsettled or thorough):
            self._recorder.settle(ended, thorough)
            self._unsettled = False

    def _keep_in_touch(self) -> None:
        if self._listener.told_to_stop:
            self.cut("it was stopped")
        if self.steps >= self._most_steps:
            self.cut(f"it reached the budget of {self._most_steps:,} steps")
        if self.changes > CHANGES_PER_STEP * max(self._most_steps, 1_000_000):
            self.cut(f"it had changed {self.changes:,} values, which fills the recording")
        if self._recorder and time.monotonic() - self._flushed > FLUSH_SECONDS:
            self._recorder.flush()
            self._flushed = time.monotonic()

    def _look_for_table(self, env: Any, first: bool, searching: bool) -> None:
        recorder, frames = self._recorder, self._own.frames()
        self._env, world = env, self._world_of(env)
        same_world = recorder is not None and (
            world is recorder.world or _alike(world, recorder.world)
        )
        if recorder and same_world and not searching:
            self._recording = True
            if all(each.is_still_there(frames) for each in recorder.found):
                if first and recorder.change_count and _was_wiped(recorder.found[0]):
                    self._begin_run(
                        world,
                        find_tables(self._own, frames, world.states, world.actions),
                        wiped=True,
                    )
                return
        if searching:
            self._next_search = self.steps + 1 + self.steps // 4
        found = find_tables(self._own, frames, world.states, world.actions)
        self._recording = same_world
        if recorder and same_world and found and _carries_on(recorder, found, first):
            self._rebinds |= not first and found[0].holder is not recorder.found[0].holder
            for old, new in zip(recorder.found, found, strict=True):
                old.table.q = new.table.q
            recorder.follow(
                [
                    new._replace(table=old.table)
                    for old, new in zip(recorder.found, found, strict=True)
                ]
            )
        elif found:
            self._begin_run(world, found, wiped=False)

    def _begin_run(self, world: World, found: list[FoundTable], wiped: bool) -> None:
        if not found:
            return
        if self._runs == MOST_RUNS:
            self.cut(f"it had begun {MOST_RUNS} runs")
        if self._recorder:
            if wiped:
                self._recorder.follow([])  # Wiping the table is no part of the run before.
            self._settle(ended=True, thorough=True)
            self._recorder.flush()
            self._earlier_changes += self._recorder.change_count
        self._runs += 1
        self._recorder, self._recording = Recorder(self._listener, self._own, world, found), True

    def _world_of(self, env: Any) -> World:
        """Its step limit is that of the wrappers that this step really came through."""
        if env not in self._worlds:
            callers = (
                frame.f_locals.get("self") for frame in stack() if frame.f_code.co_name == "step"
            )
            limits = [
                each._max_episode_steps  # noqa: SLF001 - It has no public name.
                for each in callers
                if isinstance(each, gymnasium.wrappers.TimeLimit)
            ]
            try:
                self._worlds[env] = adopt(
                    gymnasium.wrappers.TimeLimit(env, min(limits)) if limits else env
                )
            except InputError as problem:
                self.refuse(str(problem))
        return self._worlds[env]

    def finish(self) -> None:
        """Report what is left, and put the environments back as they were."""
        if not self._originals:
            return
        while self._originals:
            env_class, methods = self._originals.popitem()
            env_class.step, env_class.reset = methods
        if self._recorder:
            self._settle(ended=True, thorough=True)
            self._recorder.flush()
        self._listener.send("count", self.steps)

    def cut(self, why: str) -> NoReturn:
        self.finish()
        self._listener.send("cut", why)
        self._listener.stop()

    def refuse(self, why: str) -> NoReturn:
        self.finish()
        self._listener.send("refusal", why)
        self._listener.stop()


def _alike(world: World, other: World) -> bool:
    return world.rules == other.rules and not (world.edited or other.edited)


def _carries_on(recorder: Recorder, found: list[FoundTable], first: bool) -> bool:
    """Whether these are the run's own tables, or copies that have taken their place."""
    if len(found) != len(recorder.found):
        return False
    for old, new in zip(recorder.found, found, strict=True):
        if new.holder is not old.holder:
            differences = np.count_nonzero(old.table.values != new.table.values)
            blank = first and recorder.change_count and np.ptp(new.table.values) == 0
            if differences > 1 or blank or new.table.is_array != old.table.is_array:
                return False
    return True


def _was_wiped(found: FoundTable) -> bool:
    """As `Q[:] = 0` or `Q.clear()` does between two runs."""
    table = found.table
    if isinstance(table.q, dict):
        return len(table.q) <= 1 and len(table.strays()) > 2
    if not table.is_array or table.q.item(0, 0) != table.q.item(1, 1):
        return False
    return not np.count_nonzero(table.q != table.q.item(0, 0)) and len(table.strays()) > 2
