"""A user's script, running in a child process. Only `check` and `debug` come here."""

import codecs
import json
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread, Timer
from typing import Self

from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.parts import Job, read_parts
from lakegame.analysis.check.written import collect, new_folder

PRINTED_LINES, PRINTED_WIDTH = 200, 400
LAST_MESSAGES = ("end", "cut", "refusal")


class Script(Observed):
    """Use it in a `with`, which leaves no process behind."""

    def __init__(self, job: Job | Path) -> None:
        job = Job(str(job)) if isinstance(job, Path) else job
        super().__init__(job.name, {} if job.is_module else read_parts(Path(job.name)))
        self.path, self._why_stopped = Path(job.name), ""
        self.printed: deque[str] = deque([""], PRINTED_LINES)
        self.on_news: Callable[[], object] = lambda: None
        """Called from other threads."""
        self.ended = Event()
        self._folder = new_folder()
        child = [sys.executable, "-B", "-P", "-u", "-m", "lakegame.analysis.check.child"]
        self._process = subprocess.Popen(
            [*child, json.dumps(job), str(self._folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": "utf-8:replace"},
            # So that Ctrl+C reaches us, and not the script's handlers: on POSIX, and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        late = f"it ran for over {job.most_seconds:g} seconds" if job.most_seconds else ""
        self._timer = Timer(job.most_seconds or 0, self.stop, [late])
        if late:
            self._timer.start()
        self._printing = Thread(target=self._read_prints, daemon=True)
        self._printing.start()
        Thread(target=self._read_messages, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self, why: str = "it was stopped") -> None:
        assert self._process.stdin
        self._timer.cancel()
        self._why_stopped = self._why_stopped or why
        self._process.stdin.close()
        if not self.ended.wait(2):
            self._kill()
            self.ended.wait(2)

    def _read_messages(self) -> None:
        assert self._process.stdout
        kind = ""
        with self._process.stdout as messages, suppress(EOFError, pickle.UnpicklingError):
            while kind not in LAST_MESSAGES:
                kind, *parts = pickle.load(messages)
                self.take(kind, *parts)
                self.on_news()
        if kind not in LAST_MESSAGES or (kind == "cut" and self._why_stopped):
            self.cut_short = self._why_stopped or "its process died"
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(10)  # A script that has finished may still be closing its files.
        self._kill()
        self._printing.join(1)
        self.written = collect(self._folder)
        self.ended.set()
        self.on_news()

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
