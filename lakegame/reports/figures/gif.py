"""A run's replay as an animated picture, for slides that cannot hold a web page."""

import io
import textwrap
from functools import cache
from pathlib import Path

import matplotlib as mpl
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from lakegame.render.art.whole import paint_whole
from lakegame.render.canvas import Canvas
from lakegame.render.canvas_svg import BLOCKS
from lakegame.render.look import DARK, Ink
from lakegame.render.text import plain_text, strong
from lakegame.reports.frames import Frame, replay_frames
from lakegame.reports.runs import curve_title
from lakegame.training.source import StepSource

WIDTH, HEIGHT = 10, 20
"""Of one character, in pixels."""
MILLISECONDS, PAUSE = 200, 2000
TEXT_ROWS = 2


def gif_of(source: StepSource) -> bytes:
    training, game = replay_frames(source)
    chart = training[-1].chart if training else None
    images = [_image(_page(frame, frame.chart or chart)) for frame in training + game]
    ends = (len(training) - 1, len(images) - 1)
    durations = [PAUSE if index in ends else MILLISECONDS for index in range(len(images))]
    buffer = io.BytesIO()
    images[0].save(
        buffer, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
    )
    return buffer.getvalue()


def _page(frame: Frame, chart: Canvas | None) -> Canvas:
    board, world = paint_whole(frame.scene), frame.scene.world
    chart = chart or Canvas(0, 0)
    height = max(board.height, chart.height + 1)
    page = Canvas(max(board.width + chart.width + 7, 80), height + TEXT_ROWS + 5)
    page.write(2, 1, [strong(f"{world.title} · {frame.title}")])
    page.paste(2, 3, board)
    page.write(board.width + 5, 3, curve_title(world) if chart.width else "")
    page.paste(board.width + 5, 4, chart)
    for y, line in enumerate(textwrap.wrap(plain_text(frame.text), page.width - 4), height + 4):
        page.write(2, y, line)
    return page


def _image(canvas: Canvas) -> Image.Image:
    rows = zip(canvas.characters, canvas.inks, strict=True)
    pixels = np.vstack([np.hstack(list(map(_character, *row))) for row in rows])
    return Image.fromarray(pixels).quantize(method=Image.Quantize.FASTOCTREE)


@cache
def _character(character: str, ink: Ink) -> NDArray[np.uint8]:
    image = Image.new("RGB", (WIDTH, HEIGHT), DARK.colour(ink.background or "page"))
    pen, colour = ImageDraw.Draw(image), DARK.colour(ink.colour)
    if character in BLOCKS:  # A font would leave gaps in the art.
        upper, lower = BLOCKS[character]
        pen.rectangle(
            (0, 0 if upper else HEIGHT // 2, WIDTH, HEIGHT // (1 if lower else 2) - 1), colour
        )
    else:
        pen.text((WIDTH / 2, HEIGHT / 2), character, colour, _font(ink.bold), anchor="mm")
    return np.asarray(image)


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    name = f"DejaVuSansMono{'-Bold' if bold else ''}.ttf"
    return ImageFont.truetype(Path(mpl.get_data_path(), "fonts", "ttf", name), 16)
