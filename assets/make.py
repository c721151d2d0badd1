"""Remake everything in assets/ from the real app: python assets/make.py

Needs the dev extra, and the font DejaVu Sans Mono.
"""

import asyncio
import os
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.pilot import Pilot

from lakegame import make_world
from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.session import Session
from lakegame.app.workspace import Workspace

HERE = Path(__file__).parent
SIZE, WIDTH, HEIGHT = (100, 32), 9, 18
FONTS = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 15) for face in ("", "-Bold")]
# Terminals draw blocks edge to edge, which fonts do not: left, top, right and bottom in eighths.
BLOCKS = {block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {"▀": (0, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}


def photograph(app: LakeGame) -> Image.Image:
    image = Image.new("RGB", (SIZE[0] * WIDTH, SIZE[1] * HEIGHT))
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

    await frame(1200)
    await frame(1500, "3")
    await frame(100, "space")
    while session.mode.pace.running:
        slowly = session.mode.explained and session.mode.run.steps and len(frames) < 95
        await frame(100, seconds=0.1 if slowly else 0.5)
    await frame(2500)
    await frame(100, "enter", "a", "+")
    session.prompts.notice = ""
    while not session.mode.tally.wins:
        await frame(100, seconds=0.1)
    frames[-1] = (frames[-1][0], 2500)
    return frames


async def main() -> None:
    session = Session(Workspace(Context(guest=True), make_world("lake"), {"seed": 0}))
    session.routes = session.load_engine()
    os.environ["COLORTERM"] = "truecolor"
    app = LakeGame(session)
    async with app.run_test(size=SIZE) as pilot:
        pictures, durations = zip(*await record(app, pilot), strict=True)
    # With one palette for all frames, a GIF stores only what changes between them.
    samples = [*pictures[:6], *pictures[6::10]]
    sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    pictures = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures]
    pictures[0].save(
        HERE / "learning.gif", save_all=True, append_images=pictures[1:], duration=durations, loop=0
    )


if __name__ == "__main__":
    asyncio.run(main())
