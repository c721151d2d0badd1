"""Whether a Q-table fits a world."""

import numpy as np
from numpy.typing import ArrayLike

from lakegame.errors import InputError
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


def table_for(world: World, q: ArrayLike) -> Floats:
    """The table as float64, if it has a row for each state and a column for each action."""
    try:
        table = np.asarray(q)
    except ValueError:
        raise InputError("A Q-table's rows must all have the same length.") from None
    if table.dtype.kind not in "biuf":
        raise InputError(f"A Q-table holds real numbers, but this holds {table.dtype.name}.")
    needed = (world.states, world.actions)
    if table.shape != needed:
        found = "×".join(map(str, table.shape)) or "a single number"
        hint = " It looks transposed: use q.T." if table.shape == needed[::-1] else ""
        raise InputError(
            f"The table is {found}, but {world.name} needs {needed[0]}×{needed[1]} "
            f"(states × actions).{hint}"
        )
    return table.astype(np.float64)
