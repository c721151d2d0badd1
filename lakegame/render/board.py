"""A board: its cells at the largest size that fits, and the marks between them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import NamedTuple

from lakegame.render.canvas import Canvas, Zone
from lakegame.render.cliff import CliffPainter
from lakegame.render.lake import LakePainter
from lakegame.render.look import TRACE_LEVELS, Ink
from lakegame.render.scene import Scene, Tile
from lakegame.render.taxi import TaxiPainter
from lakegame.render.tiles import Painter
from lakegame.worlds.kind import Cell, WorldKind

PAINTERS: dict[str, Painter] = {
    "lake": LakePainter(),
    "taxi": TaxiPainter(),
    "cliff": CliffPainter(),
}
TALLEST_CELL = 11
HEAVY, ROUND, DOUBLE = "┏━┓┃┗┛", "╭─╮│╰╯", "╔═╗║╚╝"
THIN, DASHED = "┌─┐│└┘", "┌╌┐╎└┘"
TRACE_SIGNS = "··••●●"
FAINTEST_TRACE = 0.02
FOOTPRINTS = {(-1, 0): "▴", (1, 0): "▾", (0, -1): "◂", (0, 1): "▸"}


class Grid(NamedTuple):
    """Which cells are seen, and how large."""

    rows: range
    columns: range
    cell_width: int
    cell_height: int
    gap: int

    @classmethod
    def fitting(cls, kind: WorldKind, width: int, height: int, focus: Cell) -> "Grid":
        cell_height = min((height - 1) // kind.rows - 1, TALLEST_CELL)
        cell_width = (width - 1) // kind.columns - 1
        if cell_height >= 1 and cell_width >= 3:
            # Characters are about twice as tall as wide; numbers need a little more than square.
            cell_height = min(cell_height, max(1, (cell_width + 1) // 2))
            cell_width = min(cell_width, max(3 * cell_height + 2, 7))
            return cls(range(kind.rows), range(kind.columns), cell_width, cell_height, 1)
        cell_width = 5 if 5 * kind.columns <= width and kind.rows <= height else 3
        rows = _around(focus[0], height, kind.rows)
        return cls(rows, _around(focus[1], width // cell_width, kind.columns), cell_width, 1, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self.corner((self.rows.stop, self.columns.stop))

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def corner(self, cell: Cell) -> tuple[int, int]:
        x = (cell[1] - self.columns.start) * (self.cell_width + self.gap) + self.gap
        return x, (cell[0] - self.rows.start) * (self.cell_height + self.gap) + self.gap


def _around(centre: int, room: int, count: int) -> range:
    first = min(max(centre - room // 2, 0), max(count - room, 0))
    return range(first, min(first + room, count))


def paint_board(scene: Scene, width: int, height: int, raised: bool = True) -> Canvas:
    """The board, no larger than the room given. `raised` cells need colour to look right."""
    kind, painter = scene.world.kind, PAINTERS[scene.world.rules.kind]
    grid = Grid.fitting(kind, width, height, kind.cell(scene.focus))
    canvas = Canvas(*grid.size)
    frames = _frames(scene)
    walked = {kind.cell(state) for state in scene.trail}
    blank = Tile(grid.cell_width, grid.cell_height, painter.ground)

    def draw(cell: Cell) -> None:
        tile = painter.furnish(scene, kind.state_at(cell, scene.focus), blank)
        if not grid.gap and cell in frames and not tile.player:
            colour, border = frames[cell]
            tile = tile._replace(
                ground=colour, brackets={ROUND: "()", DASHED: "{}"}.get(border, "[]")
            )
        x, y = grid.corner(cell)
        canvas.paste(x, y, painter.draw(tile))
        if grid.gap and raised and tile.ground != "water":
            canvas.put(x, y + tile.height, "▀" * tile.width, Ink(f"side:{tile.ground}"))
        elif not grid.gap and cell in walked and not (tile.player or tile.label or cell in frames):
            canvas.put(x, y, "•", Ink("player", tile.ground))

    cells: Iterable[Cell] = product(grid.rows, grid.columns)
    if not grid.gap and blank.width < 5:
        _draw_crowd(canvas, grid, replace(scene, player=None), painter, blank)
        cells = (cell for cell in {*frames, *walked} if grid.shows(cell))
    for cell in cells:
        draw(cell)

    if grid.gap:
        for cell, (colour, border) in frames.items():
            _draw_frame(canvas, grid, cell, Ink(colour), border)
        _draw_walls(canvas, grid, painter)
        if not scene.traces:
            _draw_trail(canvas, grid, [kind.cell(state) for state in scene.trail])
    else:
        _point_beyond(canvas, grid, kind)
    _draw_traces(canvas, grid, scene)
    pitch = (grid.cell_width + grid.gap, grid.cell_height + grid.gap)
    inside = (canvas.width - grid.gap, canvas.height - grid.gap)
    first = (grid.rows.start, grid.columns.start)
    canvas.zones.append(Zone(grid.gap, grid.gap, *inside, "board", "", 0, first, pitch))
    return canvas


def _draw_crowd(canvas: Canvas, grid: Grid, scene: Scene, painter: Painter, blank: Tile) -> None:
    """Thousands of cells too small for numbers, of which only a few dozen differ."""
    kind = scene.world.kind
    states = [kind.state_at(cell, scene.focus) for cell in product(grid.rows, grid.columns)]
    looks = list(zip(scene.likeness(states), painter.things(scene, states), strict=True))
    drawn = {
        look: painter.draw(painter.furnish(scene, state, blank))
        for look, state in dict(zip(looks, states, strict=True)).items()
    }
    across = len(grid.columns)
    for y in range(len(grid.rows)):
        row = [drawn[look] for look in looks[y * across : (y + 1) * across]]
        canvas.characters[y] = [each for tile in row for each in tile.characters[0]]
        canvas.inks[y] = [each for tile in row for each in tile.inks[0]]


def _frames(scene: Scene) -> dict[Cell, tuple[str, str]]:
    """The highlighted cells, the most important last."""

    def in_view(states: Iterable[int]) -> list[int]:
        return [state for state in islice(states, 500) if _shown(scene, state)]

    wanted = (
        *((state, "bad", DOUBLE) for state in in_view(scene.flagged)),
        *((state, "imagined", DASHED) for state in in_view(scene.imagined)),
        *((state, "updated", THIN) for state in in_view(scene.also_updated)),
        (scene.player, "player", ROUND),
        (scene.source, "source", ROUND),
        (scene.updated[0] if scene.updated else None, "updated", HEAVY),
        (scene.selected, "accent", DOUBLE),
    )
    cell = scene.world.kind.cell
    return {cell(state): (colour, border) for state, colour, border in wanted if state is not None}


def _shown(scene: Scene, state: int) -> bool:
    """Taxi's board shows the states of one passenger and destination."""
    kind = scene.world.kind
    return kind.state_at(kind.cell(state), scene.focus) == state


def _draw_traces(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    """A dot at the edge that each traced move leaves by, smaller and fainter as it fades."""
    kind, width, height = scene.world.kind, grid.cell_width, grid.cell_height
    across, down = (width - 1) // 2, (height - 1) // 2
    # A little off the middle, so that the moves both ways between two cells can be seen.
    edges = {"left": (-1, down), "right": (width, down), "up": (across - 1, -1)}
    edges["down"] = (across + 1, height)
    for (state, action), trace in scene.traces.items():
        if trace >= FAINTEST_TRACE and _shown(scene, state) and grid.shows(kind.cell(state)):
            x, y = grid.corner(kind.cell(state))
            right, below = (
                edges.get(kind.actions[action].key, (width, height)) if grid.gap else (0, 0)
            )
            level = min(int(trace * TRACE_LEVELS), TRACE_LEVELS - 1)
            canvas.put(x + right, y + below, TRACE_SIGNS[level], Ink(f"trace{level}", bold=True))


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
                for line, block in enumerate("█" * grid.cell_height + ("█" if goes_on else "▀")):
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
