"""Digits large enough for the back of a room."""

from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink

# Five rows of pixels each.
GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    ".": ". . . . #",
    "-": ".. .. ## .. ..",
    "?": "### ..# .## ... .#.",
    "%": "##..# ##.#. ..#.. .#.## #..##",
    "…": "... ... ... ... #.#",
    "<": "..# .#. #.. .#. ..#",
    ">": "#.. .#. ..# .#. #..",
    "e": "... ### ### #.. ###",
}
HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def paint_big(
    number: str, colour: str, width: int, height: int, whole_cells: bool = False
) -> Canvas:
    """As large as fits. ASCII has no half blocks, and needs `whole_cells`."""
    glyphs = [GLYPHS.get(sign, GLYPHS["?"]).split() for sign in number.replace(",", "")]
    rows = [".".join(glyph[y] for glyph in glyphs) for y in range(5)]
    scale = max(min(width // len(rows[0]), 2 * height // 5, 4), 1)
    tall = scale + scale % 2 if whole_cells else scale
    rows = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(tall)]
    rows += ["." * len(rows[0])] * (len(rows) % 2)
    canvas = Canvas(len(rows[0]), len(rows) // 2)
    for y in range(canvas.height):
        pairs = zip(rows[2 * y], rows[2 * y + 1], strict=True)
        canvas.put(0, y, "".join(HALVES[upper + lower] for upper, lower in pairs), Ink(colour))
    return canvas
