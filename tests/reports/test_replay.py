import base64
import gzip
import json
import re
from html import escape
from pathlib import Path

import numpy as np
import pytest
from playwright.async_api import expect

import lakegame
from lakegame.reports.exports import page_of
from lakegame.reports.replay import table_page
from lakegame.worlds.named import NAMED
from tests.browser import PHONE, chromium, needs_chromium

TRAP = "<img src=x onerror=alert(1)>$a$&amp;[b]"


def frames_of(page):
    packed = re.search(r'application/gzip">([^<]*)<', page)[1]
    found = json.loads(gzip.decompress(base64.b64decode(packed)))
    return [{name: found["pieces"][n] for name, n in frame.items()} for frame in found["frames"]]


def words(html):
    return re.sub("<[^>]*>", "", html)


@pytest.mark.parametrize("world", NAMED)
def test_a_named_world_makes_a_small_page_that_ends_in_a_win(world, command):
    assert command(f"run {world} --out run.html").code == 0
    assert Path("run.html").stat().st_size < 300_000
    frames = frames_of(Path("run.html").read_text("utf-8"))
    assert frames[0]["title"].startswith("Training: episode 0 of")
    assert "It won." in frames[-1]["text"]


def test_the_largest_lake_makes_a_bounded_page():
    run = lakegame.Run("random:128", episodes=2000)
    run.finish()
    assert len(page_of(run)) < 1_500_000


def test_each_frame_is_the_run_as_it_stood_and_the_run_is_left_alone():
    run = lakegame.train("lake", seed=3)
    run.seek_episode(4000)
    q, steps = run.q, run.steps
    training = [frame for frame in frames_of(page_of(run)) if "Training" in frame["title"]]
    assert (run.steps, run.furthest.episodes) == (steps, 10_000)
    assert np.array_equal(run.q, q)
    assert training[-1]["title"] == "Training: episode 4,000 of 4,000"
    for frame in training[1::7]:
        again = lakegame.Run("lake", seed=3)
        again.advance(episodes=int(frame["title"].split()[2].replace(",", "")))
        assert f"After {again.steps:,} steps" in frame["text"]
        shown = re.search(r"wins ([\d.]+)%", words(frame["text"]))[1]
        assert float(shown) == pytest.approx(100 * lakegame.score(again.q).win_rate, abs=0.5)


def test_a_bare_table_has_only_the_game_and_a_loop_is_cut_short():
    frames = frames_of(table_page(lakegame.make_world("taxi"), np.zeros((500, 6))))
    assert all(frame["title"].startswith("Greedy game") for frame in frames)
    assert len(frames) <= 6
    assert "go round for ever" in frames[-1]["text"]


async def opened(browser, html, **options):
    Path("page.html").write_text(html, "utf-8")
    page = await (await browser.new_context(offline=True, **options)).new_page()
    page.trouble = []
    page.on("dialog", page.trouble.append)
    page.on("pageerror", page.trouble.append)
    page.on("console", page.trouble.append)
    page.on("request", lambda asked: asked.url.startswith("http") and page.trouble.append(asked))
    await page.goto(Path("page.html").resolve().as_uri())
    return page


@needs_chromium
async def test_keys_play_pause_and_scrub_with_no_network():
    async with chromium() as browser:
        page = await opened(browser, page_of(lakegame.train("lake-tutorial")))
        title, board = page.locator("#title"), page.locator("#board")
        await expect(page.locator("nav")).to_be_visible()
        await expect(title).to_have_text("Training: episode 1,000 of 1,000")
        await expect(board).to_contain_text(".77")  # 0.95 to the fifth.
        await page.keyboard.press("Home")
        await expect(board).not_to_contain_text(".77")
        await page.keyboard.press("ArrowRight")
        await expect(title).to_have_text("Training: episode 1 of 1,000")
        await page.keyboard.press("Space")
        await expect(title).not_to_have_text("Training: episode 1 of 1,000")
        await page.keyboard.press("Space")
        paused = await title.text_content()
        await page.wait_for_timeout(700)
        assert await title.text_content() == paused
        await page.keyboard.press("End")
        await expect(title).to_have_text("Greedy game: move 6 of 6")
        assert page.trouble == []


@needs_chromium
async def test_it_fits_a_phone_and_a_name_stays_text():
    Path(TRAP).write_text("SF\nFG")
    async with chromium() as browser:
        page = await opened(browser, page_of(lakegame.train(TRAP)), **PHONE)
        await expect(page.locator("header")).to_contain_text(TRAP)
        await page.tap("#game")
        await expect(page.locator("#title")).to_contain_text("Greedy game")
        for part in await page.locator("button, svg").all():
            box = await part.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= 390
            assert box["y"] + box["height"] <= 700
        assert page.trouble == []


@needs_chromium
async def test_several_stand_in_one_document():
    frame = '<iframe sandbox="allow-scripts" width="700" height="500" srcdoc="{}"></iframe>'
    pages = (page_of(lakegame.train(world)) for world in ("lake-tutorial", "cliff"))
    async with chromium() as browser:
        page = await opened(browser, "".join(frame.format(escape(each)) for each in pages))
        first, second = (page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))
        await second.locator("#on").click()
        await expect(second.locator("#title")).to_have_text("Greedy game: move 0 of 13")
        await expect(first.locator("#title")).to_have_text("Training: episode 1,000 of 1,000")
        assert page.trouble == []
