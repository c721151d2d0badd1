"""`solve`: the exact optimum."""

from pathlib import Path
from typing import Any

import click

from lakegame.analysis.standards import standards_of
from lakegame.catalog import make_world
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option
from lakegame.exact.solving import NoOptimum
from lakegame.reports.as_json import print_json, score_as_json, yardsticks
from lakegame.reports.plots import write_plot
from lakegame.reports.runs import report_solution
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.writing import TABLE_SUFFIXES, write_table
from lakegame.training.settings import read_gamma


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@shared.world_options
@shared.gamma_option
@click.option("--out", type=shared.FILE, metavar="FILE", help="Write Q*, as .npy or .csv.")
@shared.board_option
@force_option
@shared.output_options
def solve(
    world_name: str,
    gamma: str | None,
    out: Path | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Work out the optimal values and policy from the rules."""
    outputs = Outputs("solve", force, inputs=[world_name])
    if out:
        outputs.check(out, TABLE_SUFFIXES)
    if plot:
        outputs.check_plot(plot)
    world = make_world(world_name, **options)
    discount = standards_of(world).defaults.gamma if gamma is None else read_gamma(gamma)
    solution = standards_of(world).solution(discount)
    if solution.gamma != discount:
        raise NoOptimum
    if out:
        with outputs.writing(out):
            write_table(out, solution.q, world)
    if plot:
        with outputs.writing(plot):
            write_plot(plot, solution)
    if as_json:
        print_json(yardsticks(world, solution.gamma) | {"score": score_as_json(solution.score)})
        return
    report = TerminalReport()
    report_solution(report, solution)
    outputs.report_written(report)
