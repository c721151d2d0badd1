"""A picture of square pixels, two to a character."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lakegame.render.art.sprites import COLOURS
from lakegame.render.canvas import Canvas
from lakegame.render.look import HEAT_LEVELS, Ink
from lakegame.worlds.model import Flags

Pixels = NDArray[np.uint8]
"""Rows of colours: the code of a letter of COLOURS, or one of CODES."""
CLEAR = ord(".")
ROLES = {ord(letter): colour for letter, colour in COLOURS.items()}
_HEATS = [f"{light}heat{level}" for light in ("", "glow:") for level in range(HEAT_LEVELS)]
_GROUNDS = [*_HEATS, "bad", "tag"]
CODES = {role: code for code, role in enumerate(_GROUNDS + [f"shade:{g}" for g in _GROUNDS], 128)}
ROLES |= {code: role for role, code in CODES.items()}


@cache
def sprite(sizes: tuple[str, ...], width: int, height: int, recolour: str = "") -> Pixels:
    """The largest size, or multiple of one, that fits. `recolour` is an old letter and a new."""
    drawings = [
        np.array([list(row.encode()) for row in art.replace(*recolour or "..").split()], np.uint8)
        for art in sizes
    ]
    scaled = [each.repeat(n, 0).repeat(n, 1) for n in (1, 2) for each in drawings[n - 1 :]]
    fitting = [each for each in scaled if each.shape[0] <= height and each.shape[1] <= width]
    return max(fitting, key=len, default=drawings[0])


@cache
def arrow(size: int, key: str) -> Flags:
    """In a square of an odd size."""
    aside, from_tip = np.abs(np.arange(size) - size // 2)[:, None], np.arange(size)[::-1]
    shape: Flags = (aside <= from_tip) & ((from_tip < size // 2) | (aside <= (size > 7)))
    if size == 5:  # With a shaft, it would look like a cross.
        shape = (aside < from_tip) & (from_tip < 4)
    return np.rot90(shape, ("right", "up", "left", "down").index(key))


def stamp(pixels: Pixels, figure: Pixels, x: float, y: float) -> None:
    """Draw a figure around a point."""
    rows, columns = np.nonzero(figure != CLEAR)
    top, left = int(y - len(figure) / 2 + 0.5), int(x - figure.shape[1] / 2 + 0.5)
    dots(pixels, columns + left, rows + top, figure[rows, columns])


def dots(pixels: Pixels, xs: ArrayLike, ys: ArrayLike, colours: ArrayLike) -> None:
    x, y, colour = np.broadcast_arrays(np.floor(xs), np.floor(ys), colours)
    seen = (x >= 0) & (x < pixels.shape[1]) & (y >= 0) & (y < len(pixels))
    pixels[y[seen].astype(int), x[seen].astype(int)] = colour[seen]


def to_canvas(pixels: Pixels) -> Canvas:
    upper, lower = pixels[::2], pixels[1::2]
    canvas = Canvas(pixels.shape[1], len(upper))
    canvas.characters = np.where(upper == lower, " ", "▀").tolist()
    pairs = upper.astype(int) << 8 | lower
    canvas.inks = [list(map(_ink, row)) for row in pairs.tolist()]
    return canvas


@cache
def _ink(pair: int) -> Ink:
    return Ink(ROLES[pair >> 8], ROLES[pair & 255])
