"""A comparison's curves, table and policies, for the screen and for the command."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from lakegame.analysis.compare.trials import Estimate, Summary, view_of
from lakegame.exact.chain import Chain
from lakegame.game.values import Values
from lakegame.numerals import percent
from lakegame.render.board import paint_board
from lakegame.render.canvas import Canvas
from lakegame.render.chart import AXIS, Marks
from lakegame.render.look import SERIES, Ink
from lakegame.render.scene import Overlay, Scene
from lakegame.render.text import Span, badge, muted, strong
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

HEADER = ("variant", "greedy", "training", "near optimal", "loops")


def tag(index: int) -> Span:
    """A variant's letter, which tells it apart even without its colour."""
    return badge(f"series{index % SERIES}", ascii_uppercase[index])


def cells(world: World, result: Summary) -> list[str]:
    def with_margin(estimate: Estimate, share: bool) -> str:
        mean, margin = (100 * part if share else part for part in estimate)
        decimals = 1 if share or abs(mean) >= 10 else 2
        spread = "" if math.isnan(margin) else f" ±{margin:.{decimals}f}"
        return f"{mean:.{decimals}f}{'%' * share}{spread}"

    wait = result.episodes_to_near_optimal
    return [
        with_margin(result.score, world.kind.measure == "win_rate"),
        with_margin(result.training_return, False),
        f"{wait:,.0f} eps" if math.isfinite(wait) else "never",
        percent(result.loop_share),
    ]


def paint_curve_pair(
    world: World,
    results: Sequence[Summary | None],
    optimal: float,
    width: int,
    height: int,
    chosen: int | None = None,
) -> Canvas:
    """Many bands would hide each other, so with a `chosen` variant only that one has a band."""
    canvas, half = Canvas(width, height), width // 2 - 1
    measure = world.kind.measure
    greedy = f"Greedy {'wins' if measure == 'win_rate' else 'return'}"
    for x, title, note, curve, kind, mark in (
        (0, "Training return", " · with exploring", "training_curve", "mean_return", None),
        (half + 2, greedy, " · exact; ╌ optimal", "greedy_curve", measure, optimal),
    ):
        lines = {i: (each.episodes, getattr(each, curve)) for i, each in enumerate(results) if each}
        canvas.write(x, 0, [strong(title), muted(note)])
        if lines:
            canvas.paste(x, 1, _paint_lines(lines, kind, mark, half, height - 1, chosen))
    return canvas


def _paint_lines(
    lines: Mapping[int, tuple[Ints, tuple[Floats, Floats]]],
    measure: str,
    mark: float | None,
    width: int,
    height: int,
    chosen: int | None,
) -> Canvas:
    canvas, rows, columns = Canvas(width, height), height - 1, width - AXIS
    low, high = view_of([means for _, (means, _) in lines.values()])
    scale = Marks(measure, low, max(high, low if mark is None else mark))
    span = max(int(episodes[-1]) for episodes, _ in lines.values())
    for y in range(rows):
        canvas.put(AXIS - 1, y, "│", Ink("track"))
    for y in {0, (rows - 1) // 2, rows - 1}:
        value = scale.optimal + (low - scale.optimal) * y / (rows - 1)
        canvas.put(0, y, f"{scale.label(value):>{AXIS - 1}}", Ink("muted"))
    if mark is not None:
        canvas.put(AXIS, scale.row(mark, rows), "╌" * columns, Ink("dim"))
    canvas.put(AXIS, rows, "0" + f"{span:,} episodes".rjust(columns - 1), Ink("muted"))

    ends = np.linspace(0, span, columns + 1)[1:]
    sampled = {
        index: [
            np.interp(ends[ends <= episodes[-1]], episodes, np.nan_to_num(each)) for each in curves
        ]
        for index, (episodes, curves) in lines.items()
    }
    for index, (means, margins) in sampled.items():
        for x, (mean, margin) in enumerate(zip(means, margins, strict=True), AXIS):
            band = range(scale.row(mean + margin, rows), scale.row(mean - margin, rows) + 1)
            for y in band if len(band) > 1 and chosen in (None, index) else ():
                canvas.put(x, y, " ", Ink("text", f"band{index % SERIES}"))
    for index in sorted(sampled, key=lambda index: index == chosen):
        path = [scale.row(mean, rows) for mean in sampled[index][0]]
        _draw_line(canvas, path, f"series{index % SERIES}")
    for index, (means, _) in sampled.items():
        if len(means):
            x = max(len(means) - 1 - 3 * index % columns, 0)
            canvas.write(AXIS + x, scale.row(means[x], rows), [tag(index)])
    return canvas


def _draw_line(canvas: Canvas, rows: list[int], colour: str) -> None:
    for x, (before, row) in enumerate(pairwise([*rows[:1], *rows]), AXIS):
        top, bottom = sorted((before, row))
        corners = "╮╰" if row > before else "╭╯"
        stroke = corners[0] + "│" * (bottom - top - 1) + corners[1] if bottom > top else "─"
        for y, character in enumerate(stroke, top):
            canvas.put(x, y, character, Ink(colour, canvas.inks[y][x].background, bold=True))


def paint_policy(
    world: World, policy: Ints, width: int, height: int, raised: bool = True
) -> Canvas:
    """Its arrows, lit where greedy play really goes."""
    start = int(world.model.starts.argmax())
    visits = Chain.following(world, policy).visits(np.eye(1, world.states, start)[0], world.horizon)
    values = Values.given(np.eye(world.actions)[policy])
    route = Overlay("route", np.minimum(visits, 1), arrows=True)
    canvas = paint_board(Scene(world, values, start, overlay=route), width, height, raised)
    canvas.zones.clear()
    return canvas


def paint_policies(
    world: World,
    results: Mapping[int, tuple[str, Summary]],
    width: int,
    height: int,
    raised: bool = True,
) -> Canvas:
    """As many side by side as the board's width allows."""
    across = max(min(len(results), width // (3 * world.kind.columns + 2), 4), 1)
    down = -(-len(results) // across)
    canvas, each_width, each_height = Canvas(width, height), width // across, height // down
    for place, (index, (label, result)) in enumerate(results.items()):
        x, y = place % across * each_width, place // across * each_height
        board = paint_policy(world, result.typical.policy, each_width - 2, each_height - 2, raised)
        y += (each_height - board.height - 1) // 2
        canvas.write(x, y, [tag(index), f" {label}"[: each_width - 2]])
        canvas.paste(x, y + 1, board)
    return canvas


def policies_per_page(world: World, width: int, height: int) -> int:
    across = max(min(width // (3 * world.kind.columns + 2), 4), 1)
    return across * max(height // (world.kind.rows + 2), 1)
