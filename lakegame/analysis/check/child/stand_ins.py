"""Nothing holds a script up: no window, plot, sleep or prompt, and no retired id."""

import builtins
import re
import sys
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from textwrap import shorten
from types import ModuleType
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.envs import toy_text

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.spying.spy import Spy
from lakegame.base.numerals import printable
from lakegame.worlds.world import OF_GYMNASIUM

FOR_SHOW = ("IPython", "imageio", "matplotlib", "pygame", "seaborn", "tqdm")
PATIENCE = 1000
"""Steps in an environment that cannot be followed, before that is taken for the script's work."""
MOST_PROMPTS = 1000
BLANK_PICTURES = (
    "pygame is not installed here, so env.render() gave black squares. "
    "A picture or video that was made of them does not show the game."
)


class Anything:
    """Takes any call, and does nothing."""

    def __call__(self, *arguments: Any, **options: Any) -> "Anything":
        return self

    def __getattr__(self, name: str) -> "Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator["Anything"]:
        return iter((self, self))  # As in `figure, axes = plt.subplots()`.

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *_: object) -> None:
        pass


class Progress(Anything):
    def __init__(self, items: Iterable[Any] = (), *arguments: Any, **options: Any) -> None:
        self._items = items

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


class Missing(MetaPathFinder, Loader):
    """Comes last, so it stands in only for what is not installed."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top not in FOR_SHOW or (top in sys.modules and sys.modules[top].__loader__ is not self):
            return None
        return ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        top = module.__name__.partition(".")[0]
        self._channel.note(f"{top} is not installed here, so calls to it did nothing.")
        vars(module).update(__getattr__=Anything().__getattr__, __all__=[])
        if top == "tqdm":
            vars(module).update(tqdm=Progress, tqdm_notebook=Progress)
            vars(module).update(trange=lambda *ends, **_: Progress(range(*ends)))


class Keyboard:
    """Presses Enter at every prompt, for as long as that gets the script anywhere."""

    def __init__(self, channel: Channel, spy: Spy) -> None:
        self._channel, self._spy = channel, spy
        self._prompts = self._changes = 0

    def input(self, prompt: object = "") -> str:
        if self._spy.changes != self._changes:
            self._prompts, self._changes = 0, self._spy.changes
        self._prompts += 1
        if self._prompts == MOST_PROMPTS:
            asked = shorten(printable(str(prompt)), 60, placeholder=" ...")
            question = f'"{asked}"' if asked else "for input"
            self._spy.cut(f"it kept asking {question}, and a check can only press Enter")
        self._channel.note("It asked for input, and each answer was just Enter.")
        return ""


def install(channel: Channel, spy: Spy) -> None:
    vars(time)["sleep"] = lambda seconds: None
    keyboard = Keyboard(channel, spy)
    vars(builtins)["input"] = keyboard.input
    vars(sys.stdin)["readline"] = lambda size=-1: keyboard.input()
    # The real one waits for a screen, from a program that a check does not run.
    sys.modules["pyvirtualdisplay"] = cast(ModuleType, Anything())
    can_draw = find_spec("pygame") is not None
    warnings.filterwarnings("ignore", ".*(non-interactive|render).*")
    sys.meta_path.append(Missing(channel))
    known = tuple(getattr(toy_text, kind.env_name) for kind in OF_GYMNASIUM)
    for env_class in known:
        _open_no_window(env_class, channel, can_draw)
    real_make = gymnasium.make

    def make(id: Any, *arguments: Any, **options: Any) -> Any:
        env = real_make(_current_id(channel, id), *arguments, **options)
        if not isinstance(env.unwrapped, known):
            _give_up_on(env, channel, spy)
        return env

    vars(gymnasium)["make"] = make


def notebook_names(script: Path) -> dict[str, Any]:
    if script.suffix.lower() != ".ipynb":
        return {}
    return {"display": Anything(), "get_ipython": Anything()}


def _current_id(channel: Channel, given: Any) -> Any:
    retired = re.fullmatch(r"(Taxi|FrozenLake|FrozenLake8x8|CliffWalking)-v\d", str(given))
    if not retired or given in gymnasium.registry:
        return given
    current = max(name for name in gymnasium.registry if name.startswith(f"{retired[1]}-v"))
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
    channel.send("unknown", name)

    def step(action: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps > PATIENCE and not spy.steps:
            spy.refuse("")
        return real_step(action)

    env.unwrapped.step, env.unwrapped.render = step, Anything()
