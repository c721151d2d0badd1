import asyncio
import socket
import sys

import pytest

from lakegame.web.loop import new_loop


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows' loop has this fault")
def test_a_visitor_who_hangs_up_before_being_accepted_does_not_close_the_port(monkeypatch):
    accept, failures = asyncio.IocpProactor.accept, [OSError(22, "gone", None, 64)]

    def failing_once(proactor, listener):
        if not failures:
            return accept(proactor, listener)
        failed = asyncio.Future()
        failed.set_exception(failures.pop())
        return failed

    async def visit():
        came = asyncio.Event()
        async with await asyncio.start_server(
            lambda _, line: (came.set(), line.close()), "127.0.0.1", 0
        ) as server:
            await asyncio.sleep(0.1)
            with socket.create_connection(server.sockets[0].getsockname()):
                await asyncio.wait_for(came.wait(), 5)

    monkeypatch.setattr(asyncio.IocpProactor, "accept", failing_once)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(visit())
    assert not failures
