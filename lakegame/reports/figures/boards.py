"""A board with its values and best actions, in clean lines."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from lakegame.base.numerals import plain
from lakegame.exact.route import shown_start
from lakegame.render.boards.faces import Face, face_of
from lakegame.render.boards.glyphs import Tile, painter_of
from lakegame.render.boards.scene import Scene
from lakegame.render.look import look_for
from lakegame.render.values import Values
from lakegame.reports.figures import ShownFigure
from lakegame.reports.report import shown_for
from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.world import World

LOOK = look_for(light=True)
GROUNDS = {"water": "#22456e", "finish": "gain"}
"""The screen's colour, without its art, would be taken for heat."""
LONGEST_WITH_TEXT = 20
INK = "#14202e"


def figure_of(world: World, values: Values, about: str, numbers: bool = True) -> Figure:
    kind, painter, scene = world.kind, painter_of(world), Scene(world, values, shown_start(world))
    side = max(kind.rows, kind.columns)
    inches = min(1.1, 10 / side)
    size = (max(kind.columns * inches, 5) + 0.3, kind.rows * inches + 0.9)
    figure = ShownFigure(figsize=size, layout="constrained")
    axes, colours = figure.subplots(), np.ones((kind.rows, kind.columns, 3))
    arrows, has_text = [], side <= LONGEST_WITH_TEXT
    for cell in filter(kind.holds, product(range(kind.rows), range(kind.columns))):
        state = kind.state_at(cell, scene.focus)
        face = face_of(scene, state, 5)
        if not numbers:
            face = Face(best=face.best)
        tile = painter.furnish(scene, state, Tile(0, 0, face.ground or painter.ground, face))
        tile = tile._replace(ground=GROUNDS.get(tile.ground, tile.ground))
        colours[cell] = to_rgb(LOOK.colour(tile.ground))
        arrows += [(*cell, *ARROWS[action.key]) for action in face.best if action.is_move]
        if has_text:
            _write(axes, cell, tile, painter.caption(tile), 13 * inches, world.playable[state])
        if painter.has_wall_to_east(cell) and cell[1] + 1 < kind.columns:
            axes.plot([cell[1] + 0.5] * 2, [cell[0] - 0.5, cell[0] + 0.5], color=INK, linewidth=5)
    edges = [np.arange(count + 1) - 0.5 for count in (kind.columns, kind.rows)]
    axes.pcolormesh(*edges, colours, edgecolors="white", linewidth=2 * inches)
    if arrows:
        _draw_arrows(axes, np.array(arrows).T, over_a_value=has_text and numbers)
    axes.set(aspect="equal", xlim=(-0.5, kind.columns - 0.5), ylim=(kind.rows - 0.5, -0.5))
    axes.set_axis_off()
    for column, push in enumerate(world.rules.wind if has_text else ()):
        axes.text(column, kind.rows - 0.4, f"wind {push}" if push else "", ha="center", va="top")
    caption = shown_for(world, scene.focus)
    if numbers and not has_text:
        caption = (
            f"Warmer is worth more, from {plain(scene.scale[0], 3)} to {plain(scene.scale[1], 3)}."
        )
    axes.set_title(f"{world.title}: {about}\n{caption}".strip(), fontsize=11)
    return figure


def _write(axes: Axes, cell: Cell, tile: Tile, caption: str, size: float, playable: bool) -> None:
    (row, column), face, ink = cell, tile.face, LOOK.colour(f"on:{tile.ground}")

    def put(down: float, text: str, scale: float = 1) -> None:
        axes.text(column, row + down, text, color=ink, size=size * scale, ha="center", va="center")

    if not playable:
        put(0, caption)
        return
    axes.text(column - 0.44, row - 0.44, caption, color=ink, size=size * 0.75, va="top")
    letters = " ".join(action.symbol for action in face.best if not action.is_move)
    put(-0.1, letters, 1.3 if len(letters) < 6 else 0.7)
    put(0.3 if face.best else 0, face.value.replace("-", "−"))


def _draw_arrows(axes: Axes, arrows: np.ndarray, over_a_value: bool) -> None:
    """One is centred. Tied ones start from the same point."""
    rows, columns, down, right = arrows
    _, cell, counts = np.unique(arrows[:2], axis=1, return_inverse=True, return_counts=True)
    alone = counts[cell.ravel()] == 1
    length = np.where(alone, 0.42, 0.27)
    x, y = columns - right * alone * length / 2, rows - down * alone * length / 2
    axes.quiver(
        *(x, y - 0.12 * over_a_value, right * length, down * length),
        angles="xy",
        scale_units="xy",
        scale=1,
        units="xy",
        width=0.04,
        headwidth=4,
        headlength=4,
        headaxislength=3.6,
        color=INK,
    )
