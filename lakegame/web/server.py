"""The web server: one page and one socket, behind a key and an origin check."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from importlib.resources import files
from string import Template

from aiohttp import web
from rich.console import Console

from lakegame.app.guest.messages import TALLEST, WIDEST
from lakegame.base.errors import InputError
from lakegame.classroom.script import Lesson
from lakegame.web import games
from lakegame.web.addresses import links, origin_of
from lakegame.web.lecture import Lecture
from lakegame.web.loop import new_loop
from lakegame.web.room import Room
from lakegame.web.visitor import Visitor

LONGEST_MESSAGE, MOST_CONNECTIONS = 4096, 2000
HEARTBEAT, TIDY_EVERY, BETWEEN_MESSAGES = 10, 0.25, 0.002
FROM_THE_PAGE = (
    "key",
    "mouse",
    "paste",
    "resize",
    "button",
    "tap",
    "field",
    "opened",
    "downloaded",
)
SCRIPTS = ("screen.js", "input.js", "buttons.js", "connection.js")
HEADERS = {
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Frame-Options": "DENY",
}
NO_KEY = "This link is not complete, or is from an earlier class. Ask for the whole link."
TEACHERS_TICKET = "teacher"


class GameServer:
    def __init__(self, room: Room, lesson: Lesson | None, public_url: str | None) -> None:
        self._lecture, self._lesson, self._public_url = Lecture(room), lesson, public_url
        self._public_origin = origin_of(public_url) if public_url else None
        self._key, self._teachers_key = secrets.token_urlsafe(12), secrets.token_urlsafe(18)
        self._connections = 0

    def serve(self, host: str, port: int) -> None:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family)
        except (OSError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"Cannot listen on {host}:{port}: {cause}. Try --host or --port."
            ) from None
        with Console(stderr=True).status("Getting ready. The first time takes a while."):
            games.get_ready()
        address, port = listener.getsockname()[:2]
        link, note = links(address, port, self._public_url)
        self._lecture.room.game_arguments = (self._lesson,)
        self._lecture.desk.game_arguments = (self._lesson, link + self._key)
        print(f"Hand out this link:\n  {link}{self._key}\n{note}", end="")
        print(f"To teach, open this one, and keep it to yourself:\n  {link}{self._teachers_key}")
        print("Ctrl+C stops it.", flush=True)

        app = web.Application()
        # The page holds all that it needs, and its socket has the same address. So it works
        # under any prefix, whether or not a proxy takes that off.
        app.router.add_get("/{prefix:.*}", self._answer)
        app.cleanup_ctx.append(self._tidying)
        app.on_shutdown.append(self._close)
        web.run_app(
            app, sock=listener, print=None, access_log=None, shutdown_timeout=2, loop=new_loop()
        )

    async def _tidying(self, _: web.Application) -> AsyncIterator[None]:
        async def tidy() -> None:
            while True:
                await asyncio.sleep(TIDY_EVERY)
                self._lecture.tidy()

        task = asyncio.create_task(tidy())
        yield
        task.cancel()

    async def _close(self, _: web.Application) -> None:
        await asyncio.gather(self._lecture.room.close(), self._lecture.desk.close())

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        key = request.query.get("key", "").encode(errors="replace")
        is_teacher = secrets.compare_digest(key, self._teachers_key.encode())
        if not is_teacher and not secrets.compare_digest(key, self._key.encode()):
            return _notice(403, NO_KEY)
        websocket = web.WebSocketResponse(heartbeat=HEARTBEAT, max_msg_size=LONGEST_MESSAGE)
        if not websocket.can_prepare(request):
            given = f'const WIDEST = {WIDEST}, TALLEST = {TALLEST}, STUDENTS_KEY = "{self._key}";'
            script = "\n".join([given, *map(_file, SCRIPTS)])
            page = Template(_file("game.html")).substitute(styles=_file("game.css"), script=script)
            return web.Response(text=page, content_type="text/html", headers=HEADERS)

        # A browser says which site's page is asking, and only our own page may.
        origin = request.headers.get("Origin", "").lower()
        if origin != self._public_origin and origin.partition("://")[2] != request.host.lower():
            return _notice(403, "Open the link itself.")
        if self._connections >= MOST_CONNECTIONS:
            return _notice(503, "Too many are waiting.")
        self._connections += 1
        try:
            await websocket.prepare(request)
            # A message that is not the page's own ends that connection, and no other.
            with suppress(ValueError, TypeError, LookupError, RecursionError, TimeoutError):
                await self._visit(websocket, is_teacher)
        finally:
            self._connections -= 1
        return websocket

    async def _visit(self, websocket: web.WebSocketResponse, is_teacher: bool) -> None:
        visitor = Visitor(websocket, await websocket.receive_json(timeout=HEARTBEAT))
        room = self._lecture.room
        if is_teacher:  # Any tab with this link gets the teacher's one game.
            room, visitor.ticket = self._lecture.desk, TEACHERS_TICKET
        sending = asyncio.create_task(visitor.keep_sending())
        room.arrive(visitor)
        try:
            async for received in websocket:
                match message := received.json():
                    case ["ping"]:
                        visitor.tell("pong")
                    case "resize", int(width), int(height):
                        visitor.size = (width, height)
                seat = room.seat_of(visitor)
                if message[0] in FROM_THE_PAGE and seat and not seat.game.is_behind:
                    seat.game.send(*message)
                await asyncio.sleep(BETWEEN_MESSAGES)
        finally:
            sending.cancel()
            room.leave(visitor)


def _file(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text("utf-8")


def _notice(status: int, notice: str) -> web.Response:
    page = Template(_file("notice.html")).substitute(notice=notice)
    return web.Response(status=status, text=page, content_type="text/html", headers=HEADERS)
