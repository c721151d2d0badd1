"""Double Q-learning's two tables, which play as their mean."""

import re
from dataclasses import replace

import numpy as np

from lakegame.base.errors import InputError
from lakegame.storage.tables.found import Found
from lakegame.worlds.model import Floats
from lakegame.worlds.table import size_of

NAME = re.compile(r"q[_-]?(table|values)?[_-]?[012ab]", re.IGNORECASE)
NOTE = "The file holds two tables, taken for Double Q's. Their mean is used."


def pair_names(names: list[str]) -> list[str]:
    """Two names such as q1 and q2, or Q_A and Q_B, if there are just two."""
    matching = [name for name in names if NAME.fullmatch(name)]
    return matching if len(matching) == 2 else []


def mean_of(first: Found, second: Found) -> Found:
    tables = [first.q, second.q]
    if first.sparse and second.sparse:  # Each dict has only the states that it met.
        rows, columns = np.maximum(first.q.shape, second.q.shape)
        tables = [np.pad(q, ((0, rows - q.shape[0]), (0, columns - q.shape[1]))) for q in tables]
    if tables[0].shape != tables[1].shape or tables[0].ndim != 2:
        sizes = " and ".join(size_of(q.shape) for q in tables)
        raise InputError(f"holds two arrays, {sizes}. Save the Q-table alone.")
    if first.headers != second.headers:
        raise InputError("holds two tables whose columns differ. Save the Q-table alone.")
    if _only_counts(tables[0]) != _only_counts(tables[1]) and all(q.any() for q in tables):
        raise InputError(
            "holds two arrays, of which one looks like counts or a policy. Save the Q-table alone."
        )
    return replace(first, q=tables[0] / 2 + tables[1] / 2, notes=[NOTE])


def _only_counts(q: Floats) -> bool:
    return bool(((q >= 0) & (q == q.round())).all())
