"""`run`: train with no screen."""

from pathlib import Path
from typing import Any

import click

from lakegame.catalog import make_world
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option
from lakegame.exact.scoring import score_policy
from lakegame.reports.as_json import print_json, score_as_json, yardsticks
from lakegame.reports.exports import GIF_SUFFIX, RUN_SUFFIXES, save
from lakegame.reports.plots import check_matplotlib, write_plot
from lakegame.reports.runs import report_run
from lakegame.reports.terminal import TerminalReport
from lakegame.training.run import Run
from lakegame.training.settings import split_options


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@shared.world_options
@shared.learning_options
@click.option(
    "--out",
    type=shared.FILE,
    metavar="FILE",
    help="Write the table (.npy, .csv), the run (.lakegame) or a replay (.html, .gif).",
)
@shared.plot_option
@force_option
@shared.output_options
def run(
    world_name: str, out: Path | None, plot: Path | None, force: bool, as_json: bool, **options: Any
) -> None:
    """Train with no screen, and report the exact result."""
    of_world, of_learning = split_options(options)
    outputs = Outputs("run", force, inputs=[world_name])
    if out:
        outputs.check(out, RUN_SUFFIXES)
        if out.suffix.lower() == GIF_SUFFIX:
            check_matplotlib()
    if plot:
        outputs.check_plot(plot)
    world = make_world(world_name, **of_world)
    trained = Run(world, **of_learning)
    trained.finish()
    if out:
        with outputs.writing(out):
            save(trained, out)
    if plot:
        with outputs.writing(plot):
            write_plot(plot, trained)

    if as_json:
        training = {"episodes": trained.episodes, "steps": trained.steps, "wins": trained.wins}
        extra = {
            "score": score_as_json(score_policy(world, trained.q.argmax(axis=1))),
            "training": training,
            "settings": trained.settings.as_options(),
        }
        print_json(yardsticks(world, trained.settings.gamma) | extra)
        return
    report = TerminalReport()
    report_run(report, trained)
    outputs.report_written(report)
