"""Opening the game on a table from Python."""

from typing import Unpack

from numpy.typing import ArrayLike

from lakegame.app.context import Context
from lakegame.app.launch import launch
from lakegame.app.session import Session
from lakegame.app.workspace import Workspace
from lakegame.catalog import WorldLike, make_world
from lakegame.storage.tables.matching import world_for_shape
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.table import numbers_of, trainable


def show(q: ArrayLike, world: "WorldLike | None" = None, **options: Unpack[WorldOptions]) -> None:
    """Watch a table play. It is copied, so training in the game leaves yours as it is."""
    table = numbers_of(q)
    world = make_world(world_for_shape(table.shape) if world is None else world, **options)
    launch(Session(Workspace(Context(), world, table=trainable(world, table)), "watch"))
