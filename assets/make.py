"""Remake everything in assets/ from the real app: python assets/make.py

Needs the dev extra, Chromium, and the font DejaVu Sans Mono.
"""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import async_playwright
from textual.pilot import Pilot

import lakegame
from lakegame import make_world
from lakegame.analysis.check.script import Script
from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.debugging import session_for
from lakegame.app.opening import first_workspace
from lakegame.app.session import Session
from lakegame.app.workspace import RunWorkspace

HERE = Path(__file__).parent
GIF_SIZE, STILL_SIZE = (100, 32), (104, 34)
WIDTH, HEIGHT = 9, 18
FIRST_WIN = ("right", "right", "down", "down", "right")
FONTS = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 15) for face in ("", "-Bold")]
# Terminals draw blocks edge to edge, which fonts do not: left, top, right and bottom in eighths.
BLOCKS = {block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {"▀": (0, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}


def photograph(app: LakeGame) -> Image.Image:
    image = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):  # noqa: SLF001
        cells = ((character, style) for text, style, _ in strip for character in text)
        for column, (character, style) in enumerate(cells):
            x, y = column * WIDTH, row * HEIGHT
            ink = (style.color or style.bgcolor).get_truecolor()
            draw.rectangle((x, y, x + WIDTH, y + HEIGHT), style.bgcolor.get_truecolor())
            if character in BLOCKS:
                left, top, right, bottom = (eighths / 8 for eighths in BLOCKS[character])
                box = (x + left * WIDTH, y + top * HEIGHT, x + right * WIDTH, y + bottom * HEIGHT)
                draw.rectangle(box, ink)
            elif character != " ":
                draw.text((x, y), character, ink, FONTS[bool(style.bold)])
    return image


async def record(app: LakeGame, pilot: Pilot[None]) -> list[tuple[Image.Image, int]]:
    """Frames, each with its milliseconds. The game's clock is turned by hand, so none is missed."""
    frames, session = [], app.session
    app.frames.keep_going = lambda moving: None

    async def frame(milliseconds: int, *keys: str, seconds: float = 0) -> None:
        for key in keys:
            session.press(key)
        for _ in range(round(seconds * 40)):
            session.tick(1 / 40)
        await app.show()
        await pilot.pause()
        while session.context.jobs.running:
            await pilot.pause()
        frames.append((photograph(app), milliseconds))

    await frame(1500)
    for key in FIRST_WIN:
        await frame(60, key, seconds=0.05)
        await frame(300, seconds=0.1)
    for _ in range(8):
        await frame(100, seconds=0.1)
    await frame(2000)
    await frame(100, "space")
    while session.mode.pace.running:
        slowly = session.mode.explained and session.mode.run.steps and len(frames) < 95
        await frame(100, seconds=0.1 if slowly else 0.5)
    await frame(4000)
    return frames


def loaded(workspace: RunWorkspace, tab: str = "play") -> Session:
    session = Session(workspace, tab)
    session.navigator = session.load_engine()
    return session


async def still(name: str, session: Session, *keys: str) -> None:
    app = LakeGame(session)
    async with app.run_test(size=STILL_SIZE) as pilot:
        for key in keys:
            await app.press(key)
            await pilot.pause(0.3)
        await pilot.pause(1.5)
        photograph(app).save(HERE / name, optimize=True)


async def replay_page(folder: Path) -> None:
    lakegame.save(lakegame.train("taxi"), folder / "taxi.html")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 900, "height": 500})
        await page.goto((folder / "taxi.html").as_uri())
        await page.wait_for_selector("nav")
        for key in ("End", *["ArrowLeft"] * 4):
            await page.keyboard.press(key)
        await page.screenshot(path=HERE / "replay.png")


async def first_minute() -> None:
    app = LakeGame(loaded(first_workspace(Context(guest=True))))
    async with app.run_test(size=GIF_SIZE) as pilot:
        pictures, durations = zip(*await record(app, pilot), strict=True)
    # With one palette for all frames, a GIF stores only what changes between them.
    samples = [*pictures[:6], *pictures[6::10]]
    sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
    pictures = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures]
    pictures[0].save(
        HERE / "learning.gif", save_all=True, append_images=pictures[1:], duration=durations, loop=0
    )


async def main(folder: Path) -> None:
    os.environ.update(COLORTERM="truecolor", LAKEGAME_HOME=str(folder))
    await first_minute()
    await still("playing.png", loaded(first_workspace(Context(guest=True))), *FIRST_WIN)
    planning = loaded(RunWorkspace(Context(guest=True), make_world("four-by-three")), "plan")
    await still("planning.png", planning, "f")
    with Script(HERE.parent / "docs" / "examples" / "my_agent.py") as script:
        script.ended.wait()
        await still("debug.png", session_for(script))
    await replay_page(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
