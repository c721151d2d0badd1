"""What any board gets, with art or without: traces, updates on their way, and the wind."""

from collections.abc import Callable

from lakegame.render.boards.grid import Grid
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink

TRACE_SIGNS = "··••●●"
FAINTEST_TRACE = 0.02


def draw_marks(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    _draw_traces(canvas, grid, scene)
    if scene.flow and scene.flowed is not None:
        _draw_flow(canvas, grid, scene, scene.flowed * len(scene.flow))


def _draw_traces(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    """A dot at the edge that each traced move leaves by, smaller and paler as it fades."""
    kind, width, height = scene.world.kind, grid.cell_width, grid.cell_height
    # Off the middle, where the values are, and so that both ways between two cells can be seen.
    edges = {
        "left": (-grid.gap, height // 2),
        "right": (width - 1 + grid.gap, (height - 1) // 2 if grid.gap else height // 2),
        "up": (width - 1 - width // 4, -grid.gap),
        "down": (width // 4, height - 1 + grid.gap),
    }
    for (state, action), trace in scene.traces.items():
        cell = kind.cell(state)
        if trace < FAINTEST_TRACE or not (scene.shows(state) and grid.shows(cell)):
            continue
        x, y = grid.corner(cell)
        right, down = edges.get(kind.actions[action].key, (width - 1, height - 1))
        if width <= 5 and not grid.gap:
            right = 0
        ground = canvas.ground_at(x + right, y + down)
        sign = TRACE_SIGNS[min(int(trace * len(TRACE_SIGNS)), len(TRACE_SIGNS) - 1)]
        if canvas.is_free(x + right, y + down, 1):
            canvas.put(x + right, y + down, sign, Ink(f"trace:{ground}", ground, trace > 0.5))


def _draw_flow(canvas: Canvas, grid: Grid, scene: Scene, place: float) -> None:
    """A spark, part of the way from the cell learned from to the cell that learns."""
    index = min(int(place), len(scene.flow) - 1)
    cells = [scene.world.kind.cell(state) for state in scene.flow[index]]
    if all(map(grid.shows, cells)):
        (x, y), (to_x, to_y) = map(grid.middle, cells)
        share = place - index
        spark = " ◆ " if grid.cell_width > 5 else "◆"
        left = round(x + (to_x - x) * share) - len(spark) // 2
        top = round(y + (to_y - y) * share)
        if canvas.is_free(left, top, len(spark)):
            canvas.put(left, top, spark, Ink("#ffffff", "deep-source", True))


def over_wind_row(wind: tuple[int, ...], height: int, paint: Callable[[int], Canvas]) -> Canvas:
    """With a row that says how hard the wind blows. `paint` draws the board, in so many rows."""
    if not wind or height < 2:
        return paint(height)
    board = paint(height - 1)
    grid, canvas = board.grid, Canvas(board.width, board.height + 1)
    assert grid
    canvas.paste(0, 0, board)
    canvas.grid = grid
    for column in grid.columns:
        if wind[column]:
            text = f"↑{wind[column]}".center(grid.cell_width)
            canvas.put(grid.corner((0, column))[0], board.height, text, Ink("accent", bold=True))
    calm = next((place for place, column in enumerate(grid.columns) if wind[column]), 0)
    if calm * grid.cell_width >= len("wind "):
        canvas.put(grid.corner((0, grid.columns[calm]))[0] - 5, board.height, "wind", Ink("muted"))
    return canvas
