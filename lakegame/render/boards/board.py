"""A board of characters: its cells at the largest size that fits, and the marks between them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from lakegame.render.boards.faces import Face, face_of
from lakegame.render.boards.glyphs import Painter, Tile, painter_of
from lakegame.render.boards.grid import Grid
from lakegame.render.boards.marks import draw_marks, over_wind_row
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.worlds.kind import Cell, WorldKind

FEW_STATES = 100
"""On a board of fewer, even cells three characters wide get an overlay's numbers."""
FOOTPRINTS = {(-1, 0): "▴", (1, 0): "▾", (0, -1): "◂", (0, 1): "▸"}


class Highlight(NamedTuple):
    colour: str
    border: str
    brackets: str
    """For boards with no room between their cells."""


FRAMES = {
    "flagged": Highlight("bad", "╔═╗║╚╝", "[]"),
    "player": Highlight("player", "╭─╮│╰╯", "()"),
    "source": Highlight("source", "╭─╮│╰╯", "()"),
    "updated": Highlight("updated", "┏━┓┃┗┛", "[]"),
    "selected": Highlight("accent", "╔═╗║╚╝", "[]"),
}


def paint_board(scene: Scene, width: int, height: int) -> Canvas:
    return over_wind_row(scene.world.rules.wind, height, partial(paint_cells, scene, width))


def paint_cells(scene: Scene, width: int, height: int) -> Canvas:
    kind, painter = scene.world.kind, painter_of(scene.world)
    grid = Grid.fitting(kind, width, height, kind.cell(scene.focus))
    canvas = Canvas(*grid.size)
    canvas.grid = grid
    frames = {cell: FRAMES[why] for cell, why in scene.frames().items()}
    walked = {kind.cell(state) for state in scene.trail}
    cells: Iterable[Cell] = product(grid.rows, grid.columns)
    if _is_crowded(scene, grid):
        _draw_crowd(canvas, grid, replace(scene, player=None, route=(), also_updated=()), painter)
        special = {*frames, *walked, *map(kind.cell, (*scene.route, *scene.also_updated))}
        cells = filter(grid.shows, special)
    for cell in filter(kind.holds, cells):
        state = kind.state_at(cell, scene.focus)
        tile = _tile(scene, state, grid, painter)
        if not grid.gap and cell in frames and not tile.player:
            tile = tile._replace(ground=frames[cell].colour, brackets=frames[cell].brackets)
        elif state in scene.also_updated:
            tile = tile._replace(brackets="{}")
        x, y = grid.corner(cell)
        canvas.paste(x, y, painter.draw(tile))
        if not grid.gap and cell in walked and canvas.characters[y][x] == " ":
            canvas.put(x, y, "•", Ink(f"on:{tile.ground}", tile.ground))
    if grid.gap:
        for cell, frame in frames.items():
            _draw_frame(canvas, grid, cell, Ink(frame.colour), frame.border)
        if not scene.traces:
            _draw_trail(canvas, grid, [kind.cell(state) for state in scene.trail or scene.route])
    else:
        _point_beyond(canvas, grid, kind)
    _draw_walls(canvas, grid, painter)
    draw_marks(canvas, grid, scene)
    return canvas


def _is_crowded(scene: Scene, grid: Grid) -> bool:
    return not grid.gap and grid.cell_width < 5 and scene.world.states >= FEW_STATES


def _tile(scene: Scene, state: int, grid: Grid, painter: Painter) -> Tile:
    width, height = grid.cell_width, grid.cell_height
    if not grid.gap and painter.has_wall_to_east(scene.world.kind.cell(state)):
        width -= 1
    face = face_of(scene, state, min(width, 4) if scene.every_value and width < 13 else width)
    if _is_crowded(scene, grid) and not (scene.overlay and scene.overlay.verdicts):
        face = Face(face.ground, face.best, face.on_route)
    return painter.furnish(scene, state, Tile(width, height, face.ground or painter.ground, face))


def _draw_crowd(canvas: Canvas, grid: Grid, scene: Scene, painter: Painter) -> None:
    """Thousands of cells too small for numbers, of which only a few dozen differ."""
    kind = scene.world.kind
    states = [kind.state_at(cell, scene.focus) for cell in product(grid.rows, grid.columns)]
    looks = list(zip(scene.likeness(states), painter.things(scene, states), strict=True))
    drawn = {
        look: painter.draw(_tile(scene, state, grid, painter))
        for look, state in dict(zip(looks, states, strict=True)).items()
    }
    across = len(grid.columns)
    for y in range(len(grid.rows)):
        row = [drawn[look] for look in looks[y * across : (y + 1) * across]]
        canvas.characters[y] = [each for tile in row for each in tile.characters[0]]
        canvas.inks[y] = [each for tile in row for each in tile.inks[0]]
    for cell in product(grid.rows[-1:], grid.columns):
        if not kind.holds(cell):
            canvas.put(*grid.corner(cell), " " * grid.cell_width, Ink())


def _draw_frame(canvas: Canvas, grid: Grid, cell: Cell, ink: Ink, border: str) -> None:
    top_left, across, top_right, upright, bottom_left, bottom_right = list(border)
    (x, y), width = grid.corner(cell), grid.cell_width
    canvas.put(x - 1, y - 1, top_left + across * width + top_right, ink)
    for row in range(y, y + grid.cell_height):
        canvas.put(x - 1, row, upright, ink)
        canvas.put(x + width, row, upright, ink)
    canvas.put(x - 1, y + grid.cell_height, bottom_left + across * width + bottom_right, ink)


def _draw_walls(canvas: Canvas, grid: Grid, painter: Painter) -> None:
    for row in grid.rows:
        for column in grid.columns[:-1]:
            if painter.has_wall_to_east((row, column)):
                x, y = grid.corner((row, column + 1))
                goes_on = row + 1 in grid.rows and painter.has_wall_to_east((row + 1, column))
                foot = ("█" if goes_on else "▀") * grid.gap
                for line, block in enumerate("█" * grid.cell_height + foot):
                    canvas.put(x - 1, y + line, block, Ink("wall"))


def _draw_trail(canvas: Canvas, grid: Grid, cells: list[Cell]) -> None:
    for here, there in pairwise(cells):
        down, right = there[0] - here[0], there[1] - here[1]
        if footprint := FOOTPRINTS.get((down, right)):
            x, y = grid.corner(max(here, there))
            if down:
                x, y = x + (grid.cell_width - 1) // 2, y - 1
            else:
                x, y = x - 1, y + (grid.cell_height - 1) // 2
            canvas.put(x, y, footprint, Ink("player", bold=True))


def _point_beyond(canvas: Canvas, grid: Grid, kind: WorldKind) -> None:
    """Mark each side on which the board goes on."""
    across, down = canvas.width // 2, canvas.height // 2
    for hidden, x, y, sign in (
        (grid.rows.start > 0, across, 0, "▲"),
        (grid.rows.stop < kind.rows, across, canvas.height - 1, "▼"),
        (grid.columns.start > 0, 0, down, "◀"),
        (grid.columns.stop < kind.columns, canvas.width - 1, down, "▶"),
    ):
        if hidden:
            canvas.put(x, y, sign, Ink("on:accent", "accent"))
