"""A real `lakegame serve` on loopback, a proxy in front of it, and visitors without a browser."""

import asyncio
import re
import secrets
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager, suppress
from socket import create_server
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp
import psutil

from lakegame.web.games import CAN_FORK


class Served(NamedTuple):
    process: psutil.Process
    link: str
    """As it is printed."""
    teachers_link: str
    port: int

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def key(self):
        return self.link.partition("key=")[2]

    @property
    def teachers_key(self):
        return self.teachers_link.partition("key=")[2]

    @property
    def games(self):
        """Where games are forked, the server's own children are the standard library's helpers."""
        if sys.platform == "win32":
            return self.process.children()
        if not CAN_FORK:
            return [each for each in self.process.children() if "spawn_main" in str(each.cmdline())]
        return [game for helper in self.process.children() for game in helper.children()]


def free_port():
    with create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def served(*options, python=sys.executable):
    port = free_port() if "--public-url" in options else 0  # Its link would not tell the port.
    command = [python, "-P", "-m", "lakegame", "serve", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            link, process = server.stdout.readline().strip(), psutil.Process(server.pid)
            teachers_link = next(line for line in server.stdout if "key=" in line).strip()
            yield Served(process, link, teachers_link, port or urlsplit(link).port)
        finally:
            server.terminate()


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


class Proxy:
    """As nginx does by default, it takes /lake off the path and puts its own Host in."""

    def __init__(self):
        self.target, self._writers = None, []
        self.down = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._pass_on, "127.0.0.1", 0)
        self.url = f"http://localhost:{self._server.sockets[0].getsockname()[1]}/lake/"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self.cut(0)

    async def cut(self, seconds):
        self.down = True
        while self._writers:
            self._writers.pop().transport.abort()
        await asyncio.sleep(seconds)
        self.down = False

    def go_silent(self):
        """What is open stays open, and carries nothing any more."""
        for writer in self._writers:
            writer.write = lambda data: None

    async def _pass_on(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            if not self.down and b" /lake/" in head.partition(b"\r\n")[0]:
                answer, onward = await asyncio.open_connection("127.0.0.1", self.target)
                self._writers += [writer, onward]
                head = re.sub(rb"Host: .*\r", b"Host: 127.0.0.1:%d\r" % self.target, head)
                head = head.replace(b"Connection: keep-alive", b"Connection: close")
                onward.write(head.replace(b" /lake/", b" /", 1))
                await asyncio.gather(self._copy(reader, onward), self._copy(answer, writer))
        writer.close()

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()


class Visitor(NamedTuple):
    socket: aiohttp.ClientWebSocketResponse

    async def type(self, keys, until):
        """Returns all that was shown or told meanwhile."""
        for key in keys.split():
            await self.socket.send_json(["key", key, key if len(key) == 1 else ""])
        shown = ""
        async with asyncio.timeout(120):
            while until not in shown:
                data = (await self.socket.receive()).data
                shown += data if isinstance(data, str) else data.decode()
        return shown


@asynccontextmanager
async def visiting(server, key=None, origin=None, ticket=None, until="Your game"):
    address = f"{server.origin}/?key={key or server.key}"
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(address, origin=origin or server.origin, compress=15) as socket,
    ):
        await socket.send_json(["hello", ticket or secrets.token_hex(16), 100, 30, False])
        visitor = Visitor(socket)
        alive = asyncio.create_task(keep_alive(socket))
        try:
            await visitor.type("", until=until)
            yield visitor
        finally:
            alive.cancel()


async def keep_alive(socket):
    """A browser answers the server's pings even while nobody looks at it."""
    with suppress(ConnectionError):
        while True:
            await asyncio.sleep(2)
            await socket.pong()
