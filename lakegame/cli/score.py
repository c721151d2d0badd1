"""`score`: the exact score of Q-tables."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from lakegame.catalog import make_world
from lakegame.cli import options as shared
from lakegame.cli.report import Page, Yardsticks, print_json
from lakegame.exact.scoring import score_policy
from lakegame.exact.solving import yardstick
from lakegame.files.tables import read_table
from lakegame.game.values import Values
from lakegame.learning.settings import read_gamma


@click.command(epilog=shared.WORLDS)
@click.argument("table", type=shared.FILE)
@click.option("--world", "world_name", metavar="WORLD", default="lake", help="Where it plays.")
@shared.world_options
@shared.gamma_option
@shared.json_option
def score(table: Path, world_name: str, gamma: str | None, as_json: bool, **options: Any) -> None:
    """Score a Q-table (.npy) exactly, as argmax plays it."""
    world = make_world(world_name, **options)
    discount = read_gamma(gamma)
    q = read_table(table, world)
    result = score_policy(world, q.argmax(axis=1))
    sticks = Yardsticks.of(yardstick(world, discount))
    if as_json:
        print_json(sticks.as_json() | {"score": asdict(result)})
        return
    page = Page()
    page.heading(world)
    page.policy(world, Values.given(q))
    page.scores({"this table": result}, sticks)
