"""One cell of a picture: its colour, its arrow and its value, or a wedge for every value."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lakegame.render.art.artists import Artist
from lakegame.render.art.pixels import CODES, Pixels, arrow
from lakegame.render.boards.faces import Face, places_of_values
from lakegame.render.look import Ink
from lakegame.render.text import Line, Span, badge, length
from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.model import Flags

ARROW_SIZES = (11, 9, 7, 5)
WORDS = {"p": "pick up", "d": "drop off"}


class Label(NamedTuple):
    """Characters to write over the pixels."""

    x: int
    y: int
    line: Line


def value_room(cell_width: int, every_value: bool) -> int:
    """A wide cell keeps its last column free, for a wall."""
    if every_value and cell_width >= 11:
        return max((cell_width - 7) // 2, 4)
    return cell_width - (2 if cell_width > 5 else 1)


def draw_face(pixels: Pixels, artist: Artist, cell: Cell, face: Face, crowded: bool) -> list[Label]:
    """A `crowded` cell has a figure on its left."""
    inside, rows = artist.inside(pixels, cell), artist.height // 2
    width, ground = artist.width - 1, face.ground or "tag"
    right = width - (1 if artist.width > 6 else 0)
    if face.each:
        labels = _draw_wedges(inside, face, width - artist.wall_width, rows)
    elif not face.best:
        labels = [Label((width - len(face.value)) // 2, rows // 2, [face.number(ground)])]
        if crowded or not face.ground:
            labels = [Label(right - len(face.value), rows - 1, [face.number(ground)])]
    else:
        labels = [Label(right - len(face.value), rows - 1, [face.number(ground)])]
    if face.ground and not face.each:
        if artist.figures_on_heat or not crowded:
            inside[:] = CODES[ground]
        drawn = 0 if crowded else _draw_arrows(inside, face)
        if face.best and not drawn:
            labels = _small_arrows(face, right, rows, crowded)
        elif tied := face.arrows(ground)[drawn:]:
            labels.insert(0, Label(0, rows - 1, tied))
    left, top = cell[1] * artist.width + 1, cell[0] * rows
    return [Label(left + x, top + y, line) for x, y, line in labels]


def _draw_arrows(inside: Pixels, face: Face) -> int:
    """As large as fits over the value. Returns how many there was room for."""
    height, width = len(inside) - (2 if face.value else 0), inside.shape[1]
    margin, count = 2 if height > 7 else 0, len(face.best)
    if count == 2 and len(face.value) + 1 < width < 11:
        count = 1  # The other fits beside the value.
    fitting = (n for n in ARROW_SIZES if n + margin <= height and count * (n + 1) - 1 <= width)
    size = next(fitting, 0)
    if not size or any(action.key not in ARROWS for action in face.best):
        return 0
    top, left = (height - size + 1) // 2, (width - count * (size + 1) + 1) // 2
    for place, action in enumerate(face.best[:count]):
        x = left + place * (size + 1)
        colour = ord("N") if face.on_route and place == 0 else CODES[f"shade:{face.ground}"]
        inside[top : top + size, x : x + size][arrow(size, action.key)] = colour
    return count


def _small_arrows(face: Face, width: int, rows: int, crowded: bool) -> list[Label]:
    """Characters in place of pixels. On the route they are white on dark, to be seen from afar."""
    signs, word = list(face.arrows(face.ground))[:width], WORDS.get(face.best[0].key, "")
    if len(signs) == 1 and word and width >= len(word) + (8 if crowded else 0):
        signs = [
            badge("route", word)
            if face.on_route
            else Span(word, Ink(f"on:{face.ground}", face.ground))
        ]
    elif face.on_route and width >= len(signs) + 2 and not crowded:
        signs[0] = badge("route", f" {face.best[0].symbol} ")
    y = max(rows // 2 - (rows == 2), 0)
    labels = [Label((width - length(signs)) // (1 if crowded else 2), y, signs)]
    x = (width - len(face.value)) // (1 if crowded or rows > 3 else 2)
    return [*labels, Label(x, rows - 1, [face.number(face.ground)])]


def _draw_wedges(inside: Pixels, face: Face, width: int, rows: int) -> list[Label]:
    first_row = 1 if rows > 3 else 0
    for action, colour, _ in face.each:
        if action.key in ARROWS:
            inside[_wedge(*inside.shape, action.key)] = CODES[colour]
    places = places_of_values(face, width, rows - first_row)
    labels = [
        Label(x, first_row + y, [Span(text, Ink(f"on:{colour}", colour))])
        for x, y, text, colour in places
    ]
    middle = next((label.y for label in labels if label.x <= 1), rows // 2)
    return [*labels, Label((width - 1) // 2, middle, face.arrows(face.ground)[:1])]


@cache
def _wedge(height: int, width: int, key: str) -> Flags:
    """The part of a cell that is nearest to one side."""
    down = np.linspace(-1, 1, 2 * height + 1)[1::2, None]
    right = np.linspace(-1, 1, 2 * width + 1)[1::2]
    towards = ARROWS[key][0] * down + ARROWS[key][1] * right
    wedge: Flags = towards >= np.maximum(abs(down), abs(right))
    return wedge
