"""The other learners, comparisons, and the first compile."""

import random
import tempfile
from functools import partial
from unittest.mock import patch

import gymnasium
import numpy as np

import lakegame
from lakegame.learners import LEARNERS
from tests.benchmarks.measuring import ms, python, seconds
from tests.benchmarks.training import SETTINGS

CLIFF = {"alpha": 0.5, "epsilon": 0.1, "gamma": 1, "episodes": 500}
COMPILE = """
import time, lakegame
lakegame.Run("lake")
for algorithm in {}:
    began = time.perf_counter()
    lakegame.Run("lake", algorithm=algorithm).advance()
    print(time.perf_counter() - began)
"""


def one_seed_in_gymnasium():
    """Q-learning and then SARSA, as a tutorial would compare them."""
    env, dice = gymnasium.make("CliffWalking-v1"), random.Random(0)
    for sarsa in (False, True):
        q = np.zeros((48, 4))

        def choose(state, q=q):
            return env.action_space.sample() if dice.random() < 0.1 else np.argmax(q[state])

        for _ in range(500):
            state, over = env.reset()[0], False
            action = choose(state)
            while not over:
                after, reward, over, _, _ = env.step(action)
                next_action = choose(after)
                future = q[after, next_action] if sarsa else q[after].max()
                q[state, action] += 0.5 * (reward + future * (not over) - q[state, action])
                state, action = after, next_action


def measure():
    for world, episodes in (("taxi", 1_350_000), ("lake8", 640_000)):
        speeds = []
        for algorithm in ("q-learning", "sarsa", "expected-sarsa", "double-q"):
            train = partial(
                lakegame.train,
                world,
                algorithm=algorithm,
                episodes=episodes,
                decay_over=0.5,
                **SETTINGS,
            )
            speeds.append(train().steps / seconds(train))
        shares = ", ".join(f"{speed / speeds[0]:.2f}" for speed in speeds[1:])
        yield f"SARSA, Expected SARSA, Double Q on `{world}`", f"{shares} of Q-learning's speed", ""

    cliff = partial(lakegame.compare, "cliff", 100, algorithm=["q-learning", "sarsa"], **CLIFF)
    ours, theirs = seconds(cliff), seconds(one_seed_in_gymnasium)
    yield (
        "`compare` on the cliff, 2 learners × 100 seeds",
        ms(ours),
        f"{ours / theirs:.2f}× one seed in Gymnasium",
    )

    for world in ("lake", "lake8"):
        one, two = (seconds(partial(lakegame.compare, world, 40, threads)) for threads in (1, 2))
        yield (
            f"`compare` on `{world}`, 40 seeds, two cores",
            ms(two),
            f"{one / two:.2f}× as fast as on one",
        )

    with tempfile.TemporaryDirectory() as empty, patch.dict("os.environ", NUMBA_CACHE_DIR=empty):
        first, *others = map(float, python("-c", COMPILE.format(list(LEARNERS))).split())
    yield (
        "Compiling Q-learning's loop",
        f"{first:.1f} s",
        f"each other learner {max(others):.1f} s, on first use",
    )
