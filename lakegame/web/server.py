"""textual-serve, behind a door: a key, an origin check and a cap on visitors."""

import asyncio
import contextlib
import ipaddress
import secrets
import socket
import sys
from importlib.resources import files
from string import Template

from aiohttp import web
from textual_serve.app_service import AppService
from textual_serve.server import Server, to_int

from lakegame.errors import InputError
from lakegame.learners import LEARNERS
from lakegame.training.warming import warm_up

WIDEST, TALLEST = 320, 100
LONGEST_MESSAGE = 4096
GRACE = 2.0
HEADERS = {"Referrer-Policy": "no-referrer", "Cache-Control": "no-store", "X-Frame-Options": "DENY"}
NO_KEY = "This link is not complete. Ask for the whole link, with its key."
FULL = "Every seat is taken just now. This page will try again in a moment."


class Visitor(AppService):
    """One visitor's game."""

    async def _open_app_process(
        self, width: int = 80, height: int = 24
    ) -> asyncio.subprocess.Process:
        # With no shell between, so that ending this process ends the game.
        environment = self._build_environment(*_within_reason(width, height))
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "lakegame.web.guest",
            stdin=pipe, stdout=pipe, stderr=pipe, env=environment,
        )  # fmt: skip
        self._stdin = self._process.stdin
        return self._process

    async def set_terminal_size(self, width: int, height: int) -> None:
        await super().set_terminal_size(*_within_reason(width, height))

    async def end(self) -> None:
        try:
            with contextlib.suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(GRACE):
                    await self.stop()
                    if self._process:
                        await self._process.wait()
        finally:
            if self._process and self._process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    self._process.kill()
                await self._process.communicate()


class GameServer(Server):
    def __init__(self, host: str, port: int, most_visitors: int) -> None:
        super().__init__("lakegame", host, port)
        self._key, self._most = secrets.token_urlsafe(12), most_visitors
        self._sockets: set[web.WebSocketResponse] = set()

    def serve(self, debug: bool = False) -> None:
        try:
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            listener = socket.create_server((self.host, self.port), family=family)
        except (OSError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"Cannot listen on {self.host}:{self.port}: {cause}. Try --host or --port."
            ) from None
        warm_up(*LEARNERS)  # Or every visitor would compile the engine at once.
        print(
            _invitation(listener.getsockname()[0], listener.getsockname()[1], self._key), flush=True
        )
        web.run_app(self._make_app(), sock=listener, print=None, access_log=None)

    async def _make_app(self) -> web.Application:
        app = web.Application()
        app.router.add_get("/", self._door)
        app.router.add_get("/ws/{key}", self.handle_websocket)
        app.router.add_static("/static", self.statics_path)
        app.on_shutdown.append(self.on_shutdown)
        return app

    async def on_shutdown(self, app: web.Application) -> None:
        await asyncio.gather(*(each.close() for each in self._sockets if each.prepared))

    async def _door(self, request: web.Request) -> web.Response:
        self._admit(request.query.get("key", ""))
        return web.Response(
            text=_page("game.html", KEY=self._key), content_type="text/html", headers=HEADERS
        )

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        # A browser says which site's page is asking; only our own page may.
        if request.headers.get("Origin", "").partition("://")[2].lower() != request.host.lower():
            raise _refusal(web.HTTPForbidden, "Open the link itself.")
        self._admit(request.match_info["key"])
        websocket = web.WebSocketResponse(
            heartbeat=15, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        visitor = Visitor(
            "lakegame",
            write_bytes=websocket.send_bytes,
            write_str=websocket.send_str,
            close=websocket.close,  # type: ignore[arg-type]
            download_manager=self.download_manager,
        )
        self._sockets.add(websocket)  # Before any waiting, so that a rush cannot pass the cap.
        try:
            await websocket.prepare(request)
            await visitor.start(
                *(to_int(request.query.get(side, ""), 0) for side in ("width", "height"))
            )
            # A message that is not the page's own ends that visit, and no other.
            with contextlib.suppress(
                ValueError, TypeError, LookupError, AttributeError, AssertionError
            ):
                await self._process_messages(websocket, visitor)
        finally:
            await asyncio.shield(visitor.end())
            self._sockets.discard(websocket)
        return websocket

    def _admit(self, key: str) -> None:
        if not secrets.compare_digest(key.encode(errors="replace"), self._key.encode()):
            raise _refusal(web.HTTPForbidden, NO_KEY)
        if len(self._sockets) >= self._most:
            raise _refusal(web.HTTPServiceUnavailable, FULL, retry=True)


def _page(name: str, **fields: str) -> str:
    return Template(files(__package__).joinpath(name).read_text("utf-8")).substitute(fields)


def _refusal(
    status: type[web.HTTPException], notice: str, retry: bool = False
) -> web.HTTPException:
    again = '<meta http-equiv="refresh" content="10">' * retry
    text = _page("notice.html", NOTICE=notice, RETRY=again)
    return status(text=text, content_type="text/html", headers=HEADERS)


def _within_reason(width: int, height: int) -> tuple[int, int]:
    return min(max(int(width) or 80, 1), WIDEST), min(max(int(height) or 24, 1), TALLEST)


def _invitation(address: str, port: int, key: str) -> str:
    bound = ipaddress.ip_address(address)
    name = (
        socket.gethostname()
        if bound.is_unspecified
        else f"[{address}]"
        if bound.version == 6
        else address
    )
    lines = ["Hand out this link:", f"  http://{name}:{port}/?key={key}"]
    if bound.is_loopback:
        lines.append("Only this computer can open it. To let the room in, add --host 0.0.0.0.")
    elif bound.is_unspecified:
        lines.append(f"If others cannot find {name}, put this computer's address in its place.")
    return "\n".join([*lines, "Ctrl+C stops it."])
