"""Which code is the user's own, and what its variables hold."""

import linecache
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[3]),
    "<",
)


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

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", "\n".join(self.parts.values())))

    def loaded_texts(self) -> list[str]:
        files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
        own = (file for file in files if isinstance(file, str) and self.holds(file))
        return [*self.parts.values(), *(self.text(file) for file in own if file.endswith(".py"))]

    def attributes(self, thing: Any) -> dict[str, Any]:
        """Those of an object of the user's own, or of their settings. No property is run."""
        module = sys.modules.get(type(thing).__module__)
        file = vars(module).get("__file__") if module else None
        own = type(thing).__module__ == "__main__" or (file and self.holds(file))
        if own or type(thing).__name__.endswith("Namespace"):
            if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
                return dict(thing._asdict())
            try:
                return dict(object.__getattribute__(thing, "__dict__"))
            except AttributeError:
                return {}
        return {}

    def numbers(self, frame: FrameType) -> dict[str, float]:
        return dict(self._numbers_in(frame.f_globals | dict(frame.f_locals), "", depth=2))

    def _numbers_in(
        self, names: dict[str, Any], prefix: str, depth: int
    ) -> Iterator[tuple[str, float]]:
        for name, value in names.items():
            if isinstance(value, int | float | np.integer | np.floating):
                if not isinstance(value, bool) and -1e300 < value < 1e300:
                    yield f"{prefix}{name}", float(value)
            elif depth and not name.startswith("__"):
                inner = self.attributes(value)
                if type(value) is dict and len(value) < 30:
                    inner = {key: each for key, each in value.items() if isinstance(key, str)}
                yield from self._numbers_in(inner, f"{prefix}{name}.", depth - 1)


def stack() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)  # noqa: SLF001
    while frame:
        yield frame
        frame = frame.f_back
