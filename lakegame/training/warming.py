"""Loading the compiled code ahead of its first use."""

import atexit
import gc
import subprocess
import sys
import threading
from importlib import import_module

import numpy as np

from lakegame.exact.solving import solve
from lakegame.learners import LEARNERS
from lakegame.training.run import Run
from lakegame.worlds.model import GymnasiumTable, Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World

_ONE_AT_A_TIME = threading.Lock()
_LOADED: set[tuple[str, bool, int]] = set()


class _NotCached(Exception):
    pass


def exercise(algorithm: str, by_softmax: bool, actions: int) -> None:
    """Use every kernel that this learner needs, once."""
    table: GymnasiumTable = {0: {action: [(1, 0, 0, True)] for action in range(actions)}}
    for limit in (0, 1):
        world = World("", Rules("plain", limit, table=Model.read(table, np.ones(1))))
        Run(world, algorithm=algorithm, softmax=1 if by_softmax else None).advance()
        _ = solve(world).score


def warm_up(algorithm: str = "q-learning", by_softmax: bool = False, actions: int = 4) -> None:
    """Load the kernels. If they must be compiled, a child process does that.

    Compiling holds Python's lock for long stretches, which would make a screen stutter.
    """
    if not is_warm(algorithm, by_softmax, actions):  # Do not wait for the lock if it is loaded.
        with _ONE_AT_A_TIME:
            _load(algorithm, by_softmax, actions)
        import_module("gymnasium.envs.toy_text")  # A played game needs Gymnasium.
        _LOADED.add((algorithm, by_softmax, actions))


def is_warm(algorithm: str, by_softmax: bool, actions: int) -> bool:
    return (algorithm, by_softmax, actions) in _LOADED


def _load(algorithm: str, by_softmax: bool, actions: int) -> None:
    from numba.core.event import Listener, install_listener

    class RefuseToCompile(Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if threading.current_thread() is me:
                raise _NotCached

        def on_end(self, _: object) -> None:
            pass

    me = threading.current_thread()
    try:
        with install_listener("numba:compile", RefuseToCompile()):
            exercise(algorithm, by_softmax, actions)
    except _NotCached:
        _compile_in_a_child([algorithm], by_softmax, actions).wait()
        exercise(algorithm, by_softmax, actions)
        # Q-learning is compiled first in a new installation, so get the others ready too.
        if algorithm == "q-learning":
            _compile_in_a_child(list(LEARNERS), by_softmax, actions)


def _compile_in_a_child(
    algorithms: list[str], by_softmax: bool, actions: int
) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__, str(by_softmax), str(actions), *algorithms]
    child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    atexit.register(child.kill)
    return child


if __name__ == "__main__":
    gc.disable()  # It takes a tenth of the compiler's time.
    for name in sys.argv[3:]:
        exercise(name, sys.argv[1] == "True", int(sys.argv[2]))
