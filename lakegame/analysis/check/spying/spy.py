"""Hooks each environment's `step` and `reset`, and tells one run from the next."""

import builtins
import copy
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import getattr_static, isfunction
from itertools import zip_longest
from types import FrameType
from typing import Any, NoReturn

import gymnasium
from gymnasium.envs import toy_text

from lakegame.analysis.check.recording import CallSite, CodeLine
from lakegame.analysis.check.spying.finding import FoundTable, find_tables, is_same_table, was_wiped
from lakegame.analysis.check.spying.hooks import Hooks
from lakegame.analysis.check.spying.listener import Listener
from lakegame.analysis.check.spying.own_code import OwnCode, place_of, step_limit
from lakegame.analysis.check.spying.own_worlds import (
    OwnWorld,
    is_outcome,
    is_reset_pair,
    is_same_world,
)
from lakegame.analysis.check.spying.recorder import Recorder
from lakegame.base.errors import InputError
from lakegame.worlds.adopt import adopt
from lakegame.worlds.table_env import TableEnv
from lakegame.worlds.world import OF_GYMNASIUM, World

KNOWN = tuple(getattr(toy_text, kind.env_name) for kind in OF_GYMNASIUM)
MOST_RUNS = 200
CHANGES_PER_STEP = 2
"""With the step budget, this bounds the recording."""
FLUSH_SECONDS = 0.1
ODD_STEP = "'s step does not take one action and give the next state, the reward and done."
MOST_KEPT = 100
"""Environments, since a script may make a new one for each episode."""


class StopSpying(Exception):
    """The loop is to go on unwatched."""


class Spy:
    def __init__(self, listener: Listener, own: OwnCode, most_steps: int) -> None:
        self._listener, self._own, self._most_steps = listener, own, most_steps
        self.steps = self._runs = self._earlier_changes = self._next_search = 0
        self._recorder: Recorder | None = None
        self._own_worlds: dict[type, OwnWorld] = {}
        self._env: Any = None
        self._worlds: dict[int, tuple[Any, World | OwnWorld]] = {}
        """By the id of an environment, which is kept so that no other gets that id."""
        self._states: dict[int, int] = {}
        """Where each environment's latest step led, until it is reset."""
        self._starts: dict[int, Any] = {}
        """The state that each environment last gave, by its id."""
        self._reset: CodeLine | None = None
        self._seeded: tuple[object, CodeLine | None] | None = None
        self._seeds: dict[tuple[CodeLine, ...], object] = {}
        """Each loop that has been seen, with the seed of its latest episode."""
        self._recording = self._unsettled = self._rebinds = False
        self._over = self._inside = self._refused = False
        self._thread, self._flushed = threading.current_thread(), time.monotonic()
        self.hooks = Hooks()
        for env_class in KNOWN:
            self._hook(env_class, self._known_step)
        self.follow_class(toy_text.BlackjackEnv)
        self.follow_class(TableEnv)
        self.hooks.add(builtins, "__build_class__", self._build_class)

    @property
    def changes(self) -> int:
        """How many times a value has changed, in all runs."""
        return self._earlier_changes + (self._recorder.change_count if self._recorder else 0)

    # Hooks

    def follow_class(self, env_class: Any) -> None:
        """Any class with a `step` and a `reset` may turn out to be a world."""
        methods = (getattr_static(env_class, name, None) for name in ("step", "reset"))
        steps_as_known = any(getattr(env_class, "step", None) is known.step for known in KNOWN)
        if (
            env_class not in self._own_worlds
            and not steps_as_known
            and all(map(isfunction, methods))
            and not self.hooks.removed
        ):
            self._own_worlds[env_class] = OwnWorld(env_class.__name__)
            self._hook(env_class, self._own_step)

    def _build_class(self, real: Any, body: Any, /, *more: Any, **options: Any) -> Any:
        made = real(body, *more, **options)
        if isinstance(made, type) and self._own.holds(body.__code__.co_filename):
            self.follow_class(made)
        return made

    def _hook(self, env_class: Any, step: Callable[..., Any]) -> None:
        self.hooks.add(env_class, "step", step)
        self.hooks.add(env_class, "reset", self._on_reset)

    def _on_reset(self, real: Callable[..., Any], env: Any, /, *more: Any, **options: Any) -> Any:
        self._states.pop(id(env), None)
        if isinstance(env, KNOWN) or id(env) in self._worlds:  # An agent may have a reset too.
            self._reset = self._own.line()
            if options.get("seed") is not None:
                self._seeded = options["seed"], self._reset
        result = real(env, *more, **options)
        self._starts[id(env)] = result[0] if is_reset_pair(result) else result
        return result

    def _known_step(self, real: Callable[..., Any], env: Any, a: Any) -> Any:
        """Callers may use Gymnasium's name for the action."""
        state = int(env.s)  # A start may also be set by hand, through this.
        result = real(env, a)
        try:
            world = self._world_of(env, self._known_world)
            self._record(env, world, state, int(a), result[1], int(result[0]), result[2])
        except StopSpying:
            pass
        return result

    def _own_step(self, real: Callable[..., Any], env: Any, /, *more: Any, **options: Any) -> Any:
        given = [*more, *options.values()]
        if self._inside or not given:
            return real(env, *more, **options)
        if id(env) in self._worlds and self._recorder and self._recorder.tracer:
            sys.settrace(None)  # The world's own lines are no part of the learning.
        steps, self._inside = self.steps, len(given) == 1
        try:
            result = real(env, *more, **options)
        finally:
            self._inside = False
        if self.steps > steps:  # It is wrapped around an environment that is known.
            return result
        with suppress(StopSpying):
            if len(given) == 1 and is_outcome(result):
                self._record_own(env, given[0], result)
            elif isinstance(result, tuple) and not self._refused:
                self._refused = True
                self._listener.send("unknown", f"{type(env).__name__}{ODD_STEP}")
        return result

    def _record_own(self, env: Any, action: Any, result: Any) -> None:
        world = self._world_of(env, self._own_world)
        before: Any = self._starts.get(id(env))
        self._starts[id(env)], over = result[0], bool(result[2])
        if isinstance(world, World):
            self._record(env, world, int(before), int(action), result[1], int(result[0]), over)
            return
        try:
            state, move = world.number_state(before), world.number_action(action)
            known, after = len(world.states), world.number_state(result[0])
        except InputError as problem:
            self.refuse(str(problem))
        if not over:
            world.in_play.update((state, after))
        elif len(result) < 5 and after < known and after in world.in_play:
            over = False  # Its `done` stands for a time-out too.
        self._record(env, world, state, move, result[1], after, over)

    def _world_of(self, env: Any, make: Callable[[Any, int], World | OwnWorld]) -> World | OwnWorld:
        if id(env) not in self._worlds:
            if len(self._worlds) == MOST_KEPT:
                self._worlds.clear()
                self._states.clear()
            self._worlds[id(env)] = env, make(env, step_limit())
        return self._worlds[id(env)][1]

    def _known_world(self, env: Any, limit: int) -> World:
        known = next(each for each in KNOWN if isinstance(env, each))
        if type(env).step is not known.step:  # What a subclass adds to a step is not followed.
            env = copy.copy(env)
            env.__class__ = known
        try:
            return adopt(gymnasium.wrappers.TimeLimit(env, limit) if limit else env)
        except InputError as problem:
            self.refuse(str(problem))

    def _own_world(self, env: Any, limit: int) -> World | OwnWorld:
        if isinstance(env, gymnasium.Env) and hasattr(env, "P"):
            try:
                self._inside = True  # A copy of it is tried out.
                return adopt(gymnasium.wrappers.TimeLimit(env, limit) if limit else env)
            except InputError as problem:
                self._listener.send("note", f"Its P was not used. {problem}")
            finally:
                self._inside = False
        return self._own_worlds.setdefault(type(env), OwnWorld(type(env).__name__))

    # Recording

    def _record(
        self,
        env: Any,
        world: World | OwnWorld,
        state: int,
        action: int,
        reward: float,
        after: int,
        over: bool,
    ) -> None:
        """Between a step and the script's learning from it."""
        goes_on, recorder = state == self._states.get(id(env)), self._recorder
        first = not goes_on or env is not self._env
        if first:
            self._refuse_threads()
        searching = self.steps >= self._next_search and not (recorder and recorder.change_count)
        if searching:
            self._next_search = self.steps + 1 + self.steps // 4
        site = None
        if first or self._over or searching or self._rebinds or (recorder and recorder.tracer):
            frames = self._own.frames()
            loop = tuple(map(place_of, frames))
            self._look_for_table(world, frames, first, searching, first and loop not in self._seeds)
            if first or self._over or self._recorder is not recorder:
                site = self._site(loop)
        self._settle(first, coming=(state, after) if self._recording else ())
        if not self.steps & 63 or self.steps >= self._most_steps:
            self._keep_in_touch()
        self.steps += 1
        self._env, self._states[id(env)], self._over = env, after, over
        if self._recorder and self._recording:
            if site:
                self._recorder.begin(site)
            self._unsettled = True
            self._recorder.add(state, action, reward, after, over, first, first and goes_on)

    def _refuse_threads(self) -> None:
        """One thread after another can be followed, but not several at once."""
        thread = threading.current_thread()
        if thread is not self._thread and self.steps and self._thread.is_alive():
            self.cut("it plays in several threads at once, and threads are not followed")
        self._thread = thread

    def _site(self, loop: tuple[CodeLine, ...]) -> CallSite:
        (seed, place), self._seeded = self._seeded or (None, None), None
        again = seed is not None and self._seeds.get(loop) == seed
        self._seeds[loop] = seed
        return CallSite(loop, self._reset, place if again else None)

    def _settle(self, ended: bool, thorough: bool = False, coming: tuple[int, ...] = ()) -> None:
        if self._recorder and (self._unsettled or thorough):
            self._recorder.settle(ended, thorough, coming)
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

    def _look_for_table(
        self,
        world: World | OwnWorld,
        frames: list[FrameType],
        first: bool,
        searching: bool,
        new_loop: bool,
    ) -> None:
        """A run goes on for as long as the table that learns is where it was found."""
        recorder = self._recorder
        self._recording = recorder is not None and is_same_world(world, recorder.world)
        if recorder is None or not self._recording:
            if searching or first:
                found = find_tables(self._own, frames, world)
                if not self._is_tested_elsewhere(found):
                    self._begin_run(world, found)
            return
        old = recorder.found
        is_there = all(old[index].is_still_there(frames) for index in {0, recorder.learner})
        if is_there and first and recorder.change_count and was_wiped(old[recorder.learner]):
            recorder.follow([])  # Wiping the table is no part of the run before.
            self._begin_run(world, find_tables(self._own, frames, world))
        elif searching or new_loop or not is_there:
            found = find_tables(self._own, frames, world)
            same = partial(is_same_table, rebinds=self._rebinds or not first)
            if is_there:
                if not all(any(same(new, each) for each in old) for new in found):
                    self._begin_run(world, found)
            elif all(n < len(found) and same(found[n], old[n]) for n in {0, recorder.learner}):
                self._rebinds |= not first and found[0].holder is not old[0].holder
                recorder.follow(
                    [
                        each.moved_to(new) if new and same(new, each) else each
                        for each, new in zip_longest(old, found[: len(old)])
                    ]
                )
            else:
                self._recording = False  # With no table in reach, these are another agent's games.
                self._begin_run(world, found)

    def _is_tested_elsewhere(self, found: list[FoundTable]) -> bool:
        """Whether the run's own table plays in another world, and does not learn there."""
        recorder = self._recorder
        if not (recorder and found and all(map(recorder.has, found))):
            return False
        if self._unsettled:
            self._settle(ended=True, thorough=True)
        elif any(each.table.strays() for each in recorder.found):
            recorder.follow([])  # Those changes are no part of this run.
            return False
        return recorder.change_count > 0

    def _begin_run(self, world: World | OwnWorld, found: list[FoundTable]) -> None:
        if not found:
            return
        if self._runs == MOST_RUNS:
            self.cut(f"it had begun {MOST_RUNS} runs")
        if self._recorder:
            self._settle(ended=True, thorough=True)
            self._recorder.flush()
            self._earlier_changes += self._recorder.change_count
        self._runs += 1
        self._recorder, self._recording = Recorder(self._listener, self._own, world, found), True

    # Ending

    def finish(self) -> None:
        """Report what is left, and put the environments back as they were."""
        if self.hooks.removed:
            return
        self.hooks.remove()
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
