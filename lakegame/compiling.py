"""How hot loops are compiled. Importing this imports Numba, so only the kernels do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile once per installation, and run without holding up other threads."""
    # No kernel allocates, so Numba's reference counting (_nrt) would only slow the loops.
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # Numba found no folder that it may write its cache to.
        return cast(Function, njit(**options)(function))


def inlined(function: Function) -> Function:
    """Compile into the kernel that calls it, which must be in the same file for caching."""
    options = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True}
    return cast(Function, njit(forceinline=True, no_cfunc_wrapper=True, **options)(function))
