"""What a WORLD on the command line or in the picker stands for."""

from pathlib import Path
from typing import Any

from lakegame.catalog import make_world
from lakegame.errors import InputError
from lakegame.files import runs
from lakegame.game.desk import Desk
from lakegame.learning.settings import Settings, split_options, with_options


def is_saved_run(name: str) -> bool:
    return name.lower().endswith(runs.SUFFIX)


def open_desk(name: str, options: Any) -> Desk:
    """A desk for a world with its options, or for a saved run."""
    if is_saved_run(name):
        if given := [option for option, value in options.items() if value is not None]:
            spelled = given[0].replace("_", "-")
            raise InputError(f"A saved run has its own world and settings, so leave out {spelled}.")
        return Desk.holding(runs.load(Path(name)))
    of_world, of_learning = split_options(options)
    with_options(Settings(), of_learning)
    return Desk(make_world(name, **of_world), of_learning)
