"""A visitor's game, as the server sees it: a process, and a socket to it."""

import asyncio
import multiprocessing
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from lakegame.app.guest.messages import HEADER, line

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PRELOAD = "lakegame.web.preload"
MOST_FILES = 10_000
MOST_UNREAD = 64_000
"""Bytes of input. A game that is this far behind gets no more."""

_processes: Any = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")


def get_ready() -> None:
    """Compile and load once, before anyone waits for it."""
    # The browser has every colour, and no module is to come from the current folder.
    os.environ.pop("NO_COLOR", None)
    os.environ.update(TEXTUAL_COLOR_SYSTEM="truecolor", PYTHONSAFEPATH="1")
    if CAN_FORK:
        _allow_more_files()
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


def _play(connection: socket.socket, width: int, height: int) -> None:
    import_module(PRELOAD).play(connection, width, height)


class Game:
    def __init__(
        self,
        width: int,
        height: int,
        output: Callable[[bool, bytes], None],
        ended: Callable[[], None],
    ) -> None:
        """`output` gets each of its packets. `ended` is called once its process has gone."""
        self._output, self._unsent = output, b""
        self._writer: asyncio.StreamWriter | None = None
        self._connection, theirs = socket.socketpair()
        with theirs:
            self._process = _processes.Process(target=_play, args=(theirs, width, height))
            self._process.start()
        self.task = asyncio.create_task(self._listen(ended))

    def send(self, *message: object) -> None:
        writer = self._writer
        if writer is None:
            self._unsent += line(*message)
        elif not writer.is_closing() and writer.transport.get_write_buffer_size() < MOST_UNREAD:
            writer.write(line(*message))

    def end(self) -> None:
        """If the fork server has died, the process passes for dead. It ends when its line does."""
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        if self._process.is_alive():
            self._process.kill()

    async def _listen(self, ended: Callable[[], None]) -> None:
        reader, self._writer = await asyncio.open_connection(sock=self._connection)
        self._writer.write(self._unsent)
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                is_screen, length = HEADER.unpack(await reader.readexactly(HEADER.size))
                self._output(is_screen, await reader.readexactly(length))
        self._writer.close()
        self.end()
        while self._process.is_alive():
            await asyncio.sleep(0.01)
        ended()
