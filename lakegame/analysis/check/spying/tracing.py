"""Following a script line by line, for a few of its steps."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from lakegame.analysis.check.recording import CodeLine, Trace
from lakegame.analysis.check.spying.own_code import OwnCode

MOST_LINES = 400


class Tracer:
    """From one step to the next."""

    def __init__(
        self, own: OwnCode, step: int, has_written: Callable[[], bool], note_numbers: bool
    ) -> None:
        self._own, self._step, self._has_written = own, step, has_written
        self._note_numbers, self._frames = note_numbers, own.frames()
        self._calls = tuple(map(_place, self._frames))
        self._lines = list(self._calls[:1])
        self._write: int | None = None
        self._numbers: dict[str, float] = {}
        for frame in reversed(self._frames):
            frame.f_trace = self._on_event
            self._note(frame)
        sys.settrace(self._on_call)

    def stop(self) -> Trace:
        sys.settrace(None)
        for frame in self._frames:
            frame.f_trace = None
        return Trace(self._step, self._calls, self._lines, self._write, self._numbers)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._on_event if self._own.holds(frame.f_code.co_filename) else None

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._write is None and self._has_written():
            self._write = len(self._lines) - 1
            self._note(frame)
        if event == "line":
            self._lines.append(_place(frame))
        elif event == "return":
            if self._write is None:
                self._note(frame)
            # The caller's line goes on from here, and may be the one that writes.
            if frame.f_back and self._own.holds(frame.f_back.f_code.co_filename):
                self._lines.append(_place(frame.f_back))
        if len(self._lines) > MOST_LINES:
            sys.settrace(None)
        return self._on_event

    def _note(self, frame: FrameType) -> None:
        if self._note_numbers and not frame.f_code.co_name.endswith(("expr>", "comp>", "lambda>")):
            self._numbers |= self._own.numbers(frame)


def _place(frame: FrameType) -> CodeLine:
    return CodeLine(frame.f_code.co_filename, frame.f_lineno or 0)
