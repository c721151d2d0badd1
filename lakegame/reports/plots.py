"""Curves as a figure for a report. This needs matplotlib, from the `plot` extra."""

import io
from collections.abc import Mapping
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from lakegame.analysis.compare.comparison import Comparison
from lakegame.analysis.compare.trials import Summary, Trial, pays_always_the_same, view_of
from lakegame.analysis.standards import standards_of
from lakegame.errors import InputError
from lakegame.training.run import Run
from lakegame.worlds.world import World
from lakegame.writing import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_SUFFIXES = (".png", ".pdf", ".svg")
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
DASHES = ("-", "--", "-.", ":")


def check_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError('Plots need matplotlib. In the project\'s folder: pip install ".[plot]"')


def plot(result: Run | Comparison) -> "Figure":
    """A Matplotlib figure of the training return and of the greedy policy's exact score."""
    check_matplotlib()
    if isinstance(result, Comparison):
        return _figure(result.world, result.results, result.optimal)
    if not isinstance(result, Run):
        raise InputError(f"plot takes a run or a comparison, not a {type(result).__name__}.")
    if not result.episodes:
        raise InputError("This run has not ended an episode yet, so it has no curve.")
    optimal = standards_of(result.world).curve_mark(result.settings.gamma)
    results = {result.settings.algorithm: Summary.of([Trial.of(result)], optimal)}
    return _figure(result.world, results, optimal)


def write_plot(path: Path, result: Run | Comparison) -> None:
    buffer = io.BytesIO()
    plot(result).savefig(buffer, format=path.suffix.lower()[1:], dpi=200)
    write_whole(path, buffer.getvalue())


def _figure(world: World, results: Mapping[str, Summary], optimal: float) -> "Figure":
    from matplotlib.ticker import PercentFormatter

    from lakegame.reports.figure import ShownFigure

    figure = ShownFigure(figsize=(10, 4), layout="constrained")
    training, greedy = figure.subplots(1, 2, sharex=True)
    by_steps = pays_always_the_same(world)
    for (label, result), colour, dashes in zip(results.items(), cycle(COLOURS), cycle(DASHES)):
        for axes, (mean, margin) in (
            (training, result.length_curve if by_steps else result.training_curve),
            (greedy, result.greedy_curve),
        ):
            axes.plot(result.episodes, mean, dashes, color=colour, label=label)
            axes.fill_between(
                result.episodes, mean - margin, mean + margin, color=colour, alpha=0.18, linewidth=0
            )
    greedy.axhline(optimal, color="0.4", linewidth=0.8, label="optimal")

    training.set(title="While training, exploration included", ylabel="Mean return")
    if by_steps:
        training.set(ylabel="Mean steps", yscale="log")
    else:
        low, high = view_of([result.training_curve[0] for result in results.values()])
        training.set_ylim(low - 0.05 * (high - low), high + 0.08 * (high - low))
    greedy.set(title=f"Greedy policy, exact within {world.horizon:,} steps", ylabel="Mean return")
    if world.kind.measure == "win_rate":
        greedy.set_ylabel("Win rate")
        greedy.yaxis.set_major_formatter(PercentFormatter(1))
    for axes in (training, greedy):
        axes.set_xlabel("Episodes")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.2)
    figure.legend(*greedy.get_legend_handles_labels(), loc="outside right center", frameon=False)
    seeds = min(result.seeds for result in results.values())
    bands = f"means of {seeds} seeds, with 95% confidence bands" if seeds > 1 else "one seed"
    figure.suptitle(f"{world.title}: {bands}")

    return figure
