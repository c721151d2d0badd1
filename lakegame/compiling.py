"""How hot loops are compiled. Importing this imports Numba, so only the kernels do."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


class ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written only costs a compile."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling damaged data raises nearly anything.
            return None

    def save_overload(self, signature: object, result: object) -> None:
        # Saving replaces a damaged entry, but fails on a damaged index until that is emptied.
        for _ in range(2):
            try:
                super().save_overload(signature, result)
                return
            except Exception:
                with suppress(OSError):
                    self.flush()


def compiled(function: Function) -> Function:
    """Compile once per installation, and run without holding up other threads."""
    # No kernel allocates, so Numba's reference counting (_nrt) would only slow the loops.
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    kernel = njit(**options)(function)
    with suppress(RuntimeError, OSError):  # Numba found no folder that it may write its cache to.
        kernel._cache = ForgivingCache(function)  # What `cache=True` does, with our own class.
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    """Compile into the kernel that calls it, which must be in the same file for caching."""
    options = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True}
    return cast(Function, njit(forceinline=True, no_cfunc_wrapper=True, **options)(function))
