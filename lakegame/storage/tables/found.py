"""What a file says of a table, before it is matched with a world."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lakegame.base.errors import InputError
from lakegame.worlds.lake import LONGEST_SIDE
from lakegame.worlds.model import Floats

MOST_STATES = LONGEST_SIDE**2
MOST_CELLS = 8 * MOST_STATES
NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.(?:u?int|float)\d*\(([^()]{1,40})\)")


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
    integers: bool = False
    """The numbers were stored as integers, as actions are and values seldom are."""
    is_policy: bool = False
    """`q` is 1 for each state's action, and ends with the highest action that is used."""
    notes: list[str] = field(default_factory=list)


def without_numpy_types(text: str) -> str:
    """NumPy 2 prints 3 as np.int64(3)."""
    return NUMPY_SCALAR.sub(r"\1", text)


def check_size(shape: tuple[int, ...]) -> None:
    if np.prod(shape, dtype=float) > MOST_CELLS:
        size = "×".join(f"{side:,}" for side in shape[:4])
        raise InputError(f"holds {size} numbers, a table larger than any world here needs.")
