"""Telling a table's form from its content, whatever the file is called."""

import io
import json
import zipfile
from collections.abc import Collection
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from lakegame.base.errors import InputError
from lakegame.base.other_files import IS_PYTORCH, is_script
from lakegame.base.reading import text_of
from lakegame.storage.tables.containers import from_data, table_names
from lakegame.storage.tables.double_q import mean_of
from lakegame.storage.tables.found import MOST_CELLS, Found, check_size
from lakegame.storage.tables.pickles import INSTEAD, read_pickle
from lakegame.storage.tables.policies import as_policy, is_vector
from lakegame.storage.tables.text import read_text

MOST_BYTES = 20_000_000
# How the first two pickle protocols, which have no header, begin a dict, list or array.
OLD_PICKLES = (b"(dp", b"(lp", b"}q", b"]q", b"cnumpy", b"ccollections", b"ccopy_reg")


def read_any(file: IO[bytes], suffix: str, usual_rows: Collection[int]) -> Found:
    found = _read_form(_whole(file), suffix, usual_rows)
    return as_policy(found) if is_vector(found) else found


def _read_form(data: bytes, suffix: str, usual_rows: Collection[int]) -> Found:
    if data.startswith(npy.MAGIC_PREFIX):
        return _read_npy(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_npz(data)
    if data.startswith((b"\x80", *OLD_PICKLES)) or (
        suffix in (".pkl", ".pickle") and data[:1] == b"c"
    ):
        return from_data(read_pickle(data))
    text = text_of(data)
    if is_script(text):
        raise InputError(f"is a script, not a Q-table, and scripts are never run.\n{INSTEAD}")
    if text.count("[") + text.count("{") > 4 * MOST_CELLS:
        raise InputError(f"holds far more than a Q-table. {INSTEAD}")
    try:
        return from_data(_read_json(text))
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{") or suffix == ".json":
            raise InputError(f"is not valid JSON at line {error.lineno}: {error.msg}.") from None
    return read_text(text, usual_rows)


def _read_json(text: str) -> Any:
    """One JSON value, or one object a line, as pandas writes with lines=True."""
    lines = text.replace("\r", "\n").split("\n", MOST_CELLS)
    records = [line.strip() for line in lines if line.strip()]
    if len(records) > 1 and all(line[0] == "{" and line[-1] == "}" for line in records):
        return json.loads("[" + ",\n".join(records) + "]")
    return json.loads(text)


def _whole(file: IO[bytes]) -> bytes:
    data = file.read(1 << 16)  # Asking for the most at once would allocate it for every file.
    if len(data) == 1 << 16 and len(data := data + file.read(MOST_BYTES)) > MOST_BYTES:
        raise InputError(f"is over {MOST_BYTES // 10**6} MB, which no Q-table here is.")
    return data


def _read_npy(data: bytes) -> Found:
    file = io.BytesIO(data)
    read_header = (
        npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    )
    shape, fortran, dtype = read_header(file)
    if dtype.hasobject:
        return from_data(read_pickle(file.read()))
    check_size(shape)
    body, count = file.read(), int(np.prod(shape))
    if len(body) < count * dtype.itemsize:
        raise InputError("is cut off: the end of the table is missing.")
    return from_data(
        np.frombuffer(body, dtype, count).reshape(shape, order="F" if fortran else "C")
    )


def _read_npz(data: bytes) -> Found:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.namelist()
        if any(entry.endswith((".pth", "/data.pkl")) for entry in entries):
            raise InputError(IS_PYTORCH)
        names = [entry.removesuffix(".npy") for entry in entries if entry.endswith(".npy")]
        if not names:
            raise InputError("is a zip with no NumPy array in it. Spreadsheets can save a CSV.")
        names = table_names(names) or names
        several = InputError(
            f"holds several arrays ({', '.join(names[:5])}). Name the table q, or save it alone."
        )
        if len(names) > 2:
            raise several
        tables = []
        for name in names:
            with archive.open(f"{name}.npy") as file:
                tables.append(_read_npy(_whole(file)))
    if len(tables) == 1:
        return tables[0]
    if any(table.q.ndim != 2 for table in tables):
        raise several
    return mean_of(*tables)
