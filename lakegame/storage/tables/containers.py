"""A table in the arrays, lists and dicts that NumPy's files, JSON and pickles hold."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from lakegame.base.errors import InputError
from lakegame.storage.tables.double_q import mean_of, pair_names
from lakegame.storage.tables.found import Found, check_size, without_numpy_types
from lakegame.storage.tables.pandas_json import by_state
from lakegame.worlds.model import Floats
from lakegame.worlds.table import numbers_of

TABLE_NAMES = ("qtable", "q_table", "q", "q_values", "qvalues", "table")
VECTOR_NAMES = ("policy", "pi", "v")


def from_data(data: Any) -> Found:
    if not isinstance(data, dict):
        return _one_or_two(data)
    about = {key: value for key, value in data.items() if isinstance(value, str | int | float)}
    names = table_names([key for key in data if isinstance(key, str) and key not in about])
    if not names:
        return _one_or_two(data)
    tables = [data[name] for name in names]
    found = _one_or_two(tables[0]) if len(tables) == 1 else mean_of(*map(_table, tables))
    return replace(found, about=about)


def table_names(names: list[str]) -> list[str]:
    """Of the names in a dict or a .npz: the table's, those of Double Q's two, or none."""
    given = {name.lower().replace("-", "_"): name for name in names}
    tables = [given[name] for name in TABLE_NAMES if name in given]
    vectors = [given[name] for name in VECTOR_NAMES if name in given]
    return tables[:1] or pair_names(names) or vectors[:1]


def _one_or_two(data: Any) -> Found:
    listed = isinstance(data, list | tuple) or (isinstance(data, np.ndarray) and data.ndim == 3)
    if listed and len(data) == 2 and all(map(_is_whole_table, data)):
        return mean_of(*map(_table, data))
    return _table(data)


def _is_whole_table(data: Any) -> bool:
    """As against one row of a table."""
    if isinstance(data, np.ndarray):
        return data.ndim == 2
    if isinstance(data, dict) and data:
        key, first = next(iter(data.items()))
        return len(_whole_numbers(key)) == 2 or not isinstance(first, int | float)
    if isinstance(data, list | tuple) and data:
        return isinstance(data[0], list | tuple | dict | np.ndarray)
    return False


def _table(data: Any) -> Found:
    if isinstance(data, list | tuple | dict):
        check_size((len(data),))
    data = by_state(data)
    if isinstance(data, dict):
        return _by_state(data)
    if isinstance(data, list) and data and isinstance(data[0], dict):
        return replace(_by_state(dict(enumerate(data))), sparse=False)
    q = _rows(data)
    return Found(q, integers=np.asarray(data).dtype.kind in "iu")


def _rows(rows: Any) -> Floats:
    if isinstance(rows, np.ndarray):
        check_size(rows.shape)
        return numbers_of(rows)
    if not isinstance(rows, list | tuple) or not rows:
        raise InputError("holds no table: neither an array, a list of rows nor a dict of states.")
    if all(isinstance(row, int | float) for row in rows):
        return numbers_of(rows)
    check_size((len(rows), len(_row(rows[0], 0))))
    table = np.zeros((len(rows), len(rows[0])))
    for state, row in enumerate(rows):
        if len(values := _row(row, state)) != table.shape[1]:
            raise InputError(
                f"has {len(values)} values in row {state}, but {len(rows[0])} in row 0."
            )
        table[state] = values
    return table


def _row(row: Any, state: object) -> list[float]:
    if not isinstance(row, list | tuple | np.ndarray) or getattr(row, "ndim", 1) != 1:
        raise InputError(f"has something other than a row of numbers for state {state}.")
    check_size((len(row),))
    return [
        _number(value, state) for value in (row.tolist() if isinstance(row, np.ndarray) else row)
    ]


def _number(value: Any, state: object) -> float:
    if not isinstance(value, int | float):
        what = "an empty cell" if value is None or value == "" else "something other than a number"
        raise InputError(f"has {what} in the row of state {state}.")
    return float(value)


def _by_state(table: dict[Any, Any]) -> Found:
    """State to row, to {action: value} or to one number, or (state, action) to value."""
    cells: dict[tuple[int, Any], float] = {}
    widths = set()
    for key, row in table.items():
        match _whole_numbers(key), row:
            case [state, action], int() | float():
                cells[state, action] = float(row)
            case [state], int() | float():
                cells[state, 0] = float(row)
                widths.add(1)
            case [state], dict():
                for action, value in row.items():
                    label = next(iter(_whole_numbers(action)), str(action))
                    cells[state, label] = _number(value, state)
            case [state], _:
                cells |= {(state, a): value for a, value in enumerate(_row(row, state))}
                widths.add(len(row))
            case [_, _], _:
                raise InputError("is keyed by (row, column). Key it by row * columns + column.")
            case _:
                raise InputError(
                    f"has the key {str(key)[:30]!r}, where a state's number should be."
                )
        check_size((len(cells),))
    if len(widths) > 1:
        raise InputError(f"has rows of {min(widths)} values and rows of {max(widths)}.")
    if not cells:
        raise InputError("holds an empty dict, so there is no table.")

    actions = list(dict.fromkeys(action for _, action in cells))
    headers = None if all(isinstance(a, int) for a in actions) else list(map(str, actions))
    column = {action: place if headers else action for place, action in enumerate(actions)}
    shape = (max(state for state, _ in cells) + 1, max(column.values()) + 1)
    check_size(shape)
    q = np.zeros(shape)
    for (state, action), value in cells.items():
        q[state, column[action]] = value
    integers = all(isinstance(row, int) for row in table.values())
    return Found(q, headers, sparse=True, short_rows=not widths, integers=integers)


def _whole_numbers(key: Any) -> list[int]:
    """JSON has made text of its keys."""
    text = without_numpy_types(str(key)[:100])
    if len(text) > 30 or not re.fullmatch(r"[(\[]?\d+(\.0)?(, ?\d+)?[)\]]?", text):
        return []
    return [int(float(part)) for part in text.strip("()[]").split(",")]
