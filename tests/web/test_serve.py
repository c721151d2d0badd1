import asyncio
import os
import shutil
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import async_playwright

from lakegame.places import data_folder
from tests.web.serving import served, visiting


async def eventually(condition):
    async with asyncio.timeout(90):
        while not condition():
            await asyncio.sleep(0.02)


async def page_at(address):
    async with aiohttp.ClientSession() as http, http.get(address) as response:
        return response.status, await response.text()


async def test_no_key_or_a_foreign_origin_starts_no_process():
    with served() as server:
        assert server.origin.startswith("http://127.0.0.1:")
        assert {each.laddr.ip for each in server.process.net_connections()} == {"127.0.0.1"}
        for address in (server.origin, f"{server.origin}/?key=wrong", f"{server.origin}/?key=é"):
            status, text = await page_at(address)
            assert (status, server.key in text) == (403, False)
        for how in ({"key": "wrong"}, {"origin": "http://elsewhere.example"}, {"origin": "null"}):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                async with visiting(server, **how):
                    pass
        assert server.games == []


async def test_past_the_cap_there_is_a_polite_page_and_a_closed_tab_frees_its_seat():
    with served("--max-visitors", "1") as server:
        async with visiting(server):
            status, text = await page_at(server.link)
            assert (status, "Every seat is taken" in text) == (503, True)
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                async with visiting(server):
                    pass
            assert len(server.games) == 1
        await eventually(lambda: not server.games)
        await asyncio.sleep(0.1)
        assert (await page_at(server.link))[0] == 200


async def test_visitors_touch_no_files_and_share_no_records():
    Path("private.lakegame").touch()
    up, down, right = "\x1b[A", "\x1b[B", "\x1b[C"
    with served() as server:
        async with visiting(server) as first, visiting(server) as second:
            await first.type(f"m{down}\r\r{right}{right}{down}{down}{right}", until="★★★")
            assert "★" not in (await second.type(f"m{down}\r", until="Endless lake")).replace(
                "★ GOAL", ""
            )
            assert "Saved" not in await first.type(f"3{up}sL", until="Learned")
            picker = await first.type("w", until="any size")
            assert "private" not in picker
            assert "file" not in picker
        await eventually(lambda: not server.games)
    assert list(data_folder().iterdir()) == []
    assert [path.name for path in Path().iterdir()] == ["private.lakegame"]


@pytest.mark.skipif(not (shutil.which("chromium") or os.environ.get("CI")), reason="needs Chromium")
async def test_a_real_browser_plays_and_trains_with_no_internet():
    shown, asked = bytearray(), []

    def listen(socket):
        socket.on("framereceived", lambda data: isinstance(data, bytes) and shown.extend(data))

    with served() as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page()
            page.on("websocket", listen)
            page.on("request", lambda request: asked.append(request.url))
            await page.goto(server.link)
            await page.wait_for_selector("body.-first-byte")
            await eventually(lambda: b"Your game" in shown)
            for key, text in (
                ("ArrowDown", b"You chose"),
                ("3", b"The agent"),
                ("f", b"Trained for"),
            ):
                await page.keyboard.press(key)
                await eventually(lambda text=text: text in shown)
            if picture := os.environ.get("LAKEGAME_PICTURE"):
                await asyncio.sleep(1)
                await page.screenshot(path=picture)
            await page.close()
            await eventually(lambda: not server.games)
            await browser.close()
    assert all(address.startswith(server.origin) for address in asked)
