"""How hot loops are compiled. Importing this imports Numba, so only the kernels do.

The two private parts of Numba and llvmlite that pay are here, and all works without them.
"""

import atexit
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from threading import Lock, current_thread, main_thread
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.extending import register_jitable
from rich.console import Console

Function = TypeVar("Function", bound=Callable[..., Any])


def _known(**options: bool) -> dict[str, bool]:
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return {}
    return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}


# No kernel allocates, so Numba's reference counting (_nrt) would only slow the loops.
OPTIONS = {"error_model": "numpy", **_known(_nrt=False)}
INLINED = OPTIONS | _known(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


@atexit.register
def _hold_the_compiler() -> None:
    """A thread that is still inside LLVM while that is taken apart would crash the process."""
    with suppress(ImportError, AttributeError):
        from llvmlite.binding import ffi

        ffi.lib._lock.__enter__()  # noqa: SLF001 - Each call into LLVM takes this lock.


def compiled(function: Function) -> Function:
    """Compile once per installation, and run without holding up other threads.

    A cache that is damaged or cannot be written only costs a compile.
    """
    attempts, lock = _kernels(function), Lock()
    kernel = next(attempts)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal kernel
        while True:
            tried = kernel
            try:
                return tried(*arguments)
            except Exception:  # Only compiling raises, and damaged data raises nearly anything.
                with lock:
                    if kernel is tried and (kernel := next(attempts, None)) is None:
                        kernel = tried
                        raise

    return cast(Function, call)


def _kernels(function: Callable[..., Any]) -> Iterator[Any]:
    """Each is tried if the one before it fails."""
    with suppress(RuntimeError, OSError):  # There is no folder that Numba may write to.
        yield (kernel := njit(nogil=True, cache=True, **OPTIONS)(function))
        if not kernel.signatures:  # If it has one, only saving it failed.
            kernel = njit(nogil=True, cache=True, **OPTIONS)(function)
            kernel.recompile()  # With nothing compiled yet, this just empties its cache.
        yield kernel
    yield njit(nogil=True, **OPTIONS)(function)


@cache
def inlined(function: Function) -> Function:
    """Let compiled code call a function that stays plain Python for everyone else."""
    register_jitable(**INLINED)(function)
    return function


class _Notice(event.Listener):  # type: ignore[misc]
    """Tells a terminal why it waits. The game has taken over standard error, and has its own."""

    def __init__(self) -> None:
        self._depth, self._status = (
            0,
            Console(stderr=True).status("Compiling, for the first use only"),
        )

    def on_start(self, started: Any) -> None:
        is_ours = started.data["dispatcher"].py_func.__module__.startswith("lakegame.")
        is_waiting = current_thread() is main_thread() and sys.stderr is sys.__stderr__
        if not self._depth and is_ours and is_waiting and self._status.console.is_terminal:
            self._status.start()
        self._depth += 1

    def on_end(self, _: Any) -> None:
        self._depth -= 1
        if not self._depth:
            self._status.stop()


event.register("numba:compile", _Notice())
