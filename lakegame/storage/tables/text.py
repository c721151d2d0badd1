"""A table as text: what numpy.savetxt, pandas, print and spreadsheets write."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from lakegame.base.errors import InputError
from lakegame.storage.tables.actions import meaning
from lakegame.storage.tables.found import (
    MOST_CELLS,
    MOST_STATES,
    Found,
    check_size,
    without_numpy_types,
)

WIDTHS = (4, 6)
# Room for the largest table with decimal commas, and for the largest policy on one line.
MOST_SEPARATORS, LONGEST_LINE = 4 * MOST_CELLS, 30 * MOST_STATES
TOO_MUCH = "holds too many numbers: it is larger than any world here needs."
PRINTED = re.compile(
    r"(?:^|[=:])[ \t]{0,9}(?:np\.|numpy\.)?(?:array\(|tensor\()?(?=\[[-\[\s]{0,40}\d)", re.MULTILINE
)
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z]+(/0)?[!?])")
STATE_LABEL = re.compile(r"(?:[^\W\d]*[ _]?)(\d+)(?:[.,]0+)?")


class FileLine(NamedTuple):
    number: int
    cells: list[str]

    @property
    def numeric(self) -> bool:
        return 2 * sum(_number(cell) is not None for cell in self.cells) > len(self.cells) > 1


def read_text(text: str, usual_rows: Collection[int]) -> Found:
    """`usual_rows` tells a header of 0,1,2,3 from a first row that happens to hold those."""
    _refuse_too_much(text)
    lines = _split(_without_brackets(without_numpy_types(text)))
    if vector := _vector(lines, usual_rows):
        return vector
    first = next(
        (i for i, line in enumerate(lines) if line.numeric and not _starts_a_note(line)), None
    )
    if first is None:
        raise InputError("holds no rows of numbers, so it is not a Q-table.")
    header = lines[first - 1] if first else None
    rows = [line for line in lines[first:] if not _starts_a_note(line)]
    if (
        _counts_columns(rows[0])
        and (len(rows) not in usual_rows or not rows[0].cells[0])
        and len(rows) > 1
    ):
        header, rows = rows[0], rows[1:]

    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    check_size((len(rows), width))
    for row in rows:
        if len(row.cells) != width:
            raise InputError(
                f"has {len(row.cells)} cells on line {row.number}, but {width} on others."
            )
    names = [cell.lstrip("# ") for cell in header.cells if cell != "#"] if header else []
    if len(names) == width - 1:  # The index has no name.
        names = ["", *names]
    names = [f"{n:.0f}" if (n := _number(name)) is not None and n < 10 else name for name in names]
    headers = names if len(names) == width else None

    columns, index = _columns(rows, headers)
    q = np.array([[_cell(row, column) for column in columns] for row in rows])
    named = [headers[column] for column in columns] if headers else None
    integers = all(row.cells[column].isdecimal() for row in rows for column in columns)
    if index is None:
        _refuse_empty_rows(text, rows, usual_rows)
        return Found(q, named, integers=integers)
    states = _states(rows, index)
    check_size((max(states) + 1, width))
    table = np.zeros((max(states) + 1, len(columns)))
    table[states] = q
    gaps = len(table) > len(rows)
    return Found(table, named, sparse=gaps, gaps=gaps, integers=integers)


def _refuse_too_much(text: str) -> None:
    """Counting is quick and needs no memory, unlike splitting."""
    separators = sum(text.count(each) for each in ",;|]\t\r\n")
    if separators > MOST_SEPARATORS or len(text.split(None, MOST_SEPARATORS)) > MOST_SEPARATORS:
        raise InputError(TOO_MUCH)


def _without_brackets(text: str) -> str:
    """An array as NumPy prints it becomes one row a line; a row that it wrapped is joined up."""
    start = PRINTED.search(text)
    if start is None or "]" not in text[start.end() :]:
        return text
    end = text.rindex("]")
    # A title, a dtype or a remark may be around it. If rows are, the brackets are the remark.
    around = text[: start.start()] + "\n" + text[end:]
    if sum(line.numeric or line.cells[0].isdecimal() for line in _split(around)) > 1:
        return text
    printed = text[start.end() : end]
    if "..." in printed:
        raise InputError("has ... in it: NumPy left rows out when printing. Use numpy.savetxt.")
    printed = re.sub(r"dtype=\w+|array\(|\)|\[|,", " ", " ".join(printed.split()))
    return printed.replace("]", "\n")


def _vector(lines: list[FileLine], usual_rows: Collection[int]) -> Found | None:
    """One number a state, in one column or on one line."""
    lines = [line for line in lines if not _starts_a_note(line)]
    wide = [line for line in lines if line.numeric]
    first = next((i for i, line in enumerate(lines) if _number(line.cells[0]) is not None), None)
    if len(wide) == 1 and wide[0] is lines[-1] and len(wide[0].cells) > max(WIDTHS) + 1:
        column = [FileLine(wide[0].number, [cell]) for cell in wide[0].cells if cell]
    elif not wide and first is not None and not any(any(row.cells[1:]) for row in lines[first:]):
        column = lines[first:]
        if column[0].cells[0] == "0" and len(column) - 1 in usual_rows:
            column = column[1:]  # pandas calls a column with no name 0.
    else:
        return None
    check_size((len(column),))
    integers = all(line.cells[0].isdecimal() for line in column)
    return Found(np.array([_cell(line, 0) for line in column]), integers=integers)


def _refuse_empty_rows(text: str, rows: list[FileLine], usual_rows: Collection[int]) -> None:
    """A row of bare separators is only spacing, unless the table is short without it."""
    between = list(enumerate(text.splitlines(), 1))[rows[0].number : rows[-1].number]
    empty = [number for number, line in between if re.fullmatch(r"[,;]{3,}", line.strip())]
    if empty and len(rows) not in usual_rows:
        raise InputError(f"has only empty cells on line {empty[0]}.")


def _split(text: str) -> list[FileLine]:
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if re.search(r"\w", line)]
    lines = [(n, line) for n, line in lines if not line.startswith(("```", "sep="))]
    if any(len(line) > LONGEST_LINE for _, line in lines):
        raise InputError(TOO_MUCH)
    sample = lines[len(lines) // 2][1].strip() if lines else ""
    spaced = re.fullmatch(r"[^\s,]+(,\d+)?(\s+[^\s,]+(,\d\S*)?)+", sample)
    separator = next((each for each in ";\t|" if each in sample), " " if spaced else ",")
    if separator == " ":
        return [FileLine(number, line.split()) for number, line in lines]
    cells = (
        next(csv.reader([line.strip("| ")], delimiter=separator, skipinitialspace=True))
        for _, line in lines
    )
    return [
        FileLine(n, [cell.strip() for cell in row])
        for (n, _), row in zip(lines, cells, strict=True)
    ]


def _starts_a_note(line: FileLine) -> bool:
    return line.cells[0].startswith("#") and not SPREADSHEET_ERROR.fullmatch(line.cells[0])


def _counts_columns(line: FileLine) -> bool:
    """Whether this is a header of 0,1,2,3 in any order, perhaps after an index column's name."""
    numbers = [number for number in map(_number, line.cells) if number is not None]
    return len(numbers) > 2 and sorted(numbers) == list(range(len(numbers)))


def _columns(rows: list[FileLine], headers: list[str] | None) -> tuple[list[int], int | None]:
    """The columns of values, and the one that holds the states' numbers."""
    used = [
        c
        for c in range(len(rows[0].cells))
        if any(row.cells[c] for row in rows) or (headers and headers[c])
    ]
    named = [c for c in used if headers and (meaning(headers[c]) or headers[c].isdecimal())]
    states = [c for c in used if headers and headers[c].lower() == "state"]
    if len(named) in WIDTHS:
        others = [column for column in used if column not in named]
    elif states:
        others = states
    elif len(used) not in WIDTHS or _labels(rows, 0) == list(range(len(rows))):
        others = used[:1]
    else:
        others = []
    index = next((c for c in others if len(set(_labels(rows, c))) > len(rows) // 2), None)
    return named if len(named) in WIDTHS else [c for c in used if c != index], index


def _labels(rows: list[FileLine], column: int) -> list[int]:
    matches = [STATE_LABEL.fullmatch(row.cells[column]) for row in rows]
    if all(matches):
        return [int(match[1]) for match in matches if match]
    numbers = [_number(row.cells[column]) for row in rows]  # numpy.savetxt writes 1.000e+00.
    whole = [int(n) for n in numbers if n is not None and n >= 0 and n.is_integer()]
    return whole if len(whole) == len(rows) else []


def _states(rows: list[FileLine], index: int) -> list[int]:
    states = _labels(rows, index)
    if twice := [state for state, count in Counter(states).items() if count > 1]:
        raise InputError(f"has two rows for state {twice[0]}.")
    # R and spreadsheets count from 1.
    from_one = sorted(states) == list(range(1, len(rows) + 1))
    return [state - 1 for state in states] if from_one else states


def _cell(line: FileLine, column: int) -> float:
    cell = line.cells[column]
    if (number := _number(cell)) is None:
        what = f"{cell[:20]!r}, which is not a number," if cell else "an empty cell"
        raise InputError(f"has {what} on line {line.number}, in column {column + 1}.")
    return number


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
