"""A lecture hall, in headless Chromium."""

import asyncio
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

import lakegame
from tests.browser import PHONE, chromium, needs_chromium
from tests.web.serving import Proxy, served

pytestmark = needs_chromium
expect.set_options(timeout=30_000)
FILLS_THE_WINDOW = """([width, height]) => {
    const box = document.querySelector("canvas").getBoundingClientRect();
    return [box.width / width, box.height / height].every((share) => 0.9 < share && share <= 1);
}"""


async def open_page(browser, link, **options):
    page = await browser.new_page(**options)
    await page.goto(link)
    return page


async def sees(page, text):
    await expect(page.locator("#text")).to_contain_text(text)


async def press(page, keys, until):
    for key in keys.split():
        await page.keyboard.press(key)
    await sees(page, until)


async def tap(page, label, until, more=False):
    if more:
        await page.tap("#more")
    await page.locator("dialog" if more else "nav").get_by_role("button", name=label).first.tap()
    await sees(page, until)


async def lines_of(page):
    return (await page.locator("#text").text_content()).splitlines()


async def place_of(page, text):
    """Where it is on the canvas, in pixels."""
    lines, box = await lines_of(page), await page.locator("canvas").bounding_box()
    y = next(y for y, line in enumerate(lines) if text in line)
    x = lines[y].index(text) + len(text) / 2
    return {"x": box["width"] * x / len(lines[y]), "y": box["height"] * (y + 0.5) / len(lines)}


async def test_what_is_meant_for_a_terminal_is_not_painted():
    async with chromium() as browser:
        with served() as server:
            page = await browser.new_page()
            output = b"\x1b[1;1H\x1b]22;default\x07Hello"
            await page.route_web_socket(re.compile("key="), lambda socket: socket.send(output))
            await page.goto(server.link)
            await sees(page, "Hello")
            assert (await lines_of(page))[0].startswith("Hello")


async def test_behind_a_proxy_a_game_outlives_reloads_cuts_silence_and_q():
    async with Proxy() as proxy, chromium() as browser:
        with served("--public-url", proxy.url) as server:
            proxy.target, asked = server.port, []
            page = await open_page(browser, server.link)
            page.on("request", lambda request: asked.append(request.url))
            await sees(page, "Your game")
            await press(page, "ArrowRight ArrowRight ArrowDown ArrowDown ArrowRight", "★★★")
            await press(page, "l > > > > >", "The table, one update")
            await press(page, "n n n", "Learned")
            await page.reload()
            await sees(page, "The table, one update")

            cut = asyncio.create_task(proxy.cut(3))
            await expect(page.locator("#status")).to_contain_text("Reconnecting")
            await cut
            await expect(page.locator("#status")).to_be_empty()
            proxy.go_silent()
            await expect(page.locator("#status")).to_contain_text("Reconnecting")
            await expect(page.locator("#status")).to_be_empty()

            await press(page, "q", "To leave, close the tab")
            await press(page, "Escape m ArrowDown Enter", "First steps ★★★")
            assert len(server.games) == 1
            assert all(address.startswith(proxy.url) for address in asked)
            stranger = await open_page(browser, page.url)
            await sees(stranger, "Your game")
            assert len(server.games) == 2


async def test_of_two_who_want_the_last_seat_one_waits_and_a_reload_keeps_the_seat():
    async with chromium() as browser:
        with served("--max-visitors", "1", "--keep-minutes", "0.05") as server:
            pages = await asyncio.gather(*(open_page(browser, server.link) for _ in range(2)))
            for page in pages:
                await expect(page.locator("#status")).not_to_contain_text("Starting")
            if await pages[0].locator("#status").text_content():
                pages.reverse()
            seated, waiting = pages
            await press(seated, "3 f", "Trained for")
            await seated.reload()
            await sees(seated, "Trained for")
            await expect(waiting.locator("#status")).to_contain_text("You are next")
            await seated.close()
            await sees(waiting, "Your game")
            assert len(server.games) == 1


async def test_saving_downloads_and_the_game_fits_any_window():
    async with chromium() as browser:
        with served() as server:
            page = await open_page(browser, server.link)
            await sees(page, "Your game")
            await press(page, "m ArrowUp ArrowUp ArrowUp Enter ArrowRight #", "rock")
            await press(page, "s", "as a map file")
            async with page.expect_download() as download:
                await page.keyboard.press("Enter")
            saved = await download.value
            assert saved.suggested_filename == "my-lake-1.txt"
            assert lakegame.make_world(Path(await saved.path())).rules.tiles[0] == "S#FH"

            await press(page, "3", "[3 Train]")
            for width, height in ((640, 720), (1280, 360), (360, 640), (1920, 1080)):
                await page.set_viewport_size({"width": width, "height": height})
                await page.wait_for_function(FILLS_THE_WINDOW, arg=[width, height])
                await expect(page.locator("#text")).to_have_text(
                    re.compile(r"Train.*help *$", re.S)
                )


@pytest.mark.parametrize("size", [(390, 664), (800, 360)], ids=["upright", "turned"])
async def test_touch_plays_trains_and_takes_a_lesson(size):
    async with chromium() as browser:
        with served() as server:
            viewport = {"width": size[1], "height": size[0]}
            page = await open_page(
                browser, server.link, **PHONE | {"viewport": viewport}, device_scale_factor=3
            )
            await sees(page, "Your game")
            await page.set_viewport_size({"width": size[0], "height": size[1]})
            for step, arrow in enumerate("→→↓↓", 1):
                await tap(page, arrow, f"steps {step} of")
            await tap(page, "→", "YOU WON")
            for button in await page.locator("nav button").all():
                box = await button.bounding_box()
                assert min(box["width"], box["height"]) >= 44
                assert box["x"] + box["width"] <= size[0]
                assert box["y"] + box["height"] <= size[1]
            assert (
                await page.evaluate("document.querySelector('canvas').clientWidth")
                / len((await lines_of(page))[0])
                >= 7
            )

            await tap(page, "Train", "knows nothing")
            await tap(page, "step", "Learned")
            await tap(page, "Change α", "learning rate", more=True)
            await tap(page, "→", "0.600")
            await tap(page, "done", "Learned")
            await tap(page, "Change the learner", "which learner?", more=True)
            await tap(page, "SARSA", "SARSA ·")
            await tap(page, "Predict", "Type your answer", more=True)
            assert await page.evaluate("document.activeElement.tagName") != "INPUT"
            await page.locator("input").fill("7")
            await page.locator("input").press("Enter")
            await sees(page, "NOT QUITE")
            await expect(page.locator("input")).to_be_hidden()
            await tap(page, "leave", "SARSA ·")

            await tap(page, "Menu", "Blind play")
            await page.locator("canvas").tap(position=await place_of(page, "Lessons"))
            await sees(page, "You are the agent")
            await tap(page, "open", "Find the reward")
            await tap(page, "next", "·●·")
