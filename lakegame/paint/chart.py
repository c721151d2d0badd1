"""A curve between the marks of random and of optimal play."""

from typing import NamedTuple

from lakegame.figures import fitted, percent
from lakegame.learning.curve import Series
from lakegame.paint.canvas import Canvas
from lakegame.paint.look import HEAT_LEVELS, Ink

AXIS = 6
RISING = " ▁▂▃▄▅▆▇█"


class Marks(NamedTuple):
    measure: str
    random: float
    optimal: float

    def label(self, value: float) -> str:
        return percent(value) if self.measure == "win_rate" else fitted(value, 4)

    def rise(self, value: float, rows: int) -> float:
        """Rows above the chart's floor. The marks run through the middle of its outer rows."""
        low, high = sorted((self.random, self.optimal))
        share = (value - low) / (high - low) if high > low else float(value >= high)
        return min(max(0.5 + share * (rows - 1), 1 / 8), rows)


def paint_chart(
    series: Series, marks: Marks, width: int, height: int, colour: str | None = None
) -> Canvas:
    """One entry of `series` for each column right of the axis; without `colour`, in heat."""
    canvas = Canvas(width, height)
    named = [("random", marks.random), ("optimal", marks.optimal)]
    low, high = sorted(named, key=lambda mark: mark[1])
    for y in range(height):
        canvas.put(AXIS - 1, y, "│", Ink("track"))
    for y, (_, value) in ((0, high), (height - 1, low)):
        canvas.put(0, y, f"{marks.label(value):>{AXIS - 1}}", Ink("muted"))
        canvas.put(AXIS - 1, y, "┤" + "╌" * width, Ink("track"))

    for x, point in enumerate(series, AXIS):
        eighths = 0 if point is None else round(8 * marks.rise(point, height))
        for row in range(-(-eighths // 8)):
            shade = colour or f"heat{round((HEAT_LEVELS - 1) * (0.2 + 0.6 * (row + 1) / height))}"
            canvas.put(x, height - 1 - row, RISING[min(eighths - 8 * row, 8)], Ink(shade))

    # A curve starts low and ends high, which usually leaves these two corners for the names.
    _name_mark(canvas, 0, high[0], range(AXIS, width - len(high[0]) + 1))
    _name_mark(canvas, height - 1, low[0], range(width - len(low[0]), AXIS - 1, -1))
    return canvas


def _name_mark(canvas: Canvas, y: int, name: str, places: range) -> None:
    """Write the name at the first place that is wholly off the curve or wholly on it."""
    filled = [character in RISING[3:] for character in canvas.characters[y]]
    even = (x for x in places if len(set(filled[x : x + len(name)])) == 1)
    x = next(even, places.start)
    under = canvas.inks[y][x].colour
    canvas.put(x, y, name, Ink(f"faint:{under}", under) if filled[x] else Ink("muted"))
