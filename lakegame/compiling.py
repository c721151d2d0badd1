"""How hot loops are compiled. Importing this imports Numba, so only the kernels do."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from llvmlite.binding import ffi
from numba import njit
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
# No kernel allocates, so Numba's reference counting (_nrt) would only slow the loops.
OPTIONS = {"error_model": "numpy", "_nrt": False}
INLINED = OPTIONS | {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


@atexit.register
def _hold_the_compiler() -> None:
    """A thread that is still inside LLVM while that is taken apart would crash the process."""
    ffi.lib._lock.__enter__()  # noqa: SLF001 - Each call into LLVM takes this lock.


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
    kernel = njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # Numba found no folder that it may write its cache to.
        kernel._cache = ForgivingCache(function)  # noqa: SLF001 - As `cache=True` does.
    return cast(Function, kernel)


@cache
def compiled_where_called(function: Callable[..., Any]) -> None:
    """Let compiled code call a function that stays plain Python for everyone else."""
    register_jitable(**INLINED)(function)


def inlined(function: Function) -> Function:
    """Compile into the kernel that calls it, which must be in the same file for caching."""
    return cast(Function, njit(**INLINED)(function))
