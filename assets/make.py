"""Remake the README's pictures from the real app: python assets/make.py

Needs the dev extra, and the font DejaVu Sans Mono.
"""

import asyncio
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.pilot import Pilot

from lakegame import make_world
from lakegame.game.desk import Desk
from lakegame.tui.app import LakeGame
from lakegame.tui.setup import new_session

HERE = Path(__file__).parent
WIDTH, HEIGHT = 10, 20
FONTS = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 16) for face in ("", "-Bold")]
# Terminals draw blocks edge to edge, which fonts do not: left, top, right and bottom in eighths.
BLOCKS = {block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {"▀": (0, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}


def photograph(pilot: Pilot[None]) -> Image.Image:
    assert isinstance(pilot.app, LakeGame)
    canvas, look = pilot.app.game.stage.canvas, pilot.app.game.stage.look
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
            else:
                draw.text((x, y), character, look.colour(ink.colour), FONTS[ink.bold])
    return image


async def main() -> None:
    session = new_session(Desk(make_world("lake"), {"seed": 0}), "train")
    session.desk.prepare()
    session.desk.run.advance(episodes=3000)
    async with LakeGame(session).run_test(size=(110, 34)) as pilot:
        await pilot.press(*"nnnnnnnn")
        await pilot.pause(0.5)
        photograph(pilot).save(HERE / "train.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
