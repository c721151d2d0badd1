"""Loading the compiled code ahead of its first use."""

import atexit
import subprocess
import sys
import threading

from lakegame.catalog import make_world
from lakegame.exact.solving import solve
from lakegame.training.run import Run

_ONE_AT_A_TIME = threading.Lock()
_LOADED: set[str] = set()


class _NotCached(Exception):
    pass


def exercise(algorithm: str) -> None:
    """Use every kernel that this learner needs, once."""
    for name in ("lake", "taxi"):
        world = make_world(name, max_steps=0)
        learner, *exploring = algorithm.split()
        Run(world, algorithm=learner, softmax=1 if exploring else None).advance()
        _ = solve(world).score, solve(make_world(name)).score


def warm_up(*algorithms: str) -> None:
    """Load the kernels. If they must be compiled, a child process does that.

    Compiling holds Python's lock for long stretches, which would make a screen stutter.
    """
    for algorithm in algorithms or ["q-learning"]:
        if algorithm not in _LOADED:  # Or it would wait behind another learner's compiling.
            with _ONE_AT_A_TIME:
                _load(algorithm)
            _LOADED.add(algorithm)


def _load(algorithm: str) -> None:
    from numba.core import event

    class Objector(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if threading.current_thread() is me:
                raise _NotCached

        def on_end(self, _: object) -> None:
            pass

    me = threading.current_thread()
    try:
        with event.install_listener("numba:compile", Objector()):
            exercise(algorithm)
    except _NotCached:
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__, algorithm]
        child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        atexit.register(child.kill)
        child.wait()
        exercise(algorithm)


if __name__ == "__main__":
    exercise(sys.argv[1])
