"""Grading a class, and the cost of checking a loop."""

import random
import tempfile

import gymnasium
import numpy as np

import lakegame
from tests.benchmarks.measuring import command_seconds, seconds


def tutorial_loop(env_id, checked):
    env, dice = gymnasium.make(env_id), random.Random(0)
    q = np.zeros((env.observation_space.n, env.action_space.n))
    env = lakegame.check(env, q, alpha=0.1, gamma=0.9) if checked else env
    state = env.reset(seed=0)[0]
    for _ in range(50_000):
        action = env.action_space.sample() if dice.random() < 0.5 else np.argmax(q[state])
        after, reward, terminated, truncated, _ = env.step(action)
        q[state, action] += 0.1 * (
            reward + 0.9 * q[after].max() * (not terminated) - q[state, action]
        )
        state = env.reset()[0] if terminated or truncated else after


def measure():
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/{seed}.npy" for seed in range(300)]
        for seed, file in enumerate(files):
            np.save(file, lakegame.train("taxi", episodes=20 + 10 * seed, seed=seed).q)
        options = f"--world taxi --csv {folder}/grades.csv"
        one = command_seconds(f"score {files[150]} {options}")
        many = command_seconds(f"score {' '.join(files)} {options}")
    yield (
        "Grading 300 Taxi tables, most of them broken",
        f"{many:.2f} s",
        f"{many / one:.1f}× one table",
    )

    for env_id in ("FrozenLake-v1", "Taxi-v4"):
        plain, checked = (seconds(lambda c=c, e=env_id: tutorial_loop(e, c)) for c in (False, True))
        yield (
            f"A tutorial's loop under `lakegame.check`, {env_id}",
            f"{checked / 0.05:.0f} µs a step",
            f"{checked / plain:.2f}× unchecked",
        )
