"""The row under a windy board that says how hard the wind blows in each column."""

from collections.abc import Callable

from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink


def over_wind_row(wind: tuple[int, ...], height: int, paint: Callable[[int], Canvas]) -> Canvas:
    """`paint` draws the board itself, in so many rows."""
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
