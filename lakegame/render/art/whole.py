"""A whole board, at a size of its own choosing. A web page scales it to fit."""

import numpy as np

from lakegame.render.art.picture import paint_picture
from lakegame.render.art.pixels import CODES, to_canvas
from lakegame.render.boards.board import paint_board
from lakegame.render.boards.glyphs import painter_of
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas

CELL_SIZES = {4: (14, 6), 6: (12, 4), 12: (7, 3), 16: (6, 2)}
"""For boards of up to so many cells a side: the characters that one cell takes."""
LONGEST_WITH_ARROWS = 32
PIXELS = {"H": "d", "G": "y", "#": "1"}


def paint_whole(scene: Scene) -> Canvas:
    kind = scene.world.kind
    side, wind_row = max(kind.rows, kind.columns), 1 if scene.world.rules.wind else 0
    for longest, (width, height) in CELL_SIZES.items():
        if side <= longest:
            return paint_picture(scene, width * kind.columns, height * kind.rows + wind_row)
    if side <= LONGEST_WITH_ARROWS:
        return paint_board(scene, 3 * kind.columns, kind.rows + wind_row)
    return _paint_from_afar(scene)


def _paint_from_afar(scene: Scene) -> Canvas:
    """One pixel for each cell."""
    world = scene.world
    rows, columns = world.kind.rows, world.kind.columns
    things = np.array(painter_of(world).things(scene, list(range(world.states))))
    pixels = np.where(scene.known, CODES["heat0"] + scene.heat, ord("i")).astype(np.uint8)
    for thing, colour in PIXELS.items():
        pixels[things == thing] = ord(colour)
    for state in np.flatnonzero(np.char.str_len(things) > 1).tolist():  # An exit's number.
        pixels[state] = ord("4" if world.kind.is_won(state) else "5")
    pixels[list(scene.route)] = ord("N")
    pixels[list(scene.trail)] = ord("u")
    pixels = np.append(pixels, np.full(rows * columns - world.states, ord("k"), np.uint8))
    pixels = pixels.reshape(rows, columns)
    if scene.player is not None:
        row, column = world.kind.cell(scene.player)
        pixels[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = ord("r")
    return to_canvas(np.pad(pixels, ((0, rows % 2), (0, 0)), constant_values=ord("k")))
