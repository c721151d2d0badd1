"""The world and learning options as flags, for the command line, maps and lessons alike."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import click

from lakegame.base.errors import InputError
from lakegame.learners import LEARNERS, OWN_SETTINGS

Function = TypeVar("Function", bound=Callable[..., Any])


class Flag(NamedTuple):
    name: str
    metavar: str | None
    """None for a switch, which takes no value."""
    help: str


WORLD_FLAGS = (
    Flag("--slippery/--no-slippery", None, "Whether moves on a lake can slip."),
    Flag("--rainy/--no-rainy", None, "Whether the taxi can skid."),
    Flag("--success-rate", "P", "The chance that a move goes straight, such as 0.8 or 1/3."),
    Flag("--rewards", "GOAL,HOLE,STEP", "What a lake pays."),
    Flag("--wind", "N,N,...", "How many rows the wind pushes up, in each column of a lake."),
    Flag("--start", "STATE", "Always start here: a number, or parts such as 3,1,2,0."),
    Flag("--max-steps", "N", "The step limit of an episode; 0 for none."),
)
LEARNING_FLAGS = (
    Flag("--episodes", "N", "How long to train."),
    Flag(
        "--alpha",
        "A[:END]",
        "The learning rate. A:END moves geometrically over all episodes; "
        "visits:N is N / (N + earlier tries).",
    ),
    Flag("--gamma", "G", "The discount."),
    Flag("--epsilon", "E[:END]", "The chance to explore. E:END moves in a straight line."),
    Flag("--softmax", "T[:END]", "Explore by softmax at this temperature, in place of epsilon."),
    Flag("--decay-over", "SHARE", "The share of the episodes that epsilon takes to reach END."),
    Flag("--initial-q", "Q", "What every value starts at."),
    Flag(
        "--ties", "random|first", "Which of equally good actions to take; argmax takes the first."
    ),
    Flag("--algorithm", "NAME", ", ".join(LEARNERS) + "."),
    *(
        Flag(
            "--" + name.replace("_", "-"),
            "N",
            f"{setting.about.capitalize()} ({setting.default:g}).",
        )
        for name, setting in OWN_SETTINGS.items()
    ),
    Flag("--seed", "N", "The same seed gives the same run."),
)


def adding(flags: Sequence[Flag], multiple: bool = False) -> Callable[[Function], Function]:
    """A decorator that gives a command these options. Their values are checked by the library."""

    def add(function: Function) -> Function:
        for flag in reversed(flags):
            function = click.option(
                flag.name, metavar=flag.metavar, default=None, multiple=multiple, help=flag.help
            )(function)
        return function

    return add


def parse_flags(
    words: Iterable[str], flags: Sequence[Flag]
) -> tuple[dict[str, list[Any]], list[str]]:
    """Options written in a file: all the values of each one given, and the words left over."""

    @click.command(add_help_option=False)
    @adding(flags, multiple=True)
    def command() -> None:
        """Only parsed, never run."""

    try:
        context = command.make_context(
            None, list(words), allow_extra_args=True, token_normalize_func=usual_spelling
        )
    except click.UsageError as error:
        raise InputError(error.format_message()) from None
    given = {name: list(values) for name, values in context.params.items() if values}
    return given, context.args


def usual_spelling(name: str) -> str:
    return name.lower().replace("_", "-")
