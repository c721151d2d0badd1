"""Curves along the episodes, or along a swept setting."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lakegame.analysis.compare.comparison import SHORT_NAMES, Comparison
from lakegame.analysis.compare.trials import Summary, Trial, view_of
from lakegame.base.errors import InputError
from lakegame.reports.figures import ShownFigure
from lakegame.training.run import Run
from lakegame.worlds.model import Floats

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
DASHES = ("-", "--", "-.", ":")
MOST_IN_A_LEGEND = 26
Band = tuple[Any, Floats, Floats]
"""Places on the x axis, means and margins."""


def of_run(run: Run) -> Figure:
    if not run.episodes:
        raise InputError("This run has not ended an episode yet, so it has no curve.")
    alone = Comparison(run.world, 1, **run.settings.as_options())
    alone.variants[0].trials[0] = Trial.of(run)
    return of_comparison(alone)


def of_comparison(comparison: Comparison) -> Figure:
    results, panels = comparison.results, comparison.panels
    figure = ShownFigure(figsize=(4 + 4 * len(panels), 4.5), layout="constrained")
    for by, axes in zip(panels, figure.subplots(1, len(panels), squeeze=False)[0], strict=True):
        if against := comparison.against:
            bands = {label: _swept(line, results, by) for label, line in comparison.lines.items()}
            axes.set_xlabel(SHORT_NAMES.get(against, against.replace("_", " ")))
        else:
            bands = {label: _along_episodes(result, by) for label, result in results.items()}
            axes.set_xlabel("Episodes")
            axes.locator_params(axis="x", nbins=5)
            axes.xaxis.set_major_formatter("{x:,.0f}")
        for (label, (x, mean, margin)), style in zip(
            bands.items(), _styles(list(bands)), strict=True
        ):
            axes.plot(x, mean, label=label, marker="o" if against else "", markersize=4, **style)
            axes.fill_between(
                x, mean - margin, mean + margin, color=style["color"], alpha=0.18, lw=0
            )
        _label_axes(axes, comparison, by, [mean for _, mean, _ in bands.values()])
    if len(bands) <= MOST_IN_A_LEGEND:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    seeds = min(result.seeds for result in results.values())
    about = f"means of {seeds} seeds, with 95% confidence bands" if seeds > 1 else "one seed"
    figure.suptitle(f"{comparison.world.title}: {about}")
    return figure


def _along_episodes(result: Summary, by: str) -> Band:
    if by == "error":
        return result.with_early_points.episodes, *result.with_early_points.greedy
    curves = {"training": result.training_curve, "steps": result.length_curve}
    return result.episodes, *curves.get(by, result.greedy_curve)


def _swept(line: Mapping[float, str], results: Mapping[str, Summary], by: str) -> Band:
    means, margins = np.array([results[label].overall[by] for label in line.values()]).T
    return list(line), means, margins


def _styles(labels: Sequence[str]) -> list[dict[str, Any]]:
    """Where two things vary, colour goes by the first and dashes by the rest."""
    firsts, _, rests = zip(*(label.partition(", ") for label in labels), strict=True)
    colours = [list(dict.fromkeys(firsts)).index(first) for first in firsts]
    dashes = [list(dict.fromkeys(rests)).index(rest) for rest in rests] if any(rests) else colours
    return [
        {"color": COLOURS[colour % len(COLOURS)], "linestyle": DASHES[dash % len(DASHES)]}
        for colour, dash in zip(colours, dashes, strict=True)
    ]


def _label_axes(axes: Axes, comparison: Comparison, by: str, means: list[Floats]) -> None:
    world, swept = comparison.world, comparison.against
    training = "Over all of training" if swept else "While training"
    if by == "greedy":
        axes.axhline(comparison.optimal, color="0.4", linewidth=0.8, label="optimal")
        title = (
            f"{'Final greedy' if swept else 'Greedy'} policy, exact within {world.horizon:,} steps"
        )
        axes.set(title=title, ylabel="Mean return")
        if world.kind.measure == "win_rate":
            axes.set_ylabel("Win rate")
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    elif by == "error":
        axes.set(title=f"{training}, against the true values", ylabel="RMS error", ylim=(0, None))
    elif by == "steps":
        axes.set(title=f"{training}, exploration included", ylabel="Mean steps", yscale="log")
    else:
        axes.set(title=f"{training}, exploration included", ylabel="Mean return")
        low, high = _view_of_sweep(means) if swept else view_of(means)
        axes.set_ylim(low - 0.05 * (high - low), high + 0.08 * (high - low))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.2)


def _view_of_sweep(means: list[Floats]) -> tuple[float, float]:
    """A few settings can be so bad that they would flatten the rest."""
    lowest, usual, high = np.quantile(np.concatenate(means), (0, 0.2, 1)).tolist()
    return min(max(lowest, high - 2 * (high - usual)), high - 1e-6), high
