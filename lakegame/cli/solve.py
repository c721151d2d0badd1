"""`solve`: the exact optimum."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from lakegame.cli import options as shared
from lakegame.cli.report import Page, print_json, yardsticks
from lakegame.files.tables.writing import TABLE_SUFFIXES, write_table
from lakegame.game.values import Values
from lakegame.learning import api
from lakegame.writing import check_writable


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@shared.world_options
@shared.gamma_option
@click.option("--out", type=shared.FILE, metavar="FILE", help="Write Q*, as .npy or .csv.")
@shared.output_options
def solve(
    world_name: str, gamma: str | None, out: Path | None, as_json: bool, **options: Any
) -> None:
    """Work out the optimal values and policy from the rules."""
    if out:
        check_writable(out, TABLE_SUFFIXES)
    solution = api.solve(world_name, gamma, **options)
    world = solution.world
    if out:
        write_table(out, solution.q, world)
    if as_json:
        print_json(yardsticks(world, solution.gamma) | {"score": asdict(solution.score)})
        return
    page = Page()
    page.heading(world)
    page.policy(world, Values.true(solution))
    page.scores({}, world, solution.gamma)
    if out:
        page.say(f"Wrote {out}.")
