"""A curve between the marks of random and of optimal play."""

import math
from typing import NamedTuple

from lakegame.numerals import fitted, percent
from lakegame.render.canvas import Canvas
from lakegame.render.look import HEAT_LEVELS, Ink
from lakegame.training.series import Series

AXIS = 6
RISING = " ▁▂▃▄▅▆▇█"


class Marks(NamedTuple):
    measure: str
    random: float
    optimal: float
    highest: float = -math.inf
    """A policy can win more than the optimal one, which also counts the time that it takes."""

    @property
    def ends(self) -> tuple[float, float]:
        low, high = sorted((self.random, self.optimal))
        return low, self.highest if self.highest > high + 0.1 * (high - low) else high

    def including(self, *series: Series) -> "Marks":
        points = (point for each in series for point in each if point is not None)
        return self._replace(highest=max(points, default=-math.inf))

    def label(self, value: float) -> str:
        return (
            percent(value)
            if self.measure == "win_rate"
            else fitted(value, 5, 2 if abs(value) < 10 else 0)
        )

    def rise(self, value: float, rows: int) -> float:
        """Rows above the chart's floor. Its ends run through the middle of the outer rows."""
        low, high = self.ends
        share = (value - low) / (high - low) if high > low else float(value >= high)
        return min(max(0.5 + share * (rows - 1), 1 / 8), rows - 0.01)

    def row(self, value: float, rows: int) -> int:
        return rows - 1 - int(self.rise(value, rows))


def paint_axes(marks: Marks, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    for y in range(height):
        canvas.put(AXIS - 1, y, "│", Ink("track"))
    for value in (marks.ends[1], marks.random, marks.optimal):
        y = marks.row(value, height)
        canvas.put(0, y, f"{marks.label(value):>{AXIS - 1}}", Ink("muted"))
        if value in (marks.random, marks.optimal):
            canvas.put(AXIS - 1, y, "┤" + "╌" * width, Ink("track"))
    return canvas


def paint_chart(
    series: Series, marks: Marks, width: int, height: int, colour: str | None = None
) -> Canvas:
    """One entry of `series` for each column right of the axis; without `colour`, in heat."""
    canvas = paint_axes(marks, width, height)
    for x, point in enumerate(series, AXIS):
        eighths = 0 if point is None else round(8 * marks.rise(point, height))
        for row in range(-(-eighths // 8)):
            shade = colour or f"heat{round((HEAT_LEVELS - 1) * (0.2 + 0.6 * (row + 1) / height))}"
            canvas.put(x, height - 1 - row, RISING[min(eighths - 8 * row, 8)], Ink(shade))

    name_marks(canvas, marks)
    return canvas


def name_marks(canvas: Canvas, marks: Marks) -> None:
    # A curve starts low and ends high, which usually leaves these two corners for the names.
    width, height = canvas.width, canvas.height
    _name_mark(canvas, marks.row(marks.optimal, height), "optimal", range(AXIS, width - 6))
    _name_mark(canvas, marks.row(marks.random, height), "random", range(width - 6, AXIS - 1, -1))


def _name_mark(canvas: Canvas, y: int, name: str, places: range) -> None:
    """Write the name at the first place that is wholly off the curve or wholly on it."""
    filled = [character in RISING[3:] for character in canvas.characters[y]]
    even = (x for x in places if len(set(filled[x : x + len(name)])) == 1)
    x = next(even, places.start)
    under = canvas.inks[y][x].colour
    canvas.put(x, y, name, Ink(f"faint:{under}", under) if filled[x] else Ink("muted"))


def draw_ghost(canvas: Canvas, series: Series, marks: Marks) -> None:
    """A thin line over a chart, to compare with."""
    for x, point in enumerate(series, AXIS):
        if point is not None:
            row, third = divmod(int(3 * marks.rise(point, canvas.height)), 3)
            y = canvas.height - 1 - row
            if not canvas.characters[y][x].isalpha():
                under = canvas.inks[y][x].colour if canvas.characters[y][x] in RISING[5:] else None
                canvas.put(x, y, "▁━▔"[third], Ink("player", under))
