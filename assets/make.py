"""Remake everything in assets/ from the real app: python assets/make.py

Needs the dev extra, and the font DejaVu Sans Mono.
"""

import asyncio
import os
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.pilot import Pilot

from lakegame import make_world
from lakegame.game.desk import Desk
from lakegame.tui.app import LakeGame
from lakegame.tui.setup import new_session

HERE = Path(__file__).parent
SIZE, WIDTH, HEIGHT = (100, 28), 9, 18
FONTS = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 15) for face in ("", "-Bold")]
# Terminals draw blocks edge to edge, which fonts do not: left, top, right and bottom in eighths.
BLOCKS = {block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {"▀": (0, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}


def photograph(app: LakeGame) -> Image.Image:
    canvas, look = app.game.stage.canvas, app.game.stage.look
    image = Image.new("RGB", (canvas.width * WIDTH, canvas.height * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(canvas.height):
        for column, character in enumerate(canvas.characters[row]):
            ink, x, y = canvas.inks[row][column], column * WIDTH, row * HEIGHT
            draw.rectangle((x, y, x + WIDTH, y + HEIGHT), look.colour(ink.background or "page"))
            if character in BLOCKS:
                left, top, right, bottom = (eighths / 8 for eighths in BLOCKS[character])
                box = (x + left * WIDTH, y + top * HEIGHT, x + right * WIDTH, y + bottom * HEIGHT)
                draw.rectangle(box, look.colour(ink.colour))
            elif character != " ":
                draw.text((x, y), character, look.colour(ink.colour), FONTS[ink.bold])
    return image


async def record(app: LakeGame, pilot: Pilot[None]) -> list[tuple[Image.Image, int]]:
    """Frames, each with its milliseconds. The game's clock is turned by hand, so none is missed."""
    frames, session = [], app.game.session

    def frame(milliseconds: int, *keys: str) -> None:
        for key in keys:
            session.press(key)
        app.game.repaint()
        frames.append((photograph(app), milliseconds))

    await pilot.pause()
    frame(1200)
    frame(1800, "3", "n")
    frame(2200, "u", "r")
    for _ in range(3):
        frame(1300, "u", "v")
    for episodes in [20] * 8 + [60] * 8 + [400] * 20:
        session.desk.run.advance(episodes=episodes)
        frame(110)
    frame(2200, "f")
    frame(100, "2", "a", "+")
    session.talk.notice = ""
    while not session.visit.watch.tally.wins:
        session.tick(0.1)
        frame(100)
    frames[-1] = (frames[-1][0], 2500)
    return frames


async def main() -> None:
    session = new_session(Desk(make_world("lake"), {"seed": 0}), guest=True)
    session.desk.prepare()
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
