"""Telling a table's form from its content, whatever the file is called."""

import io
import json
import zipfile
from collections.abc import Collection
from typing import IO

import numpy as np
from numpy.lib import format as npy

from lakegame.errors import InputError
from lakegame.files.tables.found import TABLE_KEYS, Found, check_size, from_data
from lakegame.files.tables.pickles import INSTEAD, read_pickle
from lakegame.files.tables.text import read_text

MOST_BYTES = 20_000_000
# How the first two pickle protocols, which have no header, begin a dict, list or array.
OLD_PICKLES = (b"(dp", b"(lp", b"}q", b"]q", b"cnumpy", b"ccollections", b"ccopy_reg")


def read_any(file: IO[bytes], suffix: str, usual_rows: Collection[int]) -> Found:
    data = _whole(file)
    if data.startswith(npy.MAGIC_PREFIX):
        return _read_npy(data)
    if data.startswith(b"PK"):
        return _read_npz(data)
    if data.startswith((b"\x80", *OLD_PICKLES)) or (
        suffix in (".pkl", ".pickle") and data[:1] == b"c"
    ):
        return from_data(read_pickle(data))
    if b"\0" in data:
        raise InputError(f"is neither a NumPy file, a pickle nor UTF-8 text.\n{INSTEAD}")
    text = data.decode("utf-8-sig", "replace")
    try:
        return from_data(json.loads(text))
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{") or suffix == ".json":
            raise InputError(f"is not valid JSON at line {error.lineno}: {error.msg}.") from None
    return read_text(text, usual_rows)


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
        names = [name for name in archive.namelist() if name.endswith(".npy")]
        if not names:
            raise InputError("is a zip with no NumPy array in it. Spreadsheets can save a CSV.")
        names = [name for name in names if name[:-4].lower() in TABLE_KEYS] or names
        if len(names) > 1:
            listed = ", ".join(name[:-4] for name in names[:5])
            raise InputError(
                f"holds several arrays ({listed}). Name the table q, or save it alone."
            )
        with archive.open(names[0]) as file:
            return _read_npy(_whole(file))
