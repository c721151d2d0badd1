"""`import gym`, as it was. The real one no longer runs on today's NumPy."""

import re
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import gymnasium

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.spying.own_code import OwnCode

FIVE_VALUES = re.compile(
    r"^[^#=\n]*?(?:[\w.]+\s*,\s*){4}[\w.]+\)?\s*=[^=\n]*\.step\(", re.MULTILINE
)
FOUR_VALUES = re.compile(
    r"^[^#=\n]*?(?:[\w.]+\s*,\s*){3}[\w.]+\)?\s*=[^=\n]*\.step\(", re.MULTILINE
)
PAIR_FROM_RESET = re.compile(
    r"^[^#\n]*(\.reset\([^)]*\)\[0\]|,\s*\w+\s*=[^=,\n]*\.reset\()", re.MULTILINE
)


class OldEnv(gymnasium.Wrapper[Any, Any, Any, Any]):
    """With `four` values from `step`, `reset` gives a bare state. Otherwise this is gym 0.26."""

    def __init__(self, inner: Any, four: bool) -> None:
        vars(self).update(_inner=inner, _four=four, _seed=None)
        for name in ("_action_space", "_observation_space", "_metadata", "_cached_spec"):
            vars(self)[name] = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "_inner":
            raise AttributeError(name)
        if name in ("nS", "nA"):
            return int(
                (self._inner.observation_space if name == "nS" else self._inner.action_space).n
            )
        return self._inner.get_wrapper_attr(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._inner.set_wrapper_attr(name, value)

    @property
    def env(self) -> "OldEnv":  # type: ignore[override]
        return OldEnv(getattr(self._inner, "env", self._inner), self._four)

    @property
    def unwrapped(self) -> "OldEnv":
        return OldEnv(self._inner.unwrapped, self._four)

    action_space = property(lambda self: self._inner.action_space)
    observation_space = property(lambda self: self._inner.observation_space)
    metadata = property(lambda self: self._inner.metadata)
    render_mode = property(lambda self: self._inner.render_mode)
    np_random = property(lambda self: self._inner.np_random)
    spec = property(lambda self: self._inner.spec)

    def seed(self, seed: int | None = None) -> list[int | None]:
        self._inner.reset(seed=seed)
        return [seed]

    def reset(self, **options: Any) -> Any:
        with_info = options.pop("return_info", not self._four)
        result = self._inner.reset(**options)
        return result if with_info else result[0]

    def step(self, action: Any) -> Any:
        state, reward, terminated, truncated, info = result = self._inner.step(action)
        if not self._four:
            return result
        if truncated and not terminated:
            info["TimeLimit.truncated"] = True
        return state, reward, terminated or truncated, info

    def render(self, *arguments: Any, **options: Any) -> Any:
        return self._inner.render() if self._inner.render_mode else ""

    def close(self) -> None:
        self._inner.close()

    def __str__(self) -> str:
        return str(self._inner)


class OldGym(MetaPathFinder, Loader):
    """Each module of `gym` has the names of Gymnasium's, and `make` gives an `OldEnv`."""

    def __init__(self, channel: Channel, own: OwnCode) -> None:
        self._channel, self._own = channel, own

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name.partition(".")[0] == "gym" else None

    def exec_module(self, module: ModuleType) -> None:
        real = import_module(module.__name__.replace("gym", "gymnasium", 1))
        vars(module)["__getattr__"] = lambda name: getattr(real, name)
        if module.__name__ == "gym":
            vars(module).update(make=self._make, __version__="0.26.2")

    def _make(self, *arguments: Any, **options: Any) -> OldEnv:
        text = "\n".join(self._own.loaded_texts())
        four = not FIVE_VALUES.search(text) and bool(
            FOUR_VALUES.search(text) or not PAIR_FROM_RESET.search(text)
        )
        four = four and not options.pop("new_step_api", False)
        values = "four" if four else "five"
        self._channel.note(f"Gymnasium stood in for the old gym, with {values} values from step.")
        env = OldEnv(gymnasium.make(*arguments, **options), four)
        if four:
            env.reset()  # The old environments could be stepped and drawn at once.
        return env


def install(channel: Channel, own: OwnCode) -> None:
    sys.meta_path.insert(0, OldGym(channel, own))
