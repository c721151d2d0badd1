"""The server, with no browser."""

import asyncio
import os
import re
import signal
from functools import partial
from pathlib import Path

import aiohttp
import psutil
import pytest

from lakegame.base.places import data_folder
from lakegame.web.games import CAN_FORK
from tests.helpers import posix_only
from tests.web.serving import eventually, served, visiting


async def page_at(address):
    async with aiohttp.ClientSession() as http, http.get(address) as response:
        return response.status, await response.text()


async def test_no_key_or_a_foreign_origin_starts_no_process():
    with served("--public-url", "https://Example.edu:443/lake") as server:
        assert server.link.startswith("https://Example.edu:443/lake/?key=")
        assert {each.laddr.ip for each in server.process.net_connections()} == {"127.0.0.1"}
        for address in (server.origin, f"{server.origin}/?key=wrong", f"{server.origin}/?key=é"):
            status, text = await page_at(address)
            assert (status, server.key in text) == (403, False)
        assert server.teachers_key not in (await page_at(f"{server.origin}/?key={server.key}"))[1]
        foreign = (
            "http://elsewhere.example",
            "null",
            "http://example.edu",
            "https://example.edu:8",
        )
        for how in ({"key": "wrong"}, *({"origin": origin} for origin in foreign)):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                async with visiting(server, **how):
                    pass
        assert server.games == []
        async with visiting(server, origin="https://example.edu"):
            assert len(server.games) == 1


@pytest.mark.parametrize(
    "url", ["example.edu", "ftp://x", "http://x/?a=1", "http://x:y", "http://["]
)
def test_a_bad_public_url_is_refused(url, command):
    assert "public-url must be" in command(f"serve --public-url {url}").err


async def test_visitors_touch_no_files_share_nothing_and_leave_no_process():
    Path("private.lakegame").write_text("mine")
    with served("--keep-minutes", "0.01") as server:
        async with visiting(server) as first, visiting(server) as second:
            await first.type("right right down down right", until="★★★")
            levels = await second.type("m down enter", until="Endless lake")
            assert set(re.findall("★.{0,2}", levels)) == {"★ 0"}
            picker = await first.type("w", until="any size")
            assert "private" not in picker
            assert "file" not in picker
            await first.type("escape s", until="spreadsheet")
            told = await first.type(" ".join([*"../private", "enter"]), until='"download"')
            assert '["download", "private.lakegame", "UEs' in told
            for junk in ('["key"]', '["mouse", "down", -1, 1e9, 7]', '["resize", -5, 99999]'):
                await first.socket.send_str(junk)
            await first.socket.send_json(["resize", 100, 30])
            await first.type("3", until="knows nothing")
        await eventually(lambda: not server.games)
    assert list(data_folder().iterdir()) == []
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "private.lakegame": "mine"
    }


@pytest.mark.parametrize("ending", ["SIGKILL", pytest.param("SIGINT", marks=posix_only)])
async def test_no_process_outlives_the_server(ending):
    with served() as server:
        async with visiting(server) as busy, visiting(server):
            await busy.type("3 f", until="Trained for")
            family = [server.process, *server.process.children(recursive=True)]
            if ending == "SIGKILL":
                server.process.kill()
            else:
                server.process.send_signal(signal.SIGINT)
            await eventually(lambda: all(map(is_gone, family)))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_download_is_sent_again_until_it_has_come(shared_server):
    again = partial(visiting, shared_server, ticket="a" * 32)
    async with again() as visitor:
        await visitor.type("3 n s", until="spreadsheet")
        await visitor.type("a enter", until='["download", "a.lakegame"')
    async with again(until='["download", "a.lakegame"') as visitor:
        await visitor.socket.send_json(["downloaded", "a.lakegame"])
        await visitor.type("1", until="Your game")
    async with again(until="") as visitor:
        assert '"download"' not in await visitor.type("3", until="Learned")


async def test_a_game_that_dies_frees_its_seat():
    with served("--max-visitors", "1") as server:
        async with visiting(server) as first, visiting(server, until='"waiting", 0') as second:
            server.games[0].kill()
            await asyncio.gather(first.type("", '"ended"'), second.type("", "Your game"))


@pytest.mark.skipif(not CAN_FORK, reason="there is no fork server")
async def test_the_server_stops_after_its_fork_server_has_died():
    with served() as server:
        async with visiting(server):
            family = [server.process, *server.process.children(recursive=True)]
            server.games[0].parent().kill()
            server.process.send_signal(signal.SIGINT)
            await eventually(lambda: all(map(is_gone, family)))


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="the game's time does not rise under Wine")
async def test_a_comparison_rests_while_its_visitor_is_away():
    def seconds_used():
        return sum(game.cpu_times()[:2])

    with served() as server:
        async with visiting(server, ticket="a" * 32) as visitor:
            await visitor.type("m" + " down" * 8 + " enter + + + +", until=" of 1000 runs")
        [game] = server.games
        await asyncio.sleep(1)
        before = seconds_used()
        await asyncio.sleep(0.5)
        assert seconds_used() - before < 0.1
        async with visiting(server, ticket="a" * 32, until=" of 1000 runs"):
            await eventually(lambda: seconds_used() - before > 1)
