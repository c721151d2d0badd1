"""Which code is the user's own, and what its variables hold."""

import linecache
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np
from gymnasium.wrappers import TimeLimit

from lakegame.analysis.check.recording import CodeLine
from lakegame.analysis.check.spying.own_worlds import is_reset_pair

LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[3]),
    "<",
)
NUMBERS = (int, float, np.integer, np.floating, np.bool_)
NOT_SETTINGS = (str, list, np.ndarray, FunctionType, ModuleType, type)


class OwnCode:
    def __init__(self, parts: dict[str, str]) -> None:
        self.parts = parts
        self.holds = cache(self._holds)

    def _holds(self, file: str) -> bool:
        if file in self.parts or file.startswith("<ipython-input"):
            return True
        return not (file.startswith(LIBRARIES) or "site-packages" in file)

    def frames(self) -> list[FrameType]:
        """Those on the stack, the innermost first."""
        return [frame for frame in stack() if self.holds(frame.f_code.co_filename)]

    def text(self, file: str) -> str:
        return self.parts.get(file) or "".join(linecache.getlines(file))

    def line(self) -> CodeLine | None:
        """The innermost that is running."""
        return next((place_of(f) for f in stack() if self.holds(f.f_code.co_filename)), None)

    def loaded_texts(self) -> list[str]:
        files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
        own = (file for file in files if isinstance(file, str) and self.holds(file))
        return [*self.parts.values(), *(self.text(file) for file in own if file.endswith(".py"))]

    def failure(self, error: BaseException) -> tuple[str, CodeLine | None, bool]:
        """The parts of a `Failure`. The traceback has only the script's own lines."""
        if isinstance(error, SystemExit):
            return f"It exited with: {error.code}", None, False
        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if self.holds(frame.filename)]
        places = [CodeLine(frame.filename, frame.lineno or 0) for frame in told.stack]
        if isinstance(error, SyntaxError) and error.filename:
            places.append(CodeLine(error.filename, error.lineno or 0))
        own = [place for place in places if self.holds(place.file)]
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        values = (
            v for f in frames if self.holds(f.f_code.co_filename) for v in f.f_locals.values()
        )
        holds_pair = isinstance(error, IndexError | TypeError) and any(map(is_reset_pair, values))
        return "".join(told.format(chain=False)), own[-1] if own else None, holds_pair

    def is_own(self, thing: Any) -> bool:
        """Whether its class is the user's."""
        module = sys.modules.get(type(thing).__module__)
        file = vars(module).get("__file__") if module else None
        return type(thing).__module__ == "__main__" or bool(file and self.holds(file))

    def attributes(self, thing: Any) -> dict[str, Any]:
        """Those of an object of the user's own, or of their settings. No property is run."""
        if self.is_own(thing) or type(thing).__name__.endswith("Namespace"):
            if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
                return dict(thing._asdict())
            try:
                return dict(object.__getattribute__(thing, "__dict__"))
            except AttributeError:
                return {}
        return {}

    def numbers(self, frame: FrameType) -> dict[str, float]:
        """The variables that a function has or uses, as it would write them."""
        used = {n: frame.f_globals[n] for n in frame.f_code.co_names if n in frame.f_globals}
        return dict(self._numbers_in(used | dict(frame.f_locals), depth=2))

    def _numbers_in(self, names: dict[str, Any], depth: int) -> Iterator[tuple[str, float]]:
        for name, value in names.items():
            if isinstance(value, NUMBERS):
                if isinstance(value, np.generic) or -1e300 < value < 1e300:
                    yield name, float(value)
            elif depth and not name.startswith("__") and not isinstance(value, NOT_SETTINGS):
                inner = {f"{name}.{key}": each for key, each in self.attributes(value).items()}
                if type(value) is dict and len(value) < 30:
                    inner = {f"{name}[{k!r}]": v for k, v in value.items() if isinstance(k, str)}
                yield from self._numbers_in(inner, depth - 1)


def place_of(frame: FrameType) -> CodeLine:
    return CodeLine(frame.f_code.co_filename, frame.f_lineno or 0)


def stack() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)  # noqa: SLF001
    while frame:
        yield frame
        frame = frame.f_back


def step_limit() -> int:
    """That of the wrappers that the running step came through, or 0."""
    callers = (frame.f_locals.get("self") for frame in stack() if frame.f_code.co_name == "step")
    limits = (each for each in callers if isinstance(each, TimeLimit))
    return int(min((each._max_episode_steps for each in limits), default=0))  # noqa: SLF001
