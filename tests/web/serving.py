"""A real `lakegame serve` on loopback, and visitors without a browser."""

import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple

import aiohttp
import psutil


class Served(NamedTuple):
    process: psutil.Process
    origin: str
    key: str

    @property
    def link(self):
        return f"{self.origin}/?key={self.key}"

    @property
    def games(self):
        return self.process.children(recursive=True)


@contextmanager
def served(*options):
    command = [sys.executable, "-m", "lakegame", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            origin, key = re.search(r"(http://\S+)/\?key=(\S+)", server.stdout.readline()).groups()
            yield Served(psutil.Process(server.pid), origin, key)
        finally:
            server.terminate()


class Visitor(NamedTuple):
    socket: aiohttp.ClientWebSocketResponse

    async def type(self, keys, until):
        """Returns all that was shown meanwhile."""
        if keys:
            await self.socket.send_json(["stdin", keys])
        shown = ""
        async with asyncio.timeout(60):
            while until not in shown:
                shown += (await self.socket.receive_bytes()).decode(errors="replace")
        return shown


@asynccontextmanager
async def visiting(server, key=None, origin=None):
    address = f"{server.origin}/ws/{key or server.key}?width=100&height=30"
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(address, origin=origin or server.origin) as socket,
    ):
        visitor = Visitor(socket)
        await visitor.type("", until="Your game")
        yield visitor
