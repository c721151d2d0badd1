"""The child's line to its parent, and its sudden end."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

GRACE_SECONDS = 1.0


class Channel:
    """Messages go out by what was standard output. The script's prints join standard error."""

    def __init__(self) -> None:
        self._out, parent = os.fdopen(os.dup(1), "wb"), os.dup(0)
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.told_to_stop = False
        self._noted: set[str] = set()
        threading.Thread(target=self._wait_for, args=(parent,), daemon=True).start()

    def send(self, *message: object) -> None:
        try:
            self._out.write(pickle.dumps(message))  # Whole, since a script may have threads.
            self._out.flush()
        except OSError:
            self.stop()

    def note(self, text: str) -> None:
        if text not in self._noted:
            self._noted.add(text)
            self.send("note", text)

    def stop(self) -> NoReturn:
        """No `finally`, `except` or exit hook of the script's gets to run on."""
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    def _wait_for(self, parent: int) -> None:
        """The parent closes this pipe to stop us, and so does its death.

        It is best to end at a step, where the script is not in the middle of writing a file.
        """
        os.read(parent, 1)
        self.told_to_stop = True
        threading.Event().wait(GRACE_SECONDS)
        self.stop()
