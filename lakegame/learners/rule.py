"""The mark on functions that the training loop compiles."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

RULES: list[Callable[..., Any]] = []


def rule(function: Function) -> Function:
    """The function stays plain Python, which can be called and stepped through.

    To compile, it may use only numbers, tuples, arrays that it is given, and other rules.
    """
    RULES.append(function)
    return function
