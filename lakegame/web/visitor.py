"""One page's connection. A slow one holds up neither its game nor anyone else."""

import asyncio
import json
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import web

MOST_BEHIND = 300_000
"""Bytes of screen output. Past this they are dropped, and the screen is drawn afresh."""
TICKET = re.compile("[0-9a-f]{32}")


class Visitor:
    def __init__(self, websocket: web.WebSocketResponse, hello: Any) -> None:
        """The ticket is the page's own secret, with which it can come back to its seat."""
        match hello:
            case "hello", str(ticket), int(width), int(height), bool(touch):
                self.ticket, self.size, self.touch = ticket, (width, height), touch
            case _:
                raise ValueError("not a greeting")
        if not TICKET.fullmatch(self.ticket):
            raise ValueError("not a ticket")
        self.redraw: Callable[[], object] = lambda: None
        self._websocket, self._news = websocket, asyncio.Event()
        self._messages: deque[str] = deque(maxlen=20)
        self._screen, self._missed, self._dismissed = bytearray(), False, False

    def tell(self, *message: object) -> None:
        self.pass_on(False, json.dumps(message).encode())

    def dismiss(self, why: str) -> None:
        """The page does not come back by itself after this."""
        self.tell(why)
        self._dismissed = True

    def pass_on(self, is_screen: bool, data: bytes) -> None:
        if not is_screen:
            self._messages.append(data.decode())
        elif self._missed or len(self._screen) > MOST_BEHIND:
            self._screen, self._missed = bytearray(), True
        else:
            self._screen += data
        self._news.set()

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while self._messages or not self._dismissed:
                await self._news.wait()
                self._news.clear()
                while self._messages:
                    await self._websocket.send_str(self._messages.popleft())
                screen, self._screen = self._screen, bytearray()
                if screen:
                    await self._websocket.send_bytes(bytes(screen))
                elif self._missed:
                    self._missed = False
                    self.redraw()
            await self._websocket.close()
