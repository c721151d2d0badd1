"""Whether a Q-table fits a world."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lakegame.base.errors import InputError
from lakegame.base.numerals import counted
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

TableLike: TypeAlias = "ArrayLike | Callable[[int], Any]"
"""A table, or a function from a state to its action values."""


def numbers_of(q: ArrayLike) -> Floats:
    """A float64 copy."""
    try:
        table = np.asarray(q)
    except ValueError:
        raise InputError("A Q-table's rows must all have the same length.") from None
    if table.dtype.kind not in "biuf":
        raise InputError(
            f"A Q-table is an array of real numbers, but this holds {table.dtype.name}."
        )
    return table.astype(np.float64, order="C")


def size_of(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) if len(shape) > 1 else f"a flat list of {np.prod(shape):.0f}"


def table_for(world: World, q: TableLike) -> Floats:
    """The table, if it has a row for each state and a column for each action."""
    if callable(q):
        q = [_row_of(q, state, world.actions) for state in range(world.states)]
    table, needed = numbers_of(q), (world.states, world.actions)
    if table.shape != needed:
        hint = " It looks transposed: use q.T." if table.shape == needed[::-1] else ""
        if table.ndim > 2 and table.size == world.states * world.actions:
            hint = f" If actions are its last axis, use q.reshape{needed}."
        raise InputError(
            f"The table is {size_of(table.shape)}, but {world.name} needs {size_of(needed)} "
            f"(states × actions).{hint}"
        )
    return table


def _row_of(function: Callable[[int], Any], state: int, actions: int) -> Floats:
    values = function(state)
    # A tensor that tracks gradients gives its numbers only as a list.
    row = numbers_of(values.tolist() if hasattr(values, "tolist") else values).ravel()
    if len(row) != actions:
        raise InputError(
            f"For state {state} the function gave {counted(len(row), 'number')}. It must give "
            f"one for each of the {actions} actions."
        )
    return row


def unmasked(table: Floats) -> Floats:
    """Some loops bar an action with −inf. Just below the lowest value, it is barred as well."""
    lowest = table[np.isfinite(table)].min(initial=0)
    return np.where(np.isneginf(table), lowest - 1, table)


def trainable(world: World, q: ArrayLike) -> Floats:
    table = unmasked(table_for(world, q))
    if not (abs(table) < 1e100).all():
        raise InputError("The table holds NaN or endless values. `lakegame doctor` says where.")
    return table
