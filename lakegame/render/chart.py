"""Curves as lines, with labelled axes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lakegame.numerals import brief_count, fitted, percent
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Span

AXIS = 6
"""The columns that the labels take."""


class ChartLine(NamedTuple):
    episodes: Sequence[float]
    values: Sequence[float]
    colour: str
    margins: Sequence[float] = ()
    """Half the height of a band around it, at each point."""
    tag: Span | None = None
    dotted: bool = False


@dataclass(frozen=True)
class Chart:
    measure: str
    span: int
    """The episodes at its right edge."""
    lines: Sequence[ChartLine]
    """The most important last."""
    marks: dict[str, float] = field(default_factory=dict)
    """Levels to show by name, such as optimal play's."""


class Scale(NamedTuple):
    low: float
    high: float
    unit: float
    """Above 0, each row is a like share nearer the top than the one below, down to about this."""

    @classmethod
    def of(cls, chart: Chart) -> "Scale":
        values = [*chart.marks.values(), *(value for line in chart.lines for value in line.values)]
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        if chart.measure == "win_rate":
            return cls(0.0, high or 1.0, 0.0)
        # Early returns can be a hundred times worse than good ones, and would flatten all else.
        unit = max(abs(high), 1.0) / 4
        return cls(min(low, high - 1e-6), high, unit if high - low > 12 * unit else 0.0)

    def depth(self, value: float) -> float:
        """From 0 at the top to 1 at the bottom."""
        gap, whole = min(max(self.high - value, 0), self.high - self.low), self.high - self.low
        if self.unit:
            return math.log1p(gap / self.unit) / math.log1p(whole / self.unit)
        return gap / whole

    def value_at(self, depth: float) -> float:
        whole = self.high - self.low
        if self.unit:
            return self.high - self.unit * math.expm1(depth * math.log1p(whole / self.unit))
        return self.high - depth * whole

    def row(self, value: float, rows: int) -> int:
        return round(self.depth(value) * (rows - 1))


def episode_at(chart: Chart, x: int, width: int) -> int:
    return round(min(max((x - AXIS) / max(width - AXIS - 1, 1), 0), 1) * chart.span)


def paint_chart(chart: Chart, width: int, height: int, pointer: int | None = None) -> Canvas:
    """`pointer` is a column to mark."""
    canvas, rows, columns = Canvas(width, height), height - 1, width - AXIS
    if rows < 2 or columns < 2:
        return canvas
    scale = Scale.of(chart)
    _draw_axes(canvas, chart, scale)
    if pointer is not None and pointer >= AXIS:
        for y in range(rows):
            canvas.put(pointer, y, "╎", Ink("muted"))

    ends = np.linspace(0, chart.span, columns)
    drawn = [line for line in chart.lines if len(line.episodes)]
    for line in drawn:
        if len(line.margins):
            _draw_band(canvas, scale, line, ends[ends <= line.episodes[-1]])
    for place, line in enumerate(drawn):
        reached = ends[: int(np.searchsorted(ends, line.episodes[-1])) + 1]
        # A policy that loops has an infinite return, which is drawn at the edge.
        values = np.interp(reached, line.episodes, np.clip(line.values, scale.low, scale.high))
        path = [scale.row(value, rows) for value in values]
        _draw_line(canvas, path, line)
        if line.tag and path:
            x = max(len(path) - 1 - 3 * place % columns, 0)
            canvas.write(AXIS + x, path[x], [line.tag])
    for name, value in chart.marks.items():
        _name_mark(canvas, scale.row(value, rows), name)
    return canvas


def _draw_axes(canvas: Canvas, chart: Chart, scale: Scale) -> None:
    rows, columns = canvas.height - 1, canvas.width - AXIS
    labels = {
        y: scale.value_at(y / (rows - 1)) for y in range(rows - 1, 1, -2 if rows < 12 else -3)
    }
    labels[0] = scale.high
    for y in range(rows):
        canvas.put(AXIS - 1, y, "│", Ink("dim"))
    for value in filter(math.isfinite, chart.marks.values()):
        y = scale.row(value, rows)
        labels[y] = value
        canvas.put(AXIS, y, "╌" * columns, Ink("track"))
    for y, value in labels.items():
        text = fitted(value, AXIS - 1, 2 if abs(value) < 1 else 1 if abs(value) < 10 else 0)
        label = percent(value) if chart.measure == "win_rate" else text
        canvas.put(0, y, label.rjust(AXIS - 1), Ink("muted"))
        canvas.put(AXIS - 1, y, "┤", Ink("dim"))

    last = f"{chart.span:,} episodes" if columns > 22 else f"{brief_count(chart.span)} episodes"
    canvas.put(AXIS, rows, "0" + last.rjust(columns - 1), Ink("muted"))
    middle = f"{chart.span // 2:,}"
    if (columns + len(middle)) // 2 + len(last) + 2 < columns:
        canvas.put(AXIS + (columns - len(middle)) // 2, rows, middle, Ink("muted"))


def _draw_band(canvas: Canvas, scale: Scale, line: ChartLine, ends: np.ndarray) -> None:
    means = np.interp(ends, line.episodes, line.values)
    margins = np.interp(ends, line.episodes, np.nan_to_num(line.margins))
    for x, (mean, margin) in enumerate(zip(means, margins, strict=True), AXIS):
        top, bottom = (scale.row(end, canvas.height - 1) for end in (mean + margin, mean - margin))
        if bottom > top:
            for y in range(top, bottom + 1):
                canvas.put(x, y, " ", Ink("text", f"band:{line.colour}"))


def _draw_line(canvas: Canvas, rows: list[int], line: ChartLine) -> None:
    for x, (before, row) in enumerate(pairwise([*rows[:1], *rows]), AXIS):
        top, bottom = sorted((before, row))
        corners = "╮╰" if row > before else "╭╯"
        stroke = corners[0] + "│" * (bottom - top - 1) + corners[1] if bottom > top else "─"
        if line.dotted:
            top, stroke = row, "·"
        for y, character in enumerate(stroke, top):
            canvas.put(x, y, character, Ink(line.colour, canvas.ground_at(x, y), bold=True))


def _name_mark(canvas: Canvas, y: int, name: str) -> None:
    """At the first place where no line is in the way."""
    row = "".join(canvas.characters[y])
    if (x := row.find("╌" * (len(name) + 1))) >= 0:
        canvas.put(x, y, name, Ink("muted"))
