"""`compare`: settings against each other, over many seeds."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from lakegame.analysis.compare.comparison import BY, USUAL_SEEDS, Comparison
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option
from lakegame.reports.as_json import print_json
from lakegame.reports.comparisons import report_comparison
from lakegame.reports.plots import write_plot
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.writing import write_csv


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@shared.world_options
@shared.repeatable_learning_options
@click.option(
    "--seeds", metavar="N", default=str(USUAL_SEEDS), help="How many runs of each variant."
)
@click.option("--against", metavar="SETTING", help="Sweep a setting, along the plot's x axis.")
@click.option("--by", metavar="WHAT", help=f"Measure one thing: {', '.join(BY)}.")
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
        outputs.check_plot(plot)
    listed: dict[str, Any] = {
        name: list(value) if isinstance(value, tuple) else value for name, value in options.items()
    }
    comparison = Comparison(world_name, seeds, **listed)
    comparison.start(threads)
    with suppress(KeyboardInterrupt):
        comparison.finish()

    rows, stopped = comparison.rows, comparison.done < comparison.total
    # Half a comparison must not take the place of a whole one.
    if sheet and not stopped:
        with outputs.writing(sheet):
            write_csv(sheet, [list(rows[0]), *(list(row.values()) for row in rows)])
    if plot and not stopped:
        with outputs.writing(plot):
            write_plot(plot, comparison)
    if as_json:
        print_json(_as_json(comparison))
    elif rows:
        report_comparison(report := TerminalReport(), comparison)
        outputs.report_written(report)
    if stopped:
        click.echo(
            f"Stopped after {comparison.done} of {comparison.total} runs; no file was written.",
            err=True,
        )
        sys.exit(130)


def _as_json(comparison: Comparison) -> dict[str, Any]:
    results, variants = comparison.results, []
    for variant in comparison.variants:
        if result := results.get(variant.label):
            curves = {"episodes": result.episodes.tolist()}
            for name, (means, margins) in (
                ("score", result.greedy_curve),
                ("training_return", result.training_curve),
            ):
                curves |= {name: means.tolist(), f"{name}_margin": margins.tolist()}
            details = {"settings": variant.settings.as_options(), "curves": curves}
            variants.append({"variant": variant.label} | result.figures | details)
    world = comparison.world
    about = {"world": world.name, "measure": comparison.measure, "horizon": world.horizon}
    return about | {"optimal": comparison.optimal, "variants": variants}
