"""The options that several commands share. Their values are checked by the library."""

from pathlib import Path

import click

from lakegame.cli.looks import Function, look_option
from lakegame.worlds.flags import LEARNING_FLAGS, WORLD_FLAGS, adding

WORLDS = """\b
WORLD is lake (the default), lake8, taxi, cliff, lake-tutorial, taxi-tutorial,
four-by-three, bridge, windy, maze, random-walk, casino, random:SIZE[:SEED],
a Gymnasium id such as Taxi-v3, a map file, or a saved run."""
FILE = click.Path(path_type=Path, readable=False)
world_argument = click.argument("world_name", metavar="[WORLD]", default="lake")
world_options = adding(WORLD_FLAGS)
learning_options = adding(LEARNING_FLAGS)
repeatable_learning_options = adding(LEARNING_FLAGS, multiple=True)
plot_option = click.option(
    "--plot", type=FILE, metavar="FILE", help="Draw the curves: .png, .pdf or .svg."
)
board_option = click.option(
    "--plot", type=FILE, metavar="FILE", help="Draw its values and arrows: .png, .pdf or .svg."
)
gamma_option = click.option("--gamma", metavar="G", help="The discount that optimal play is for.")
table_world_option = click.option(
    "--world",
    "world_name",
    metavar="WORLD",
    help="Where it plays, if its file or shape does not say.",
)
table_option = click.option("--table", type=FILE, metavar="FILE", help="A Q-table to use.")


def output_options(function: Function) -> Function:
    as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    return as_json(look_option("--ascii/--no-ascii")(function))
