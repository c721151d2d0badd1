"""What a WORLD on the command line or in the picker stands for."""

from pathlib import Path
from typing import Any

from lakegame.catalog import NAMED, make_world
from lakegame.errors import InputError
from lakegame.game.desk import Desk
from lakegame.training.settings import split_options
from lakegame.worlds.saved import RUN_SUFFIX as RUN_SUFFIX
from lakegame.worlds.saved import holds_run
from lakegame.worlds.table import trainable


def is_saved_run(name: str) -> bool:
    return name not in NAMED and holds_run(Path(name))


def open_desk(name: str | None, options: Any, table: Path | None = None) -> Desk:
    """A desk for a world with its options, for someone's table, or for a saved run."""
    if name and table is None and is_saved_run(name):
        from lakegame.storage.runs import load

        if given := [option for option, value in options.items() if value is not None]:
            spelled = given[0].replace("_", "-")
            raise InputError(f"A saved run has its own world and settings, so leave out {spelled}.")
        return Desk.holding(load(name))
    of_world, of_learning = split_options(options)
    if table is None:
        return Desk(make_world(name or "lake", **of_world), of_learning)

    from lakegame.storage.tables.opening import Opener

    opened = Opener(name, of_world).open(table)
    subject = opened.subject
    if "gamma" in subject.known and of_learning.get("gamma") is None:
        of_learning["gamma"] = subject.settings.gamma
    desk = Desk(subject.world, of_learning, trainable(subject.world, subject.q))
    notes = list(opened.notes)
    if opened.ice_unknown:
        notes.append("The ice is taken to be slippery; for firm ice, add --no-slippery.")
    desk.talk.tell("\n".join(notes))
    return desk
