"""The forms that pandas' to_json and to_dict give a table."""

from typing import Any

from lakegame.base.errors import InputError
from lakegame.storage.tables.actions import meaning
from lakegame.storage.tables.found import check_size

INDEX_NAMES = ("state", "index")


def by_state(data: Any) -> Any:
    """A frame as a dict of state to row, or as a list of rows. Anything else is left as it is."""
    match data:
        case {"schema": dict(schema), "data": list(records)}:  # orient="table"
            return _records(records, schema.get("primaryKey", []))
        case {"data": list(rows), "columns": list(columns)}:  # orient="split"
            check_size((len(rows), len(columns)))
            records = [dict(zip(columns, row, strict=True)) for row in rows]
            if "index" in data and _index_name(columns) is None:
                return _keyed(data["index"], records)
            return _records(records, [])
        case {"data": list(values), "index": list(states)}:  # A Series, split.
            return _keyed(states, values)
        case dict() if data and _is_by_column(data):
            return _columns(data)
        case dict() if data and all(map(_has_index, data.values())):  # orient="index"
            return _records(list(data.values()), [])
        case [dict(), *_]:  # orient="records"
            return _records(data, [])
    return data


def _index_name(names: Any) -> Any:
    given = {str(name).lower(): name for name in names}
    return next((given[name] for name in INDEX_NAMES if name in given), None)


def _has_index(row: Any) -> bool:
    return isinstance(row, dict) and len(row) <= 8 and _index_name(row) is not None


def _records(records: Any, primary_key: list[Any]) -> Any:
    check_size((sum(len(record) for record in records if isinstance(record, dict)),))
    index = _index_name(records[0]) or next(iter(primary_key), None)
    if index is None:
        return records
    labels = {index, "index", *primary_key}
    rows = [{k: v for k, v in record.items() if k not in labels} for record in records]
    return _keyed([record[index] for record in records], rows)


def _keyed(states: list[Any], rows: list[Any]) -> dict[Any, Any]:
    check_size((len(states),))
    table = {}
    for state, row in zip(states, rows, strict=True):
        if not isinstance(state, int | float | str):
            raise InputError("has an index that is not the states' numbers.")
        if state in table:
            raise InputError(f"has two rows for state {state}.")
        table[state] = row
    return table


def _is_by_column(table: dict[Any, Any]) -> bool:
    """Its keys are actions: they have such names, or each holds far more than a row."""
    for key, column in table.items():
        named = meaning(str(key)[:40]) or _index_name([key])
        if isinstance(column, dict):
            is_column = named or len(column) > 8 > len(table)
        else:
            is_column = named and isinstance(column, list)
        if not is_column:
            return False
    return True


def _columns(columns: dict[Any, Any]) -> Any:
    check_size((sum(map(len, columns.values())),))
    table: dict[Any, Any] = {}
    for action, column in columns.items():
        for state, value in column.items() if isinstance(column, dict) else enumerate(column):
            table.setdefault(state, {})[action] = value
    return _records(list(table.values()), []) if _index_name(columns) else table
