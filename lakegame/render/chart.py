"""Curves as bold lines, on a linear scale with a few round ticks."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from lakegame.base.numerals import brief_count, fitted, percent
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Span

AXIS = 6
"""The columns that the labels take."""
ROOM_FOR_A_CAPTION = 13
TAGS_APART = 30


class ChartLine(NamedTuple):
    episodes: Sequence[int]
    values: Sequence[float]
    colour: str
    tag: Span | None = None
    dotted: bool = False


@dataclass(frozen=True)
class Chart:
    measure: str
    span: int
    """The episodes at its right edge."""
    total: int
    """Those of the whole run."""
    lines: Sequence[ChartLine]
    """The most important last."""
    marks: dict[str, float] = field(default_factory=dict)
    """Levels to show by name. The range holds `optimal`; others show only if they are in it."""
    growing: bool = False
    """The newest point of the last line still moves, so the scale must not follow it down."""


class Scale(NamedTuple):
    """Ticks are a whole number of rows apart, so each is exactly where its value is."""

    step: float
    rows_apart: int
    top: int
    """The first row, counted up from the one where 0 would be."""
    rows: int
    below: str = ""
    """The label of one more row, for values that are off the scale."""

    @classmethod
    @lru_cache(64)
    def fitting(cls, measure: str, low: float, high: float, below: str, rows: int) -> "Scale":
        rows -= bool(below)
        power, choices = 10.0 ** math.floor(math.log10(high - low)), []
        for factor, apart in product((0.2, 0.5, 1, 2, 5, 10), range(1, rows)):
            step = factor * power
            bottom, top = round(low / step * apart), round(high / step * apart)
            if top - bottom < rows:
                filled = (top - bottom) / rows
                if top - (tick_under := bottom // apart * apart) < rows:
                    bottom = tick_under
                scale = cls(step, apart, bottom + rows - 1, rows, below)
                ticks = len(scale.ticks(measure))
                # The lines should fill it, with three or four ticks that do not touch.
                flaws = (
                    max(3 - ticks, 0)
                    + max(ticks - 3, 0) / 2
                    + (apart == 1)
                    + (factor in (0.2, 2)) / 2
                )
                choices.append((ticks > 1, filled - flaws / 4, scale))
        return max(choices)[-1]

    def ticks(self, measure: str) -> dict[int, str]:
        """By row."""
        levels = range(self.top, self.top - self.rows, -1)
        values = {
            y: round(level // self.rows_apart * self.step, 12)
            for y, level in enumerate(levels)
            if level % self.rows_apart == 0
        }
        if measure == "win_rate":
            return {y: percent(value) for y, value in values.items() if value <= 1}
        return {y: _tick(value) for y, value in values.items()}

    def depth(self, value: float) -> float:
        """In rows, from the middle of the first."""
        return self.top - value / self.step * self.rows_apart

    def pixel(self, value: float) -> int:
        """There are two pixels to a row."""
        depth = self.depth(value)
        if self.below and not -math.inf < depth <= self.rows - 0.5:
            return 2 * self.rows + 1
        return min(max(math.floor(2 * depth + 1 + 1e-9), 0), 2 * self.rows - 1)


def _range_of(chart: Chart) -> tuple[float, float, str]:
    """Its low and high ends, and what to call the values that it leaves out."""
    values = [value for line in chart.lines for value in line.values]
    finite = list(filter(math.isfinite, [*values, chart.marks.get("optimal", math.nan)])) or [0]
    high = max(finite)
    if chart.measure == "win_rate":
        return 0, 1 if high > 0.5 or not high else max(high, 0.01), ""
    if chart.measure in ("mean_steps", "error"):
        return 0, high or 1, ""
    fixed = [line.values for line in chart.lines]
    if chart.growing:
        fixed[-1] = fixed[-1][:-1]
    lows = [
        _lows(line.episodes, of, chart.span) for line, of in zip(chart.lines, fixed, strict=True)
    ]
    lowest, usual = (min(high - (abs(high) / 2 or 1), *each) for each in zip(*lows, strict=True))
    # A few early returns can be a hundred times worse than the rest, and would flatten them.
    low = lowest if high - lowest < 1.7 * (high - usual) else high - 1.3 * (high - usual)
    if min(finite) < low:
        return low, high, "lower"
    return low, high, "loops" if any(map(math.isinf, values)) else " " * chart.growing


def _lows(episodes: Sequence[int], values: Sequence[float], span: int) -> tuple[float, float]:
    """The lowest value, and the one that it stays above but for an eighth of the chart's width."""
    after = np.searchsorted(episodes, np.arange(65) * (span / 64)).tolist()
    found = sorted(filter(math.isfinite, (values[at] for at in after if at < len(values))))
    lowest = min(filter(math.isfinite, values), default=math.inf)
    return lowest, found[min(8, len(found) // 2)] if found else lowest


def _tick(value: float) -> str:
    if abs(value) >= 10_000:
        return "-" * (value < 0) + brief_count(abs(value))
    text = f"{value:g}"
    return text if len(text) < AXIS else fitted(value, AXIS - 1)


def episode_at(chart: Chart, x: int, width: int) -> int:
    """Along the line, that of the nearest point, whose score is known."""
    episode = min(max((x - AXIS) / max(width - AXIS - 1, 1), 0), 1) * chart.span
    points = chart.lines[-1].episodes if chart.lines else ()
    if points and episode <= points[-1]:
        episode = min(points, key=lambda point: abs(point - episode))
    return round(episode)


def paint_chart(
    chart: Chart, width: int, height: int, pointer: int | None = None, ascii_only: bool = False
) -> Canvas:
    """`pointer` is a column to mark."""
    canvas, columns = Canvas(width, height), width - AXIS
    rows = height - (2 if height >= ROOM_FOR_A_CAPTION else 1)
    if rows < 3 or columns < 2:
        return canvas
    chart = _within_span(chart)
    scale = Scale.fitting(chart.measure, *_range_of(chart), rows)
    _draw_scale(canvas, chart, scale)
    _draw_episodes(canvas, chart, rows)
    ends, lines = np.linspace(0, chart.span, columns), [ln for ln in chart.lines if ln.episodes]
    marks = _rows_of_marks(chart, scale)
    for y in marks:
        canvas.put(AXIS, y, "╌" * columns, Ink("dim"))
    if pointer is not None and pointer >= AXIS:
        for y in range(rows):
            canvas.put(pointer, y, "╎", Ink("muted"))
    _draw_lines(canvas, [(line, _path(scale, line, ends)) for line in lines], ascii_only)
    for y, name in marks.items():
        _name_mark(canvas, y, name, rows)
    return canvas


def _within_span(chart: Chart) -> Chart:
    """Each line is cut after its first point at or beyond the right edge."""
    lines = []
    for line in chart.lines:
        end = bisect_left(line.episodes, chart.span) + 1
        lines.append(line._replace(episodes=line.episodes[:end], values=line.values[:end]))
    return replace(chart, lines=lines)


def _draw_scale(canvas: Canvas, chart: Chart, scale: Scale) -> None:
    ticks = scale.ticks(chart.measure)
    for y in range(scale.rows):
        canvas.put(0, y, ticks.get(y, "").rjust(AXIS - 1), Ink("muted"))
        canvas.put(AXIS - 1, y, "┤" if y in ticks else "│", Ink("dim"))
    if scale.below:
        canvas.put(0, scale.rows, scale.below, Ink("muted"))


def _draw_episodes(canvas: Canvas, chart: Chart, y: int) -> None:
    span, columns, ink = chart.span, canvas.width - AXIS, Ink("muted")
    captions = [f"{span:,} episodes"]
    if span < chart.total:
        totals = (f"{chart.total:,} episodes", f"{brief_count(chart.total)} episodes")
        captions = [f"first {span:,} of {total}" for total in (*totals, f"{chart.total:,}")]
    caption = next((each for each in captions if len(each) <= canvas.width), captions[-1])
    if y == canvas.height - 1:
        start = "0" if len(caption) + 3 < columns else ""
        canvas.put(AXIS, y, start, ink)
        canvas.right(y, [Span(caption, ink)])
        return
    canvas.put(AXIS, y, "0" + f"{span:,}".rjust(columns - 1), ink)
    if span % 10 == 0:
        middle = f"{span // 2:,}"
        canvas.put(AXIS + (columns - len(middle)) // 2, y, middle, ink)
    caption = caption if span < chart.total else "episodes"
    centred = AXIS + (columns - len(caption)) // 2
    canvas.put(min(centred, canvas.width - len(caption)), y + 1, caption, ink)


def _rows_of_marks(chart: Chart, scale: Scale) -> dict[int, str]:
    """If two levels fall on one row, only the first is named."""
    rows: dict[int, str] = {}
    for name, value in chart.marks.items():
        if -0.5 <= scale.depth(value) <= scale.rows - 0.5:
            rows.setdefault(scale.pixel(value) // 2, name)
    return rows


def _path(scale: Scale, line: ChartLine, ends: np.ndarray) -> list[int]:
    """Its pixel in each column that it has reached."""
    reached = ends[: int(np.searchsorted(ends, line.episodes[-1])) + 1]
    pixels = np.array([scale.pixel(value) for value in line.values])
    # There are no numbers on the way to a value that is off the scale, so it jumps there.
    places = np.interp(reached, line.episodes, np.arange(len(pixels)))
    nearest, path = pixels[places.round().astype(int)], np.interp(reached, line.episodes, pixels)
    jumping = np.interp(reached, line.episodes, pixels > 2 * scale.rows) > 0
    result: list[int] = np.where(jumping, nearest, path.round().astype(int)).tolist()
    return result


def _draw_lines(canvas: Canvas, paths: list[tuple[ChartLine, list[int]]], ascii_only: bool) -> None:
    """Lines that coincide alternate by column, and their tags never share one."""
    colours: dict[tuple[int, int], list[str]] = defaultdict(list)
    for line, path in paths:
        for x, (before, pixel) in enumerate(pairwise([*path[:1], *path]), AXIS):
            if line.dotted:
                canvas.put(x, pixel // 2, "•", Ink(line.colour, bold=True))
                continue
            for y in range(min(before + 1, pixel), max(before - 1, pixel) + 1):
                colours[x, y].append(line.colour)
    shown = {(x, y): each[x // 2 % len(each)] for (x, y), each in colours.items()}
    for x, y in {(x, y // 2) for x, y in shown}:
        upper, lower = shown.get((x, 2 * y)), shown.get((x, 2 * y + 1))
        block = "█" if upper == lower or ascii_only else "▀" if upper else "▄"
        behind = lower if upper and block == "▀" else None
        canvas.put(x, y, block, Ink(upper or lower or "", behind, bold=True))
    apart = max(TAGS_APART, 3 * len(paths))
    for place, (line, path) in enumerate(reversed(paths)):
        for x in range(len(path) - 1 - 3 * place, 4, -apart) if line.tag else ():
            canvas.write(AXIS + x, path[x] // 2, [line.tag or ""])


def _name_mark(canvas: Canvas, y: int, name: str, rows: int) -> None:
    """On its dashes if no line is in the way, or else just over or under them."""
    for row, empty in ((y, "╌"), (y - 1, " "), (y + 1, " ")):
        text = "".join(canvas.characters[row]).replace("╎", empty) if 0 <= row < rows else ""
        # Learning starts low and ends high. Off its own row, a name keeps away from the ticks.
        find = text.find if name == "optimal" and row == y else text.rfind
        if (x := find(empty * len(name), AXIS)) >= 0:
            canvas.put(x, row, name, Ink("muted"))
            return
