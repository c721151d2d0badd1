"""A lecture hall, in headless Chromium."""

import asyncio
import json
import re
from pathlib import Path

import segno
from playwright.async_api import expect
from rich.cells import cell_len

import lakegame
from tests.browser import PHONE, chromium, needs_chromium
from tests.web.phone import SMALL
from tests.web.serving import Proxy, eventually, served

pytestmark = needs_chromium
expect.set_options(timeout=30_000)
REST = 600
"""Milliseconds, after which a screen that has changed takes taps again."""
HAS_ROWS = "rows => document.getElementById('text').textContent.split('\\n').length === rows"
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
    buttons = page.locator("dialog" if more else "nav")
    await buttons.get_by_role("button", name=label, exact=not more).first.tap()
    await sees(page, until)


async def lines_of(page):
    return (await page.locator("#text").text_content()).splitlines()


async def place_of(page, text):
    """Where it is on the canvas, in pixels."""
    lines, box = await lines_of(page), await page.locator("canvas").bounding_box()
    y = next(y for y, line in enumerate(lines) if text in line)
    x = lines[y].index(text) + len(text) / 2
    return {"x": box["width"] * x / len(lines[y]), "y": box["height"] * (y + 0.5) / len(lines)}


async def test_what_is_meant_for_a_terminal_is_not_painted(shared_server):
    async with chromium() as browser:
        page = await browser.new_page()
        output = b"\x1b[1;1H\x1b]22;default\x07Hello"
        await page.route_web_socket(re.compile("key="), lambda socket: socket.send(output))
        await page.goto(shared_server.link)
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
            await press(page, "l > > > > > >", "The table, one update")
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


async def test_saving_downloads_and_the_game_fits_any_window(shared_server):
    async with chromium() as browser:
        page = await open_page(browser, shared_server.link)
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
            await expect(page.locator("#text")).to_have_text(re.compile(r"Train.*help *$", re.S))


async def tap_text(page, text, until):
    await page.wait_for_timeout(REST)
    await page.locator("canvas").tap(position=await place_of(page, text))
    await sees(page, until)


async def double_tap(page, label, until):
    """The second tap comes when the game has answered the first, at the same spot."""
    button = page.locator("nav").get_by_role("button", name=label, exact=True)
    await expect(button).to_be_enabled()
    box = await button.bounding_box()
    await button.tap()
    await sees(page, until)
    await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def check_the_buttons_fit(page):
    for button in await page.locator("nav button:visible").all():
        box = await button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= page.viewport_size["width"]
        assert box["y"] + box["height"] <= page.viewport_size["height"]
        assert await button.evaluate("b => b.scrollWidth <= b.clientWidth"), box
    width = await page.evaluate("document.querySelector('canvas').clientWidth")
    assert width / len((await lines_of(page))[0]) >= 7


async def test_a_small_phone_plays_trains_saves_and_takes_a_lesson(shared_server):
    async with chromium() as browser:
        turned = PHONE | {"viewport": {"width": 800, "height": 360}}
        page = await open_page(browser, shared_server.link, **turned, device_scale_factor=3)
        await sees(page, "Your game")
        for step, arrow in enumerate("→→↓↓", 1):
            await tap(page, arrow, f"{step} of 100")
        await double_tap(page, "→", "[next level] is the next level")
        await check_the_buttons_fit(page)
        await page.set_viewport_size({"width": 360, "height": 560})
        await page.wait_for_function(HAS_ROWS, arg=SMALL[1])
        assert len((await lines_of(page))[0]) == SMALL[0]
        await sees(page, "YOU WON")

        await tap(page, "Train", "Press [run] to watch it learn")
        await tap_text(page, "[step]", "Learned")
        await tap(page, "sliders", "learning rate")
        await tap(page, "→", "0.600")
        await tap(page, "Back", "Learned")
        await tap(page, "Change the learner", "learner?", more=True)
        await check_the_buttons_fit(page)
        await double_tap(page, "SARSA", "SARSA ·")
        await sees(page, "[worlds] lists it")  # A steered move would have cleared this.

        await tap(page, "Predict", "Type your answer", more=True)
        assert await page.evaluate("document.activeElement.tagName") != "INPUT"
        await sees(page, re.compile("Given.*α is .*Type your answer", re.S))
        await check_the_buttons_fit(page)
        await page.locator("input").fill("7")
        await page.locator("input").press("Enter")
        await sees(page, "NOT QUITE You said 7. 0 of 1 right")
        await expect(page.locator("input")).to_be_hidden()
        await tap(page, "Back", "SARSA ·")

        await tap(page, "Save", "A replay", more=True)
        await tap_text(page, "A replay", "First-steps.html")
        await expect(page.locator("input")).to_have_value("First-steps.html")
        await page.locator("input").fill("mine")
        async with page.expect_download() as download:
            await tap(page, "save", "mine.html is in")
        assert Path(await (await download.value).path()).read_text().startswith("<!DOCTYPE")

        await tap(page, "Menu", "Blind play")
        await tap_text(page, "Lessons", "You are the agent")
        await tap(page, "open", "Find the reward")
        await tap(page, "next page", "·●·")


async def test_what_has_just_changed_takes_no_tap(shared_server):
    """The page alone, with its clock held, and the test in the game's place."""

    def buttons(version, id):
        places = [{"id": id, "key": "", "label": id}] * 17
        layout = {"version": version, "places": places, "more": [], "field": None}
        game.send(json.dumps(["buttons", layout]))

    async def tap_both(id):
        button = page.locator("#now button").first
        await expect(button).to_have_text(id)
        await button.tap(force=True)
        await page.locator("canvas").tap(force=True)

    async with chromium() as browser:
        page, sockets, heard = await browser.new_page(**PHONE), [], []
        await page.clock.install(time=0)
        await page.route_web_socket(re.compile("key="), lambda socket: sockets.append(socket))
        await page.goto(shared_server.link)
        await eventually(lambda: sockets)
        await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
        game = sockets[-1]
        game.on_message(lambda text: heard.append(json.loads(text)[:2]))
        buttons(0, "old")
        await tap_both("old")
        buttons(1, "new")
        await tap_both("new")
        await page.clock.run_for(REST)
        await tap_both("new")
        await eventually(lambda: ["tap", 1] in heard)
    taps = [message for message in heard if message[0] in ("button", "tap")]
    assert sorted(taps) == [["button", "new"], ["button", "old"], ["tap", 0], ["tap", 1]]


async def test_a_class_goes_through_a_lesson_with_both_kinds_of_question():
    async with chromium() as browser:
        with served("2") as server:
            teacher = await open_page(browser, server.teachers_link)
            laptop, reloader = [await open_page(browser, server.link) for _ in range(2)]
            mobile = await open_page(browser, server.link, **PHONE)
            await sees(teacher, "3 joined")
            await teacher.reload()
            await sees(teacher, "3 joined")
            code = segno.make_qr(server.link).svg_data_uri(light="white", omitsize=True)
            await expect(teacher.locator("img")).to_have_attribute("src", code)
            assert teacher.url == server.link
            assert server.teachers_key not in await laptop.content()
            await press(laptop, "ArrowRight ArrowRight w", "any size")

            await press(teacher, "Enter PageDown n n R", "3 brought here")
            await expect(teacher.locator("img")).to_be_hidden()
            [rolled] = re.findall("rolled [0-9.]+", "".join(await lines_of(teacher)))
            for page in (laptop, reloader, mobile):
                await sees(page, rolled)
            await press(laptop, "n Escape", "2 of 100")
            await press(laptop, "R", rolled)
            await press(reloader, "Escape", "Your game")
            await reloader.reload()
            await sees(reloader, rolled)

            await press(teacher, "PageDown R", "0 of 3 have answered")
            await sees(reloader, "How many values")
            await press(reloader, "a b", "Sent b")
            await reloader.reload()
            await sees(reloader, "Sent b")
            await tap(mobile, "c", "Sent c")
            await press(teacher, "Q d", "The door is closed")
            late = await open_page(browser, server.link)
            await expect(late.locator("#status")).to_contain_text("closed the door")
            await press(teacher, "d Enter R", "2 of 4 have answered")
            await sees(late, "How many values")
            await press(late, "b", "Sent b")
            await press(teacher, "Enter", re.compile("None · 0.*✓ b  One · 2.*there · 1", re.S))
            await sees(reloader, "RIGHT You said b")
            await sees(mobile, "NOT QUITE You said c")

            await press(teacher, "PageDown PageDown R", "0 of 4 have answered")
            for page, typed in ((laptop, ". 2 5"), (reloader, "0 , 2 2 5")):
                await sees(page, "the next value is 0.500")
                await press(page, f"{typed} Enter", "Sent")
            await mobile.locator("input").fill("0.25")
            await tap(mobile, "send", "Sent 0.25")
            await press(teacher, "Enter", re.compile("✓ 0.225 · 1 got.*0.250 · 2 forgot γ", re.S))
            await sees(mobile, "NOT QUITE You said 0.25")
            await press(laptop, "Escape", "2 of 100")


OLD_AND_STRICT = """
    delete AbortSignal.timeout;
    Object.defineProperty(window, "sessionStorage", {
        get() { throw new DOMException("Access is denied.", "SecurityError"); },
    });
"""


async def test_on_plain_http_with_no_site_data_a_page_reloads_reconnects_and_tells_of_keep():
    async with (
        Proxy() as proxy,
        chromium("--host-resolver-rules=MAP lake.test 127.0.0.1") as browser,
    ):
        with served("--public-url", proxy.url.replace("localhost", "lake.test")) as server:
            proxy.target, page = server.port, await browser.new_page()
            await page.add_init_script(OLD_AND_STRICT)
            await page.goto(server.link)
            await sees(page, "Your game")
            await press(page, "3 f", "Trained for")
            await page.reload()
            await sees(page, "Trained for")
            await proxy.cut(0.2)
            await expect(page.locator("#status")).to_contain_text("Reconnecting")
            await expect(page.locator("#status")).to_be_empty()
            await press(page, "s", "spreadsheet")
            await press(page, "a Enter", "may hold a.lakegame back. To save it, choose Keep")
            assert len(server.games) == 1


async def test_wide_characters_and_accents_shift_nothing_in_their_row():
    Path("mine.txt").write_text(
        "## Rows\n湖面|\n\ne\u0301e\u0301ab|\n\n🙂ab|\n\nabcd|\n## Rows\nwxyz\n\n1\n\n2\n\n3",
        "utf-8",
    )
    async with chromium() as browser:
        with served("mine.txt") as server:
            page = await open_page(browser, server.link)
            await sees(page, "Your game")
            await press(page, "l", "湖面|")
            await sees(page, "e\u0301e\u0301ab|")
            rows = [line for line in await lines_of(page) if "|" in line]
            assert len(rows) == 4
            assert len({cell_len(row) for row in rows}) == 1
            assert len({cell_len(row.partition("|")[0]) for row in rows}) == 1

            await press(page, "PageDown", "wxyz")
            painted_over = await page.screenshot()
            await page.reload()
            await sees(page, "wxyz")
            assert await page.screenshot() == painted_over
