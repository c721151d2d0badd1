"""The server's event loop.

On Windows, Python's own closes the port if a visitor hangs up before being accepted (cpython issue
93821). The selector loop does not, but it stops at 512 sockets.
"""

import asyncio
import socket
import sys
from typing import Any

NETNAME_DELETED = 64

if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_next(listener))

        async def _accept_next(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError as error:
                    if error.winerror != NETNAME_DELETED and not isinstance(error, ConnectionError):
                        raise

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    new_loop = asyncio.new_event_loop
