"""Someone's table, beside a copy of what it should still hold."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lakegame.errors import InputError

CELLS_PER_STEP = 4000  # An array is compared in full this often; other tables a hundredth as often.


class Watched:
    """Takes an array, a list of rows, or a dict of rows or of pairs, and never writes to it."""

    def __init__(self, q: Any, states: int, actions: int) -> None:
        self._q, self._shape = q, (states, actions)
        factory = getattr(q, "default_factory", None)
        self._missing = factory() if factory else [0.0] * actions
        self._by_pair = isinstance(q, Mapping) and (
            np.isscalar(self._missing) or isinstance(next(iter(q), None), tuple)
        )
        if isinstance(q, list) and len(q) > 1 and q[0] is q[1]:
            raise InputError(
                "All of q's rows are one list, as [[0] * 4] * 16 makes. Use numpy.zeros."
            )
        try:
            self._copy = self._whole().copy()
        except (TypeError, ValueError, KeyError):
            self._copy = np.zeros(0)
        if self._copy.shape != self._shape or self._copy.dtype.kind not in "iuf":
            raise InputError(
                f"q must hold {states} rows of {actions} numbers, one row for each state."
            )
        self.rows: list[list[float]] = self._copy.tolist()
        """A row is replaced, never changed, so one that was taken earlier stays as it was."""

        row = self._row(0)
        dtype = row.dtype if isinstance(row, np.ndarray) else np.dtype(float)
        self.whole_numbers = dtype.kind != "f"
        limits = np.finfo(dtype.str if dtype.kind == "f" else "float64")
        self.precision, self.tiny = max(8 * float(limits.eps), 1e-12), float(limits.tiny)
        cells = self._copy.size * (1 if isinstance(q, np.ndarray) else 100)
        self._period, self._calls = 1 + cells // CELLS_PER_STEP, 0

    def take(self, state: int, action: int) -> float:
        """Read the cell that was due an update, and accept what it holds."""
        q = self._q
        found: float = (
            q.item(state, action) if type(q) is np.ndarray else float(self._row(state)[action])
        )
        if found != self.rows[state][action]:
            self.rows[state] = self.rows[state].copy()
            self.rows[state][action] = self._copy[state, action] = found
        return found

    def stray(self, thorough: bool) -> tuple[int, int] | None:
        """A cell that has changed without being taken."""
        self._calls += 1
        if not thorough and self._calls % self._period:
            return None
        whole = self._whole()
        if whole.tobytes() == self._copy.tobytes():
            return None
        changed = np.argwhere((whole != self._copy) & (whole == whole))
        return (int(changed[0, 0]), int(changed[0, 1])) if len(changed) else None

    def catch_up(self) -> None:
        self._copy = self._whole().copy()
        self.rows = self._copy.tolist()

    def _row(self, state: int) -> Any:
        if self._by_pair:
            missing = self._missing if np.isscalar(self._missing) else 0.0
            return [self._q.get((state, action), missing) for action in range(self._shape[1])]
        return self._q.get(state, self._missing) if isinstance(self._q, Mapping) else self._q[state]

    def _whole(self) -> NDArray[Any]:
        if isinstance(self._q, np.ndarray):
            return self._q
        states = self._shape[0] if isinstance(self._q, Mapping) else len(self._q)
        return np.array([self._row(state) for state in range(states)], float)
