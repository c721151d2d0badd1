import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lakegame
from lakegame.render.chart import AXIS, Chart, ChartLine, paint_chart
from lakegame.render.comparison import tag
from lakegame.reports.runs import learning_chart
from tests.helpers import Game


def rows_of(chart, width=40, height=12):
    return str(paint_chart(chart, width, height)).splitlines()


def ticks_of(rows):
    return {y: row[: AXIS - 1].strip() for y, row in enumerate(rows) if "┤" in row}


def drawn_in(rows, column):
    return [y for y, row in enumerate(rows) if row[column : column + 1] in ("▀", "▄", "█")]


@given(st.integers(-900, 900), st.integers(1, 900), st.integers(7, 25))
def test_ticks_are_few_and_round_and_a_line_is_where_they_say(low, rise, height):
    line = ChartLine([0, 50, 60, 100], [low, low, low + rise, low + rise], "good")
    rows = rows_of(Chart("mean_return", 100, 100, [line]), height=height)
    ticks = {y: float(text) for y, text in ticks_of(rows).items()}
    assert 2 <= len(ticks) <= 5
    (top, highest), (second, lower), *_ = ticks.items()
    assert f"{highest - lower:.0e}"[0] in "125"
    per_row = (highest - lower) / (second - top)
    assert all(value == pytest.approx(highest - (y - top) * per_row) for y, value in ticks.items())
    for column, value in ((AXIS, low), (39, low + rise)):
        [y] = drawn_in(rows, column)
        assert abs(highest - (y - top) * per_row - value) <= 0.501 * per_row


@pytest.mark.parametrize(("width", "height"), [(29, 7), (42, 12), (80, 19)])
def test_a_lake_is_charted_from_none_to_all(width, height):
    rows = rows_of(learning_chart(lakegame.train("lake")), width, height)
    assert list(ticks_of(rows).values()) == ["100%", "50%", "0%"]
    assert "optimal" in "".join(rows)
    assert "first 5,000 of 10" in rows[-1]


@pytest.mark.parametrize(("first", "label"), [(-5000, "lower"), (-math.inf, "loops")])
def test_what_is_off_the_scale_has_a_row_with_no_number(first, label):
    line = ChartLine([0, 5, 30, 100], [first, -19, -15, -13], "good")
    rows = rows_of(Chart("mean_return", 100, 100, [line], {"optimal": -13, "random": -900}))
    [y] = drawn_in(rows, AXIS)
    assert rows[y].startswith(label)
    assert "random" not in "".join(rows)


def test_lines_that_coincide_both_show():
    lines = [ChartLine([0, 10], [1, 1], f"series{n}", tag(n)) for n in (0, 1)]
    canvas = paint_chart(Chart("win_rate", 10, 10, lines), 40, 8)
    assert re.search("A.*B|B.*A", str(canvas).splitlines()[0])
    assert {"series0", "series1"} <= {ink.colour for ink in canvas.inks[0]}


@pytest.mark.parametrize(("world", "span"), [("maze", 10), ("taxi", 1000), ("cliff", 100)])
def test_the_learning_fills_the_chart_with_true_points(world, span):
    game = Game(world, "train").press("f")
    chart = learning_chart(game.run)
    assert chart == game.mode.curves.greedy
    assert chart.span == span
    points = [point for point in zip(*chart.lines[0][:2], strict=True) if point[0] <= span]
    assert len(points) > 10
    again = lakegame.Run(world, seed=0)
    for episode, value in points[::3]:
        again.advance(episodes=episode - again.episodes)
        assert value == lakegame.score(again.q, world).headline(again.world)


def test_a_run_that_never_settles_is_shown_whole():
    assert learning_chart(lakegame.train("lake", alpha=0.9)).span == 10_000


def test_the_axis_never_jumps_back_while_it_trains_or_is_rewound():
    game, spans = Game("taxi", "train").press("space"), []
    while game.run.episodes < 1200:
        spans.append(game.wait(0.05).mode.curves.greedy.span)
    assert spans == sorted(spans)
    assert len(set(spans)) > 2
    game = Game("maze", "train").press("f")
    game.mode.to_episode(4)
    assert game.settle().mode.curves.greedy.span == 10
    assert game.mode.curves.greedy.lines[0].episodes == [0, 1, 2, 3, 4]


@given(
    st.lists(st.floats(-1e12, 1e12, allow_subnormal=False) | st.just(-math.inf), max_size=5),
    st.integers(0, 40),
    st.integers(0, 15),
    st.booleans(),
)
def test_any_returns_are_drawn_in_any_room(values, width, height, growing):
    line = ChartLine(list(range(len(values))), values, "good")
    rows = rows_of(Chart("mean_return", 4, 4, [line], growing=growing), width, height)
    if values and width >= AXIS + 2 and height >= 4:
        assert drawn_in(rows, AXIS)
