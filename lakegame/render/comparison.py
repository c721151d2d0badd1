"""A comparison's curves, table and policies, for the screen and for the command."""

import math
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

import numpy as np

from lakegame.analysis.compare.trials import Estimate, Summary, pays_always_the_same
from lakegame.exact.chain import Chain
from lakegame.numerals import measure_noun, percent
from lakegame.render.boards.board import paint_board
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.canvas import Canvas
from lakegame.render.chart import Chart, ChartLine
from lakegame.render.look import SERIES
from lakegame.render.text import Span, badge
from lakegame.render.values import Values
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
        unit = "%" if share else ""
        return f"{mean:.{decimals}f}{unit}{spread}"

    wait = result.episodes_to_near_optimal
    return [
        with_margin(result.score, world.kind.measure == "win_rate"),
        with_margin(result.training_return, False),
        f"{wait:,.0f} eps" if math.isfinite(wait) else "never",
        percent(result.loop_share),
    ]


def charts(
    world: World, results: Sequence[Summary | None], optimal: float, chosen: int | None = None
) -> dict[str, Chart]:
    """By title. Many bands would hide each other, so with a `chosen` variant only it has one."""
    found = [(index, result) for index, result in enumerate(results) if result]
    found.sort(key=lambda each: each[0] == chosen)
    span = max((int(result.episodes[-1]) for _, result in found), default=1)

    def line(index: int, result: Summary, curve: tuple[Floats, Floats]) -> ChartLine:
        band = curve[1].tolist() if chosen in (None, index) else ()
        colour = f"series{index % SERIES}"
        return ChartLine(result.episodes.tolist(), curve[0].tolist(), colour, band, tag(index))

    measure = world.kind.measure
    title = "Training return, with exploring"
    training = [line(index, result, result.training_curve) for index, result in found]
    if pays_always_the_same(world):
        title = "Steps in a training episode"
        training = [line(index, result, result.length_curve) for index, result in found]
    greedy = [line(index, result, result.greedy_curve) for index, result in found]
    return {
        title: Chart("mean_return", span, training),
        f"Greedy {measure_noun(measure)}, exact": Chart(
            measure, span, greedy, {"optimal": optimal}
        ),
    }


def paint_policy(
    world: World, policy: Ints, width: int, height: int, raised: bool = True
) -> Canvas:
    """Its arrows, lit where greedy play really goes."""
    start = int(world.model.starts.argmax())
    visits = Chain.following(world, policy).visits(np.eye(1, world.states, start)[0], world.horizon)
    values = Values.given(np.eye(world.actions)[policy])
    route = Overlay("route", np.minimum(visits, 1), world.playable, arrows=True, numbers=False)
    return paint_board(Scene(world, values, start, overlay=route), width, height)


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
