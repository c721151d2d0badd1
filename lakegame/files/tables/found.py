"""What a file says of a table, before it is matched with a world."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lakegame.errors import InputError
from lakegame.files.tables.actions import meaning
from lakegame.worlds.lake import LONGEST_SIDE
from lakegame.worlds.model import Floats
from lakegame.worlds.table import numbers_of

MOST_STATES = LONGEST_SIDE**2
MOST_CELLS = 8 * MOST_STATES
TABLE_KEYS = ("qtable", "q_table", "q", "q_values", "qvalues", "table")


@dataclass
class Found:
    q: Floats
    headers: list[str] | None = None
    sparse: bool = False
    """States and actions past the last one given were never met, and count as zeros."""
    short_rows: bool = False
    """The actions were keys, so the last ones may be missing too."""
    gaps: bool = False
    """Its rows are numbered, and some numbers are missing."""
    about: dict[str, Any] = field(default_factory=dict)
    """Whatever stood beside the table, such as the Hugging Face course's `env_id`."""


def check_size(shape: tuple[int, ...]) -> None:
    if np.prod(shape, dtype=float) > MOST_CELLS:
        size = "×".join(map(str, shape[:4]))
        raise InputError(f"holds a table of {size}, larger than any world here needs.")


def from_data(data: Any) -> Found:
    """From the containers that JSON and pickles hold."""
    if isinstance(data, list) and data and isinstance(data[0], dict):
        return replace(_by_state(dict(enumerate(data))), sparse=False)
    if not isinstance(data, dict):
        return Found(_rows(data))
    named = {key.lower().replace("-", "_"): key for key in data if isinstance(key, str)}
    if key := next((named[key] for key in TABLE_KEYS if key in named), None):
        table = data[key]
        found = _by_state(table) if isinstance(table, dict) else Found(_rows(table))
        found.about = {k: v for k, v in data.items() if isinstance(v, str | int | float)}
        return found
    return _by_state(data)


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
    """State to row, state to {action: value}, or (state, action) to value."""
    if _is_by_column(table):
        columns, table = table, {}  # pandas writes JSON a column at a time.
        check_size((sum(map(len, columns.values())),))
        for action, column in columns.items():
            for state, value in column.items():
                table.setdefault(state, {})[action] = value
    cells: dict[tuple[int, Any], float] = {}
    widths = set()
    for key, row in table.items():
        match _whole_numbers(key), row:
            case [state, action], int() | float():
                cells[state, action] = float(row)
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
    return Found(q, headers, sparse=True, short_rows=not widths)


def _is_by_column(table: dict[Any, Any]) -> bool:
    """Its keys are actions: they have such names, or each holds far more than a row."""
    return all(
        isinstance(column, dict) and (meaning(str(key)[:40]) or len(column) > 8 > len(table))
        for key, column in table.items()
    )


def _whole_numbers(key: Any) -> list[int]:
    """JSON has made text of its keys."""
    if len(text := str(key)) > 30 or not re.fullmatch(r"[(\[]?\d+(\.0)?(, ?\d+)?[)\]]?", text):
        return []
    return [int(float(part)) for part in text.strip("()[]").split(",")]
