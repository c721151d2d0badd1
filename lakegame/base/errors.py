"""The one error that users are meant to see, and the checks that raise it."""

import math
from collections.abc import Collection
from numbers import Integral, Real


class InputError(ValueError):
    """Something the user gave cannot be used; the message says why, and what is allowed."""


def number(name: str, value: object, low: float, high: float) -> float:
    """A number within bounds, given as a number or as typed text."""
    try:
        result = float(value) if isinstance(value, Real | str) else math.nan
    except (ValueError, OverflowError):
        result = math.nan
    if not low <= result <= high:
        raise InputError(f"{name} must be a number from {low:,.10g} to {high:,.10g}, not {value}.")
    return result


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """A whole number within bounds; 10,000, 10_000 and 1e4 all serve."""
    result: int | None = None
    if isinstance(value, Integral):
        result = int(value)
    elif isinstance(value, Real | str):
        result = _read_whole(str(value).strip())
    if result is None or not low <= result <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value}.")
    return result


def _read_whole(text: str) -> int | None:
    if all(len(group) == 3 for group in text.split(",")[1:]):
        text = text.replace(",", "")
    try:
        if text.isdecimal():
            return int(text)
        return int(float(text)) if float(text).is_integer() else None
    except ValueError:
        return None


def choice(name: str, value: object, allowed: Collection[str]) -> str:
    """One of a few words, in any letter case."""
    word = str(value).strip().lower()
    if word not in allowed:
        raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value}.")
    return word
