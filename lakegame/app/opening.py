"""What a WORLD on the command line or in the picker stands for."""

from pathlib import Path
from typing import Any

from lakegame.app import levels
from lakegame.app.context import Context
from lakegame.app.workspace import RunWorkspace
from lakegame.base.errors import InputError
from lakegame.base.places import data_folder
from lakegame.catalog import make_world
from lakegame.storage.stars import Stars
from lakegame.training.settings import split_options
from lakegame.worlds.named import NAMED
from lakegame.worlds.table import trainable


def first_workspace(context: Context) -> RunWorkspace:
    """For the first level with no star. Walking a coach level's lake does not count as a level."""
    records = data_folder() / "records.sqlite"
    stars = Stars(records if records.exists() and not context.guest else None)
    context.prompts.tell(stars.sync())
    level = levels.next_unwon(stars.best)
    workspace = RunWorkspace(context, level.world)
    workspace.level = None if level.task else level
    return workspace


def is_saved_run(name: str) -> bool:
    from lakegame.worlds.saved import holds_run

    return name not in NAMED and holds_run(Path(name))


def open_workspace(
    context: Context, name: str | None, options: Any, table: Path | None = None
) -> RunWorkspace:
    """For a world with its options, for someone's table, or for a saved run."""

    if name and table is None and is_saved_run(name):
        if given := [option for option, value in options.items() if value is not None]:
            spelled = given[0].replace("_", "-")
            raise InputError(f"A saved run has its own world and settings, so leave out {spelled}.")
        from lakegame.storage.runs import load

        return RunWorkspace.holding(context, load(name))
    of_world, of_learning = split_options(options)
    if table is None:
        return RunWorkspace(context, make_world(name or "lake", **of_world), of_learning)

    from lakegame.storage.tables.opening import Opener

    opened = Opener(name, of_world).open(table)
    subject = opened.subject
    if "gamma" in subject.options and of_learning.get("gamma") is None:
        of_learning["gamma"] = subject.settings.gamma
    notes = list(opened.notes)
    if opened.ice_unknown:
        notes.append("The ice is taken to be slippery; for firm ice, add --no-slippery.")
    context.prompts.tell("\n".join(notes))
    return RunWorkspace(context, subject.world, of_learning, trainable(subject.world, subject.q))
