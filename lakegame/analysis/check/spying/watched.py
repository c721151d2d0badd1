"""Someone's table, beside a copy of what it held when it was last looked at."""

from collections.abc import Mapping
from functools import reduce
from numbers import Real
from operator import getitem, index
from typing import Any

import numpy as np

from lakegame.analysis.check.spying.own_worlds import OwnWorld
from lakegame.base.errors import InputError
from lakegame.worlds.model import Floats


class Watched:
    """Takes an array, a list of rows, or a dict of rows or of pairs, and never writes to it."""

    def __init__(self, q: Any, states: int, actions: int) -> None:
        self.q, self.shape = q, (states, actions)
        self.is_array = isinstance(q, np.ndarray)
        self.grows = isinstance(q, Mapping)
        """Whether its rows may appear as the script goes."""
        factory = getattr(q, "default_factory", None)
        self._missing = factory() if factory else 0.0
        self.shares_rows = isinstance(q, list) and len(q) > 1 and q[0] is q[1]
        """As `[[0] * 4] * 16` makes."""
        try:
            self._copy = self._whole().astype(float)
        except (TypeError, ValueError, LookupError):
            self._copy = np.zeros(0)
        if self._copy.shape != self.shape or (self.is_array and q.dtype.kind not in "iuf"):
            raise InputError(
                f"q must hold {states} rows of {actions} numbers, one row for each state."
            )
        self.rows: list[list[float]] = self._copy.tolist()
        """A row is replaced, never changed, so one that was taken earlier stays as it was."""

        self._note_type(next(iter(q.values()), self._missing) if isinstance(q, Mapping) else q[0])

    def _note_type(self, row: Any) -> None:
        self.has_rows = isinstance(row, list | np.ndarray)
        dtype = row.dtype if isinstance(row, np.ndarray) else np.dtype(float)
        self.whole_numbers = dtype.kind != "f"
        limits = np.finfo(dtype.str if dtype.kind == "f" else "float64")
        self.precision, self.tiny = max(8 * float(limits.eps), 1e-12), float(limits.tiny)

    @property
    def values(self) -> Floats:
        return np.array(self.rows)

    def read(self, state: int, action: int) -> float:
        q = self.q
        if self.is_array:
            return float(q.item(state, action))
        if type(q) is list:
            return float(q[state][action])
        row = q.get(state)
        if row is None:
            row = q.get((state, action))
        if row is None:
            row = q.get(str(state), self._missing)
        return _value_in(row, action)

    def take(self, state: int, action: int) -> float | None:
        """Accept what a cell holds now, and return that if it has changed."""
        found, row = self.read(state, action), self.rows[state]
        if found == row[action] or (found != found and row[action] != row[action]):
            return None
        self.rows[state] = row = row.copy()
        row[action] = found
        self._keep(state, action, found)
        return found

    def _keep(self, state: int, action: int, value: float) -> None:
        self._copy[state, action] = value

    def grow(self) -> None:
        """Make room for the states and actions that have been met since."""

    def is_blank(self, state: int, action: int) -> bool:
        """Whether the cell has only ever held what a missing one does."""
        return self.rows[state][action] == self.blank(action)

    def blank(self, action: int) -> float:
        return _value_in(self._missing, action)

    def strays(self) -> list[tuple[int, int]]:
        """The cells that have changed without being taken."""
        whole = self._whole()
        differs = whole != self._copy
        if not differs.any():
            return []
        differs &= ~(np.isnan(whole) & np.isnan(self._copy))
        return [(state, action) for state, action in np.argwhere(differs).tolist()]

    def _whole(self) -> Floats:
        q, (states, actions) = self.q, self.shape
        if not isinstance(q, Mapping):
            return q if self.is_array else np.array(q, float)
        whole = np.empty(self.shape)
        whole[:] = [self.blank(action) for action in range(actions)]
        for name, row in list(q.items()):
            key = int(name) if isinstance(name, str) else name
            if isinstance(key, tuple):
                whole[key] = row
            elif not 0 <= key < states:
                raise LookupError(key)
            elif isinstance(row, dict):
                whole[key] = [_value_in(row, action) for action in range(actions)]
            elif isinstance(row, Real) or len(row) == actions:
                whole[key] = row
            else:
                raise LookupError(key)
        return whole


class OwnTable(Watched):
    """That of a world of the script's own, whose states and actions are not known in advance."""

    def __init__(self, q: Any, world: OwnWorld) -> None:
        self.q, self._world, self.grows, self.is_array = q, world, True, False
        self.shares_rows, self._missing, self.rows = False, 0.0, []
        if factory := getattr(q, "default_factory", None):
            self._missing = factory()
        try:
            row = self._row(world.states[-1])
            if isinstance(row, list | np.ndarray | dict):
                for action in row if isinstance(row, dict) else range(len(row)):
                    world.number_action(action)
            elif not isinstance(q, Mapping):
                raise TypeError
            self.grow()
            for state, action in self.strays():
                self.take(state, action)
        except (TypeError, ValueError, LookupError):
            raise InputError("It is no table of this world.") from None
        self._note_type(row)

    def grow(self) -> None:
        states, actions = len(self._world.states), len(self._world.actions)
        if self.rows and len(self.rows[0]) < actions:
            self.rows = [
                row + [self.blank(a) for a in range(len(row), actions)] for row in self.rows
            ]
        while len(self.rows) < states:
            self.rows.append([self.blank(action) for action in range(actions)])

    def read(self, state: int, action: int) -> float:
        key, move = self._world.states[state], self._world.actions[action]
        row = self._row(key)
        if row is self._missing:
            pairs = [(key, move), (*key, move)] if isinstance(key, tuple) else [(key, move)]
            row = next((self.q[pair] for pair in pairs if pair in self.q), row)
        return _value_in(row, move)

    def _row(self, state: Any) -> Any:
        if isinstance(self.q, Mapping):
            return self.q[state] if state in self.q else self.q.get(str(state), self._missing)
        return reduce(getitem, map(index, state if isinstance(state, tuple) else [state]), self.q)

    def blank(self, action: int) -> float:
        return _value_in(self._missing, self._world.actions[action])

    def _keep(self, state: int, action: int, value: float) -> None:
        """It has no array for a copy."""

    def strays(self) -> list[tuple[int, int]]:
        cells = ((s, a, old) for s, row in enumerate(self.rows) for a, old in enumerate(row))
        return [(s, a) for s, a, old in cells if self.read(s, a) != old and old == old]


def _value_in(row: Any, action: Any) -> float:
    """A dict may lack an action, and a number stands for itself."""
    if isinstance(row, dict):
        if action in row:
            return float(row[action])
        factory = getattr(row, "default_factory", None)
        return float(factory()) if factory else 0.0
    return float(row[action]) if isinstance(row, list | tuple | np.ndarray) else float(row)
