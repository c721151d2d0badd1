"""The loop for each learner, compiled once per installation."""

import inspect
from functools import cache
from hashlib import blake2b
from pathlib import Path

from lakegame.base.compiling import compiled, inlined
from lakegame.learners.learner import Learner
from lakegame.learners.rule import RULES
from lakegame.training.loop import Loop, make_loop


@cache
def compiled_loop(learner: Learner, actions: int, by_softmax: bool) -> Loop:
    for function in RULES:
        inlined(function)
    # Numba notices an edit only in the loop's own file, so the rules' text is part of the key.
    ours = [function for function in RULES if function.__module__.startswith("lakegame.")]
    files = sorted(set(map(inspect.getfile, ours)))
    version = blake2b(b"".join(Path(file).read_bytes() for file in files)).hexdigest()
    loop = make_loop(
        learner.learn, learner.chooses_ahead, tuple(range(actions)), by_softmax, version
    )
    # The cache's files go by this name, so two programs compiling two loops never share one.
    loop.__qualname__ = f"{learner.name.replace('-', '_')}_{actions}_{int(by_softmax)}"
    return compiled(loop)
