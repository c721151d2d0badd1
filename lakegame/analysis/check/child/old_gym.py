"""`import gym`, as it was. The real one no longer runs on today's NumPy."""

import ast
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import gymnasium
import numpy as np

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.child.missing import StandIn
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.spy import KNOWN

NEVER_NEEDED = ("Monitor", "RecordVideo", "HumanRendering")


class Wrapper:
    """The base of the script's own wrappers. It hands on as many values as it is given."""

    def __init__(self, env: Any, new_step_api: bool = False) -> None:
        self.env = env

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "env":
            raise AttributeError(name)
        return getattr(self.env, name)

    def reset(self, **options: Any) -> Any:
        result = self.env.reset(**options)
        if isinstance(result, tuple) and isinstance(result[-1], dict):
            return self._changed("observation", result[0]), result[1]
        return self._changed("observation", result)

    def step(self, action: Any) -> Any:
        state, reward, *rest = self.env.step(self._changed("action", action))
        return self._changed("observation", state), self._changed("reward", reward), *rest

    def _changed(self, what: str, value: Any) -> Any:
        """A RewardWrapper has a method `reward`, and so on."""
        is_its_job = any(base.__name__ == f"{what.title()}Wrapper" for base in type(self).__mro__)
        return getattr(self, what)(value) if is_its_job else value


BASES = {
    name: type(name, (Wrapper,), {})
    for name in ("Wrapper", "ObservationWrapper", "RewardWrapper", "ActionWrapper")
}


class OldText(str):
    """What `render(mode="ansi")` gave was once a file."""

    def getvalue(self) -> str:
        return self


class OldRandom(np.random.Generator):
    def seed(self, seed: int | None = None) -> None:
        self.bit_generator.state = np.random.PCG64(seed).state


class OldEnv:
    """One of Gymnasium's. `step` may give `four` values, and `reset` a `bare` state."""

    def __init__(self, inner: Any, four: bool, bare: bool) -> None:
        vars(self).update(inner=inner, _four=four, _bare=bare)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "inner":
            raise AttributeError(name)
        inner = self.inner
        if name in ("env", "unwrapped"):
            return OldEnv(getattr(inner, name, inner), self._four, self._bare)
        if name in ("nS", "nA"):
            return int((inner.observation_space if name == "nS" else inner.action_space).n)
        if name == "reward_range" and not inner.has_wrapper_attr(name):
            return -float("inf"), float("inf")
        return inner.get_wrapper_attr("initial_state_distrib" if name == "isd" else name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.inner.set_wrapper_attr(name, value)

    def seed(self, seed: int | None = None) -> list[int | None]:
        self.inner.reset(seed=seed)
        return [seed]

    def reset(self, **options: Any) -> Any:
        with_info = options.pop("return_info", not self._bare)
        result = self.inner.reset(**options)
        if self.inner.has_wrapper_attr("isd"):  # The script has set the chance of each start.
            chances = self.inner.get_wrapper_attr("isd")
            self.inner.unwrapped.s = int(np.random.choice(len(chances), p=chances))
            result = self.inner.unwrapped.s, result[1]
        return result if with_info else result[0]

    def step(self, action: Any) -> Any:
        state, reward, terminated, truncated, info = result = self.inner.step(action)
        if not self._four:
            return result
        if truncated and not terminated:
            info["TimeLimit.truncated"] = True
        return state, reward, terminated or truncated, info

    def render(self, mode: str | None = None, **options: Any) -> Any:
        base = self.inner.unwrapped
        usual, base.render_mode = base.render_mode, mode or base.render_mode
        try:
            drawn = base.render()
            return drawn if base.render_mode == "rgb_array" else OldText(drawn or "")
        finally:
            base.render_mode = usual

    def __str__(self) -> str:
        return str(self.inner)


class OldGym(MetaPathFinder, Loader):
    """Each module of `gym` has the names of Gymnasium's, and its environments are `OldEnv`s."""

    def __init__(self, channel: Channel, own: OwnCode) -> None:
        self._channel, self._own = channel, own

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name.partition(".")[0] == "gym" else None

    def exec_module(self, module: ModuleType) -> None:
        real = import_module(module.__name__.replace("gym", "gymnasium", 1))
        vars(module)["__getattr__"] = partial(self._old_name, real)
        if hasattr(real, "make"):
            vars(module).update(make=partial(self._make, gymnasium.make), __version__="0.26.2")
        if module.__name__ == "gym.logger":
            vars(module).update(DEBUG=10, INFO=20, WARN=30, ERROR=40, DISABLED=50)
            vars(module).update(
                dict.fromkeys(("set_level", "setLevel", "info", "debug"), StandIn())
            )

    def _old_name(self, real: ModuleType, name: str) -> Any:
        if name in NEVER_NEEDED:
            return lambda env, *_, **__: env
        found = BASES.get(name) or getattr(real, name)
        if isinstance(found, ModuleType) and found.__name__ == f"{real.__name__}.{name}":
            return import_module(found.__name__.replace("gymnasium", "gym", 1))
        if isinstance(found, type) and issubclass(found, gymnasium.Wrapper):
            return partial(_wrap, found)
        # Gymnasium's own `make` comes here too, for an id that the script has registered.
        if found in KNOWN and self._own.holds(sys._getframe(1).f_code.co_filename):  # noqa: SLF001
            return self._old_class(found)
        return found

    def _old_class(self, env_class: Any) -> type:
        make = partial(self._make, env_class)

        class Old(OldEnv):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                vars(self).update(vars(make(*arguments, **options)))

        return Old

    def _make(self, make: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        counts, takes_pair = _what_it_unpacks(self._own.loaded_texts())
        asks_for_five = options.pop("new_step_api", False)
        four = 5 not in counts and (4 in counts or not (takes_pair or asks_for_five))
        inner = make(*arguments, **options)
        if self._own.is_own(inner.unwrapped):  # It steps in whatever way the script expects.
            return inner.unwrapped
        values = "four" if four else "five"
        self._channel.note(f"Gymnasium stood in for the old gym, with {values} values from step.")
        vars(inner.action_space)["_np_random"] = OldRandom(np.random.PCG64())
        env = OldEnv(inner, four, bare=four or (asks_for_five and not takes_pair))
        env.reset()  # The old environments could be stepped and drawn at once.
        return env


def _wrap(wrapper: type, env: Any, *arguments: Any, **options: Any) -> Any:
    """One of Gymnasium's wrappers goes inside the `OldEnv`, where there are five values."""
    options.pop("new_step_api", None)
    holder = env
    while isinstance(holder, Wrapper):
        holder = holder.env
    if not isinstance(holder, OldEnv):
        return env
    if "deque_size" in options:
        options["buffer_length"] = options.pop("deque_size")
    vars(holder)["inner"] = wrapper(holder.inner, *arguments, **options)
    return env


def _what_it_unpacks(texts: list[str]) -> tuple[set[int], bool]:
    """How many values it takes from `step`, and whether it takes a pair from `reset`."""
    counts, takes_pair = set(), False
    for text in texts:
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(text)):
                call = getattr(node, "value", None)
                method = getattr(call.func, "attr", "") if isinstance(call, ast.Call) else ""
                target = node.targets[0] if isinstance(node, ast.Assign) else None
                names = getattr(target, "elts", [])
                if method == "step" and not any(isinstance(n, ast.Starred) for n in names):
                    counts.add(len(names))
                takes_pair |= method == "reset" and (isinstance(node, ast.Subscript) or bool(names))
    return counts, takes_pair


def install(channel: Channel, own: OwnCode) -> None:
    sys.meta_path.insert(0, OldGym(channel, own))
