"""Textual's driver for a browser: output goes to a socket, and events come from it."""

import json
import os
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from lakegame.app.guest.messages import SCREEN, TALLEST, WIDEST, packet

MOUSE_EVENTS = {
    "down": events.MouseDown,
    "move": events.MouseMove,
    "up": events.MouseUp,
    "scroll up": events.MouseScrollUp,
    "scroll down": events.MouseScrollDown,
}


@dataclass
class Told(Message):
    """A message that is no event of Textual's."""

    parts: list[Any]


def size_within_reason(width: int, height: int) -> Size:
    return Size(min(max(width, 1), WIDEST), min(max(height, 1), TALLEST))


def with_widths(output: str) -> str:
    """A browser cannot tell how many cells Textual gave a character, so this says it.

    A null follows one that takes two cells, and a backspace comes before one that takes none.
    """

    def mark(match: re.Match[str]) -> str:
        text, marked = match[0], ""
        for index, character in enumerate(text):
            width = cell_len(text[: index + 1]) - cell_len(text[:index])
            marked += character + "\0" * (width - 1) if width else "\b" + character
        return marked

    unusual = "".join(each for each in set(output) if not each.isascii() and cell_len(each) != 1)
    return re.sub(f"[^\x00-\x1f]?[{unusual}]+", mark, output) if unusual else output


class SocketDriver(Driver):
    def __init__(self, line: socket.socket, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._line, self._first_size = line, Size(*options.get("size") or (80, 24))

    def write(self, data: str) -> None:
        self._send(SCREEN, with_widths(data))

    def tell(self, kind: int, *message: object) -> None:
        self._send(kind, json.dumps(message))

    def _send(self, kind: int, text: str) -> None:
        with suppress(OSError):  # The server has gone, and `_listen` is about to see that.
            self._line.sendall(packet(kind, text.encode(errors="replace")))

    def click(self, x: int, y: int) -> None:
        for kind in ("down", "up"):
            self.process_message(_event(["mouse", kind, x, y, 1]))

    def start_application_mode(self) -> None:
        self.send_message(events.Resize(self._first_size, self._first_size))
        Thread(target=self._listen, daemon=True).start()

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def _listen(self) -> None:
        try:
            for text in self._line.makefile("rb"):
                self.process_message(_event(json.loads(text)))
        finally:
            os._exit(0)  # With no server there is no seat, and nothing here is kept.


def _event(message: list[Any]) -> Message:
    match message:
        case "key", str(key), str(character) if len(character) <= 1:
            return events.Key(key, character or None)
        case "mouse", str(kind), int(x), int(y), (0 | 1) as button if kind in MOUSE_EVENTS:
            x, y = min(max(x, 0), WIDEST), min(max(y, 0), TALLEST)
            return MOUSE_EVENTS[kind](None, x, y, 0, 0, button, False, False, False, x, y)
        case "paste", str(text):
            return events.Paste(text)
        case "resize", int(width), int(height):
            size = size_within_reason(width, height)
            return events.Resize(size, size)
    return Told(message)
