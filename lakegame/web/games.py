"""A visitor's game, as the server sees it: a process, and a socket to it."""

import asyncio
import multiprocessing
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from lakegame.app.guest.messages import HEADER, line

CAN_FORK = sys.platform not in ("win32", "darwin")
"""On macOS, NumPy runs on Accelerate, and a process that has used that cannot safely fork."""
PRELOAD = "lakegame.web.preload"
MOST_FILES = 10_000
MOST_UNREAD = 64_000
"""Bytes of input. A game that is this far behind gets no more from its page."""

_processes: Any = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")


def get_ready() -> None:
    """Compile and load once, before anyone waits for it."""
    # The browser has every colour, and no module is to come from the current folder.
    os.environ.pop("NO_COLOR", None)
    os.environ.update(TEXTUAL_COLOR_SYSTEM="truecolor", PYTHONSAFEPATH="1")
    if sys.platform != "win32":
        _allow_more_files()
    if CAN_FORK:
        _processes.set_forkserver_preload([PRELOAD])
    process = _processes.Process(target=_load)
    process.start()
    process.join()


def _allow_more_files() -> None:
    """Each seat takes four, and macOS starts a program with room for 256."""
    import resource

    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if most == resource.RLIM_INFINITY else min(MOST_FILES, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _load() -> None:
    import_module(PRELOAD)


def _play(*arguments: object) -> None:
    import_module(PRELOAD).play(*arguments)


class Game:
    def __init__(
        self,
        arguments: tuple[object, ...],
        output: Callable[[int, bytes], None],
        ended: Callable[[], None],
    ) -> None:
        """`arguments` are for `play`, `output` gets each packet, and `ended` follows its exit."""
        self._output, self._unsent = output, b""
        self._writer: asyncio.StreamWriter | None = None
        self._connection, theirs = socket.socketpair()
        with theirs:
            self._process = _processes.Process(target=_play, args=(theirs, *arguments))
            self._process.start()
        self.task = asyncio.create_task(self._listen(ended))

    def send(self, *message: object) -> None:
        self.write(line(*message))

    def write(self, data: bytes) -> None:
        if self._writer is None:
            self._unsent += data
        elif not self._writer.is_closing():
            self._writer.write(data)

    @property
    def is_behind(self) -> bool:
        return bool(self._writer and self._writer.transport.get_write_buffer_size() > MOST_UNREAD)

    def end(self) -> None:
        """If the fork server has died, `kill` cannot work. Closing the socket ends it too."""
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        if self._process.is_alive():
            self._process.kill()

    async def _listen(self, ended: Callable[[], None]) -> None:
        reader, self._writer = await asyncio.open_connection(sock=self._connection)
        self._writer.write(self._unsent)
        self._unsent = b""
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                kind, length = HEADER.unpack(await reader.readexactly(HEADER.size))
                self._output(kind, await reader.readexactly(length))
        self._writer.close()
        self.end()
        while self._process.is_alive():
            await asyncio.sleep(0.01)
        ended()
