"""Loading the compiled code ahead of its first use."""

import atexit
import subprocess
import sys
import threading

from lakegame.catalog import make_world
from lakegame.exact.solving import solve
from lakegame.later import event
from lakegame.training.run import Run

_ONE_AT_A_TIME = threading.Lock()
_LOADED: set[tuple[str, bool]] = set()


class _NotCached(Exception):
    pass


def exercise(algorithm: str, by_softmax: bool) -> None:
    """Use every kernel that this learner needs, once."""
    for name in ("lake", "taxi"):
        world = make_world(name, max_steps=0)
        Run(world, algorithm=algorithm, softmax=1 if by_softmax else None).advance()
        _ = solve(world).score, solve(make_world(name)).score


def warm_up(*algorithms: str, by_softmax: bool = False) -> None:
    """Load the kernels. If they must be compiled, a child process does that.

    Compiling holds Python's lock for long stretches, which would make a screen stutter.
    """
    for algorithm in algorithms or ["q-learning"]:
        if not is_warm(algorithm, by_softmax):  # Or it would wait behind another's compiling.
            with _ONE_AT_A_TIME:
                _load(algorithm, by_softmax)
            _LOADED.add((algorithm, by_softmax))


def is_warm(algorithm: str, by_softmax: bool) -> bool:
    return (algorithm, by_softmax) in _LOADED


def _load(algorithm: str, by_softmax: bool) -> None:
    class Objector(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if threading.current_thread() is me:
                raise _NotCached

        def on_end(self, _: object) -> None:
            pass

    me = threading.current_thread()
    try:
        with event.install_listener("numba:compile", Objector()):
            exercise(algorithm, by_softmax)
    except _NotCached:
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__, algorithm, str(by_softmax)]
        child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        atexit.register(child.kill)
        child.wait()
        exercise(algorithm, by_softmax)


if __name__ == "__main__":
    exercise(sys.argv[1], sys.argv[2] == "True")
