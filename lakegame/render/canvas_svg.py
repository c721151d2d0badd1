"""A canvas as SVG, in both themes at once.

Rich's export draws blocks and lines with the reader's font, which leaves gaps in the art.
"""

from collections import defaultdict
from functools import cache
from html import escape
from itertools import groupby

from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink, look_for

WIDTH, HEIGHT = 6, 12
"""Of one character."""
BLOCKS = {"▀": (True, False), "▄": (False, True), "█": (True, True)}
"""Whether the upper and the lower half are filled."""
STROKES = {
    **dict.fromkeys("─━═", "m-3 0h6"),
    **dict.fromkeys("│┃║", "m0-6v12"),
    **dict.fromkeys("┌┏╔", "m3 0h-3v6"),
    **dict.fromkeys("┐┓╗", "m-3 0h3v6"),
    **dict.fromkeys("└┗╚", "m3 0h-3v-6"),
    **dict.fromkeys("┘┛╝", "m-3 0h3v-6"),
    "╭": "m3 0q-3 0-3 6",
    "╮": "m-3 0q3 0 3 6",
    "╰": "m3 0q-3 0-3-6",
    "╯": "m-3 0q3 0 3-6",
    "┤": "m-3 0h3m0-6v12",
    "╌": "m-1.5 0h3",
    "╎": "m0-3v6",
}
"""Paths from the middle of a character."""


@cache
def css_colour(role: str) -> str:
    light, dark = (look_for(light).colour(role) for light in (True, False))
    return light if light == dark else f"light-dark({light},{dark})"


def canvas_svg(canvas: Canvas, label: str) -> str:
    """`label` says what it shows, for those who cannot see it."""
    width, height = canvas.width * WIDTH, canvas.height * HEIGHT
    return (
        f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}" '
        f'style="--columns:{canvas.width}">{_pixels(canvas)}{_lines(canvas)}{_text(canvas)}</svg>'
    )


def _pixels(canvas: Canvas) -> str:
    """Each row of characters is two rows of square pixels, and each colour is one path."""
    paths: dict[str, list[str]] = defaultdict(list)
    for y, (characters, inks) in enumerate(zip(canvas.characters, canvas.inks, strict=True)):
        for half in (0, 1):
            colours = [
                ink.colour if character in BLOCKS and BLOCKS[character][half] else ink.background
                for character, ink in zip(characters, inks, strict=True)
            ]
            x = 0
            for colour, run in groupby(colours):
                length = len(list(run))
                if colour and colour != "page":
                    paths[colour].append(f"M{x} {2 * y + half}h{length}")
                x += length
    placing = f'transform="scale({WIDTH}) translate(0 .5)" shape-rendering="crispEdges"'
    return f"<g {placing}>{_paths(paths)}</g>"


def _lines(canvas: Canvas) -> str:
    paths: dict[str, list[str]] = defaultdict(list)
    for y, characters in enumerate(canvas.characters):
        for x, character in enumerate(characters):
            if character in STROKES:
                middle = f"M{x * WIDTH + WIDTH // 2} {y * HEIGHT + HEIGHT // 2}"
                paths[canvas.inks[y][x].colour].append(middle + STROKES[character])
    return f'<g fill="none" stroke-width="1.2">{_paths(paths)}</g>'


def _paths(paths: dict[str, list[str]]) -> str:
    return "".join(
        f'<path style="stroke:{css_colour(colour)}" d="{"".join(parts)}"/>'
        for colour, parts in paths.items()
    )


def _text(canvas: Canvas) -> str:
    """Each letter is centred on its own column, so any font lines up."""
    words: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for y, characters in enumerate(canvas.characters):
        letters: dict[Ink, list[int]] = defaultdict(list)
        for x, character in enumerate(characters):
            if character.strip() and character not in BLOCKS and character not in STROKES:
                letters[canvas.inks[y][x]].append(x)
        for ink, columns in letters.items():
            places = " ".join(str(x * WIDTH + WIDTH // 2) for x in columns)
            text = escape("".join(characters[x][0] for x in columns))
            words[ink.colour, ink.bold].append(
                f'<text x="{places}" y="{y * HEIGHT + 9}">{text}</text>'
            )
    groups = []
    for (colour, bold), texts in words.items():
        weight = ";font-weight:bold" if bold else ""
        groups.append(f'<g style="fill:{css_colour(colour)}{weight}">{"".join(texts)}</g>')
    return f'<g font-size="10" text-anchor="middle">{"".join(groups)}</g>'
