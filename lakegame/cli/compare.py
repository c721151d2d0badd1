"""`compare`: settings against each other, over many seeds."""

import sys
from pathlib import Path
from typing import Any

import click

from lakegame.analysis.compare.comparison import USUAL_SEEDS, Comparison
from lakegame.analysis.compare.trials import LATE, Summary
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option
from lakegame.cli.report import Page, print_json, progress_bar
from lakegame.numerals import headline
from lakegame.render import comparison as pictures
from lakegame.render.canvas import Canvas
from lakegame.render.chart import paint_chart
from lakegame.render.text import muted, strong
from lakegame.storage.plots import FIGURE_SUFFIXES, check_matplotlib, write_figure
from lakegame.storage.tables.writing import write_csv


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@shared.world_options
@shared.repeatable_learning_options
@click.option(
    "--seeds", metavar="N", default=str(USUAL_SEEDS), help="How many runs of each variant."
)
@click.option("--threads", metavar="N", help="How many cores to use; by default all.")
@click.option(
    "--csv", "sheet", type=shared.FILE, metavar="FILE", help="Write a row for each variant."
)
@shared.plot_option
@force_option
@shared.output_options
def compare(
    world_name: str,
    seeds: str,
    threads: str | None,
    sheet: Path | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare learners or settings over many seeds.

    Repeat a learning option to make variants: --algorithm q-learning --algorithm sarsa.
    Ctrl+C stops, and reports the runs that are done.
    """
    outputs = Outputs("compare", force, inputs=[world_name])
    if sheet:
        outputs.check(sheet, (".csv",))
    if plot:
        outputs.check(plot, FIGURE_SUFFIXES)
        check_matplotlib()
    listed = {
        name: list(value) if isinstance(value, tuple) else value for name, value in options.items()
    }
    comparison = Comparison(world_name, seeds, **listed)
    comparison.start(threads)
    try:
        with progress_bar("Comparing", comparison.total) as report:
            while not comparison.wait(0.05):
                report(comparison.done)
    except KeyboardInterrupt:
        comparison.cancel()

    results, stopped = comparison.results, comparison.done < comparison.total
    rows = [_row(label, result) for label, result in results.items()]
    # Half a comparison must not take the place of a whole one.
    if sheet and not stopped:
        with outputs.writing(sheet):
            write_csv(sheet, [list(rows[0]), *(list(row.values()) for row in rows)])
    if plot and not stopped:
        with outputs.writing(plot):
            write_figure(plot, comparison.world, results, comparison.optimal)
    if as_json:
        print_json(_as_json(comparison, results))
    elif results:
        _describe(Page(), comparison, results)
    if stopped:
        click.echo(
            f"Stopped after {comparison.done} of {comparison.total} runs; no file was written.",
            err=True,
        )
        sys.exit(130)


def _row(label: str, result: Summary) -> dict[str, Any]:
    return {
        "variant": label,
        "seeds": result.seeds,
        "score": result.score.mean,
        "score_margin": result.score.margin,
        "training_return": result.training_return.mean,
        "training_return_margin": result.training_return.margin,
        "episodes_to_near_optimal": result.episodes_to_near_optimal,
        "near_optimal_share": result.near_optimal_share,
        "loop_share": result.loop_share,
    }


def _as_json(comparison: Comparison, results: dict[str, Summary]) -> dict[str, Any]:
    variants = []
    for variant in comparison.variants:
        if result := results.get(variant.label):
            names = (
                "episodes",
                "score",
                "score_margin",
                "training_return",
                "training_return_margin",
            )
            curves = (result.episodes, *result.greedy_curve, *result.training_curve)
            lists = {name: curve.tolist() for name, curve in zip(names, curves, strict=True)}
            variants.append(
                _row(variant.label, result)
                | {"settings": variant.settings.as_options(), "curves": lists}
            )
    world = comparison.world
    about = {"world": world.name, "measure": world.kind.measure, "horizon": world.horizon}
    return about | {"optimal": comparison.optimal, "variants": variants}


def _describe(page: Page, comparison: Comparison, results: dict[str, Summary]) -> None:
    world, width = comparison.world, max(page.width, 78)
    page.heading(world)
    first = comparison.variants[0].settings
    page.say(f"{comparison.seeds} seeds each. A: {first.brief}, {first.episodes:,} episodes.", "")
    canvas, half = Canvas(width, 14), width // 2
    charts = pictures.charts(world, list(results.values()), comparison.optimal)
    for x, (title, chart) in zip((0, half + 1), charts.items(), strict=True):
        canvas.write(x, 0, [strong(title)])
        canvas.paste(x, 1, paint_chart(chart, half - 1, canvas.height - 1))
    page.show(canvas)
    page.say("")
    rows = [
        [f"{pictures.tag(index).text} {label}", *pictures.cells(world, result)]
        for index, (label, result) in enumerate(results.items())
    ]
    page.table(pictures.HEADER, rows)
    optimal = headline(world.kind.measure, comparison.optimal)
    page.say(
        [muted(f"Greedy: the final score in {world.horizon:,} steps; optimal is {optimal}.")],
        [muted(f"Training: the return in the last {LATE:.0%} of episodes. ± is a 95% interval.")],
        [
            muted(
                "Near optimal: the median time to come within 5%. Below: each median seed's policy."
            )
        ],
        "",
    )
    numbered = list(enumerate(results.items()))
    height = (
        min(2 * world.kind.rows + 3, 34) if world.kind.columns < 8 else min(world.kind.rows + 2, 34)
    )
    across = pictures.policies_per_page(world, width, 0)
    for start in range(0, len(numbered), across):
        page.show(
            pictures.paint_policies(
                world, dict(numbered[start : start + across]), width, height, page.raised
            )
        )
