"""Following a script line by line, for a few of its steps."""

import sys
from collections import ChainMap
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

from lakegame.analysis.check.recording import CodeLine, LineTrace
from lakegame.analysis.check.spying.own_code import NUMBERS, OwnCode, place_of

MOST_LINES = 400


class Tracer:
    """From one step to the next."""

    def __init__(self, own: OwnCode, step: int, written: Callable[[], float | None]) -> None:
        """`written` gives the value of the step's own cell, once the table has changed."""
        self._own, self._step, self._written = own, step, written
        self._frames = own.frames()
        self._running = {frame: place_of(frame) for frame in self._frames}
        self._lines = list(self._running.values())[:1]
        self._write: int | None = None
        self._wrote = 0.0
        self._numbers: dict[CodeLine, Mapping[str, float]] = {}
        self._firsts: dict[FrameType, dict[str, float]] = {}
        for frame in self._frames:
            frame.f_trace = self._on_event
        sys.settrace(self._on_call)

    def stop(self) -> LineTrace:
        sys.settrace(None)
        for frame in self._frames:
            frame.f_trace = None
        return LineTrace(self._step, self._lines, self._write, self._wrote, self._numbers)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        is_comprehension = code.co_name.endswith(("expr>", "comp>", "lambda>"))
        return (
            self._on_event if self._own.holds(code.co_filename) and not is_comprehension else None
        )

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        done = self._running.get(frame)
        if done and (self._write is None or done not in self._numbers):
            self._note(frame, done, argument if event == "return" else None)
        if self._write is None and (wrote := self._written()) is not None:
            self._write, self._wrote = len(self._lines) - 1, wrote
        if event == "line":
            self._running[frame] = place_of(frame)
            self._lines.append(place_of(frame))
        # The caller's line goes on from here, and may be the one that writes.
        elif (
            event == "return" and frame.f_back and self._own.holds(frame.f_back.f_code.co_filename)
        ):
            self._lines.append(place_of(frame.f_back))
        if len(self._lines) > MOST_LINES:
            sys.settrace(None)
        return self._on_event

    def _note(self, frame: FrameType, place: CodeLine, returned: Any) -> None:
        """The lines of one function share what has not changed, which keeps a trace small."""
        numbers = self._own.numbers(frame)
        first = self._firsts.setdefault(frame, numbers)
        changed = {name: value for name, value in numbers.items() if first.get(name) != value}
        if isinstance(returned, NUMBERS):
            changed["return"] = float(returned)
        self._numbers[place] = ChainMap(changed, first)
