"""Opening the game on a table from Python."""

from typing import Unpack

from numpy.typing import ArrayLike

from lakegame.catalog import WorldLike, make_world
from lakegame.game.desk import Desk
from lakegame.storage.tables.matching import world_for_shape
from lakegame.tui.launch import launch
from lakegame.tui.setup import bare_session
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.table import numbers_of, trainable


def show(q: ArrayLike, world: WorldLike | None = None, **options: Unpack[WorldOptions]) -> None:
    """Watch a table play. It is copied, so training in the game leaves yours as it is."""
    table = numbers_of(q)
    world = make_world(world_for_shape(table.shape) if world is None else world, **options)
    launch(bare_session(Desk(world, table=trainable(world, table)), "watch"))
