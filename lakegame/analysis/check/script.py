"""A user's script, running in a child process. Only `check` and `debug` come here."""

import codecs
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Thread
from typing import Any, Self

import numpy as np

from lakegame.analysis.check.parts import read_parts
from lakegame.analysis.check.recording import CHANGE, STEP, Recording, TableFacts, Trace
from lakegame.errors import InputError
from lakegame.worlds.world import World

USUAL_STEPS, MOST_STEPS = 2_000_000, 10_000_000
PRINTED_LINES, PRINTED_WIDTH = 200, 400
FOLLOWED = "Frozen Lake, Taxi and Cliff Walking from Gymnasium or gym"


@dataclass
class Arrivals:
    """One run's recording, as it comes in."""

    world: World
    tables: tuple[TableFacts, ...]
    chunks: list[tuple[Any, Any, list[Trace]]] = field(default_factory=list)
    steps: int = 0
    changes: int = 0

    def so_far(self) -> Recording:
        chunks = list(self.chunks)
        steps = np.concatenate([np.zeros(0, STEP), *(chunk[0] for chunk in chunks)])
        changes = np.concatenate([np.zeros(0, CHANGE), *(chunk[1] for chunk in chunks)])
        traces = tuple(trace for chunk in chunks for trace in chunk[2])
        return Recording(self.world, self.tables, steps, changes, traces)


class Script:
    """Use it in a `with`, which leaves no process behind."""

    def __init__(self, path: Path, most_steps: int = USUAL_STEPS) -> None:
        self.path, self.texts = path, read_parts(path)
        self.runs: list[Arrivals] = []
        self.notes: list[str] = []
        self.printed: deque[str] = deque([""], PRINTED_LINES)
        self.failure = self.cut_short = ""
        self.on_news: Callable[[], object] = lambda: None
        """Called from other threads."""
        self.ended = Event()
        self._refusal: str | None = None
        self._unknown, self._steps, self._said_goodbye = "", 0, False
        child = [sys.executable, "-P", "-u", "-m", "lakegame.analysis.check.child"]
        self._process = subprocess.Popen(
            [*child, str(path), str(most_steps)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": "utf-8:replace"},
            start_new_session=True,  # So that Ctrl+C reaches us, and not the script's handlers.
        )
        self._printing = Thread(target=self._read_prints, daemon=True)
        self._printing.start()
        Thread(target=self._read_messages, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        if not self.ended.wait(2):
            self._kill()
            self.ended.wait(2)

    def refuse_if_nothing_was_followed(self) -> None:
        """Once it has ended."""
        if any(run.steps for run in self.runs):
            return
        if self.failure:
            raise InputError(
                f"{self.path} failed before it learned anything.\n{self.failure.rstrip()}"
            )
        if self._refusal:
            raise InputError(f"This environment cannot be followed. {self._refusal}")
        if self._unknown and not self._steps:
            raise InputError(f"{self._unknown} cannot be followed, only {FOLLOWED}.")
        if not self._steps:
            ended = f"was cut short ({self.cut_short})" if self.cut_short else "ended"
            raise InputError(
                f"{self.path} {ended} with no step in an environment that can be followed: "
                f"{FOLLOWED}."
            )
        raise InputError(
            f"{self.path} took {self._steps:,} steps, but no Q-table was found among its "
            "variables. "
            "A table is an array, a list of rows or a dict, by state number and action."
        )

    def _read_messages(self) -> None:
        assert self._process.stdout
        with self._process.stdout as messages, suppress(EOFError, pickle.UnpicklingError):
            while not self._said_goodbye:
                self._take(*pickle.load(messages))
                self.on_news()
        if not self._said_goodbye:
            stopped = self._process.stdin and self._process.stdin.closed
            self.cut_short = "it was stopped" if stopped else "its process died"
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(10)  # A script that has finished may still be closing its files.
        self._kill()
        self._printing.join(1)
        self.ended.set()
        self.on_news()

    def _take(self, kind: Any, *parts: Any) -> None:
        self._said_goodbye = kind in ("end", "cut", "refusal")
        match kind, *parts:
            case "run", world, tables:
                self.runs.append(Arrivals(World(*world), tables))
            case "steps", steps, changes, traces, texts:
                run, self.texts = self.runs[-1], self.texts | texts
                run.chunks.append((steps, changes, traces))
                run.steps, run.changes = run.steps + len(steps), run.changes + len(changes)
            case "note", text:
                self.notes.append(text)
            case "count", steps:
                self._steps = steps
            case "unknown", name:
                self._unknown = name
            case "refusal", why:
                self._refusal, self.cut_short = why, "it went on to another kind of environment"
            case "cut", why:
                self.cut_short = why
            case "end", failure:
                self.failure = failure

    def _read_prints(self) -> None:
        assert self._process.stderr
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with self._process.stderr as output:
            while data := os.read(output.fileno(), 1 << 16):
                lines = (self.printed[-1] + decoder.decode(data)).replace("\r\n", "\n").split("\n")
                # A progress bar writes its line over and over.
                shown = [
                    line.rpartition("\r")[2][:PRINTED_WIDTH] for line in lines[-PRINTED_LINES:]
                ]
                self.printed = deque([*list(self.printed)[:-1], *shown], PRINTED_LINES)

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
        self._process.wait()
