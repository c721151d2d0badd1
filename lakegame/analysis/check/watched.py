"""Someone's table, beside a copy of what it held when it was last looked at."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from lakegame.base.errors import InputError
from lakegame.worlds.model import Floats


class Watched:
    """Takes an array, a list of rows, or a dict of rows or of pairs, and never writes to it."""

    def __init__(self, q: Any, states: int, actions: int) -> None:
        self.q, self.shape = q, (states, actions)
        self.is_array = isinstance(q, np.ndarray)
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

        row = next(iter(q.values()), self._missing) if isinstance(q, Mapping) else q[0]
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
        row[action] = self._copy[state, action] = found
        return found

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
        whole[:] = [_value_in(self._missing, action) for action in range(actions)]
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


def _value_in(row: Any, action: int) -> float:
    """A dict may lack an action, and a number stands for itself."""
    if isinstance(row, dict):
        if action in row:
            return float(row[action])
        factory = getattr(row, "default_factory", None)
        return float(factory()) if factory else 0.0
    return float(row[action]) if isinstance(row, list | tuple | np.ndarray) else float(row)
