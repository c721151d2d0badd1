"""The options that several commands share. Their values are checked by the library."""

from collections.abc import Callable
from pathlib import Path

import click

from lakegame.cli.looks import Function, look_option

WORLDS = """\b
WORLD is lake (the default), lake8, taxi, cliff, lake-tutorial, taxi-tutorial,
random:SIZE[:SEED], a Gymnasium id such as Taxi-v3, or a map file."""

FILE = click.Path(path_type=Path, readable=False)
_WORLD = (
    ("--slippery/--no-slippery", None, "Whether moves on a lake can slip."),
    ("--rainy/--no-rainy", None, "Whether the taxi can skid."),
    ("--success-rate", "P", "The chance that a move goes straight, such as 0.8 or 1/3."),
    ("--rewards", "GOAL,HOLE,STEP", "What a lake pays."),
    ("--start", "STATE", "Always start here: a number, or parts such as 3,1,2,0."),
    ("--max-steps", "N", "The step limit of an episode; 0 for none."),
)
_LEARNING = (
    ("--episodes", "N", "How long to train."),
    ("--alpha", "A[:END]", "The learning rate. A:END moves geometrically over all episodes."),
    ("--gamma", "G", "The discount."),
    ("--epsilon", "E[:END]", "The chance to explore. E:END moves in a straight line."),
    ("--decay-over", "SHARE", "The share of the episodes that epsilon takes to reach END."),
    ("--initial-q", "Q", "What every value starts at."),
    ("--ties", "random|first", "Which of equally good actions to take; argmax takes the first."),
    ("--algorithm", "NAME", "q-learning, sarsa, expected-sarsa or double-q."),
    ("--seed", "N", "The same seed gives the same run."),
)


def _adding(
    options: tuple[tuple[str, str | None, str], ...], multiple: bool = False
) -> Callable[[Function], Function]:
    def add(function: Function) -> Function:
        for flag, metavar, about in reversed(options):
            function = click.option(
                flag, metavar=metavar, default=None, multiple=multiple, help=about
            )(function)
        return function

    return add


world_argument = click.argument("world_name", metavar="[WORLD]", default="lake")
world_options = _adding(_WORLD)
learning_options = _adding(_LEARNING)
repeatable_learning_options = _adding(_LEARNING, multiple=True)
plot_option = click.option(
    "--plot", type=FILE, metavar="FILE", help="Draw the curves: .png, .pdf or .svg."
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
