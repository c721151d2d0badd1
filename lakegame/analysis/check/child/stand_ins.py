"""Nothing holds a script up: no window, sleep or prompt, and no name that has been retired."""

import builtins
import os
import sys
import time
import warnings
from importlib.util import find_spec
from textwrap import shorten
from types import ModuleType
from typing import Any, cast

import gymnasium
import numpy as np

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.child.missing import StandIn
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.spy import KNOWN, Spy
from lakegame.base.numerals import printable

PATIENCE = 1000
"""Steps in an environment that cannot be followed, before that is taken for the script's work."""
MOST_PROMPTS = 1000
BLANK_PICTURES = (
    "pygame is not installed here, so env.render() gave black squares. "
    "A picture or video that was made of them does not show the game."
)
PROCESSES = "It starts other processes, and what they do is not followed."
OLD_NUMPY = {"float": float, "int": int, "bool8": np.bool_, "Inf": np.inf, "NINF": -np.inf}


class Keyboard:
    """Presses Enter at every prompt, for as long as that gets the script anywhere."""

    def __init__(self, channel: Channel, spy: Spy) -> None:
        self._channel, self._spy = channel, spy
        self._prompts = self._changes = 0
        self._question = ""

    def input(self, prompt: object = "") -> str:
        if self._spy.changes != self._changes:
            self._prompts, self._changes = 0, self._spy.changes
        self._prompts += 1
        asked = shorten(printable(str(prompt)), 60, placeholder=" ...")
        self._question = f'"{asked}"' if asked else "for input"
        if self._prompts == MOST_PROMPTS:
            self._spy.cut(f"it kept asking {self._question}, and a check can only press Enter")
        self._channel.note("It asked for input, and each answer was just Enter.")
        return ""

    def give_up_if_it_caused(self, error: BaseException) -> None:
        """As in `int(input())`."""
        if self._question and isinstance(error, ValueError | KeyError) and "''" in str(error):
            self._spy.cut(f"it asked {self._question}, and a check can only press Enter")


class OneNumber(np.ndarray[Any, Any]):
    """Before NumPy 2.4, `int(np.random.randint(4, size=1))` worked."""

    def __int__(self) -> int:
        return int(self.item())


def install(channel: Channel, own: OwnCode, spy: Spy) -> Keyboard:
    vars(time)["sleep"] = lambda seconds: None
    keyboard = Keyboard(channel, spy)
    vars(builtins)["input"] = keyboard.input
    vars(sys.stdin)["readline"] = lambda size=-1: keyboard.input()
    # The real one waits for a screen, from a program that a check does not run.
    sys.modules["pyvirtualdisplay"] = cast(ModuleType, StandIn())
    if sys.platform != "win32":
        os.register_at_fork(before=lambda: channel.note(PROCESSES), after_in_child=spy.hooks.remove)
    can_draw = find_spec("pygame") is not None
    warnings.filterwarnings("ignore", ".*(non-interactive|render).*")
    for env_class in (*KNOWN, gymnasium.envs.toy_text.BlackjackEnv):
        _open_no_window(env_class, channel, can_draw)
    vars(gymnasium.wrappers)["RecordVideo"] = lambda env, *_, **__: env
    _bring_back_old_names(channel, own)
    real_make = gymnasium.make

    def make(id: Any, *arguments: Any, **options: Any) -> Any:
        env = real_make(_current_id(channel, id), *arguments, **options)
        space = env.unwrapped.observation_space
        parts = space.spaces if isinstance(space, gymnasium.spaces.Tuple) else [space]
        if all(isinstance(part, gymnasium.spaces.Discrete) for part in parts):
            spy.follow_class(type(env.unwrapped))
        elif not own.is_own(env.unwrapped):
            _give_up_on(env, channel, spy)
        return env

    vars(gymnasium)["make"] = make
    return keyboard


def _bring_back_old_names(channel: Channel, own: OwnCode) -> None:
    def from_inside(wrapper: Any, name: str) -> Any:
        if name.startswith("_") or not own.holds(sys._getframe(1).f_code.co_filename):  # noqa: SLF001
            raise AttributeError(f"'{type(wrapper).__name__}' object has no attribute '{name}'")
        found = wrapper.get_wrapper_attr(name)
        channel.note(f"Since Gymnasium 1.0, env.{name} must be written env.unwrapped.{name}.")
        return found

    def randint(*arguments: Any, **options: Any) -> Any:
        drawn = real_randint(*arguments, **options)
        return drawn.view(OneNumber) if options.get("size") == 1 else drawn

    gymnasium.Wrapper.__getattr__ = from_inside  # type: ignore[attr-defined]
    real_randint, vars(np.random)["randint"] = np.random.randint, randint
    vars(np).update(OLD_NUMPY)


def _current_id(channel: Channel, given: Any) -> Any:
    name = str(given).partition("-v")[0]
    versions = [each for each in gymnasium.registry if each.partition("-v")[0] == name]
    if given in versions or not versions or name == given:
        return given
    current = max(versions)
    walls = ", which has one wall more" if given in ("Taxi-v1", "Taxi-v2") else ""
    channel.note(f"{given} is retired, so it got {current}{walls}.")
    return current


def _open_no_window(env_class: Any, channel: Channel, can_draw: bool) -> None:
    real_render = env_class.render

    def render(env: Any) -> Any:
        if env.render_mode == "rgb_array" and not can_draw:
            channel.note(BLANK_PICTURES)
            return np.zeros((16, 16, 3), np.uint8)
        return real_render(env) if env.render_mode in ("ansi", "rgb_array") else None

    env_class.render = render


def _give_up_on(env: Any, channel: Channel, spy: Spy) -> None:
    real_step, steps = env.unwrapped.step, 0
    name = env.spec.id if env.spec else type(env.unwrapped).__name__
    why = f"The states of {name} cannot be counted, so no table has a row for each."
    channel.send("unknown", why)

    def step(action: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps > PATIENCE and not spy.steps:
            spy.refuse(why)
        return real_step(action)

    env.unwrapped.step, env.unwrapped.render = step, StandIn()
