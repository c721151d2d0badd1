"""`lakegame.show`: a replay in a notebook, and the game in a terminal."""

from typing import Unpack

from lakegame.app.context import Context
from lakegame.app.session import Session
from lakegame.app.workspace import RunWorkspace
from lakegame.base.errors import InputError
from lakegame.base.progress import in_notebook
from lakegame.catalog import WorldLike
from lakegame.notebook.embedding import show_page
from lakegame.reports.exports import page_of
from lakegame.reports.replay import table_page
from lakegame.storage.tables.opening import open_array
from lakegame.training.run import Run
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.table import TableLike, trainable


def show(
    q: "TableLike | Run", world: "WorldLike | None" = None, **options: Unpack[WorldOptions]
) -> None:
    """Watch a run learn, or a table play. The game gets a copy, and leaves yours as it is."""
    if isinstance(q, Run):
        if world is not None or options:
            raise InputError("A run has its own world. To show its table in another, give run.q.")
        _show_run(q)
        return
    subject = open_array(q, world, options).subject
    table = trainable(subject.world, subject.q)
    if in_notebook():
        show_page(table_page(subject.world, table))
    else:
        from lakegame.app.launch import launch

        launch(Session(RunWorkspace(Context(), subject.world, table=table), "watch"))


def _show_run(run: Run) -> None:
    if in_notebook():
        show_page(page_of(run))
    else:
        from lakegame.app.launch import launch

        launch(Session(RunWorkspace.holding(Context(), run.fork()), "train"))
