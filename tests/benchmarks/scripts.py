"""A user's script: alone, under `check`, and under `debug`."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.measuring import command_seconds, ms, seconds
from tests.benchmarks.screen import game

SCRIPT = """
import random
from collections import defaultdict
import gymnasium, numpy as np
env = gymnasium.make("{env_id}")
S, A = env.observation_space.n, env.action_space.n
q, alpha, gamma = {table}, 0.1, 0.9
random.seed(0); env.action_space.seed(0)
state = env.reset(seed=0)[0]
for _ in range({steps}):
    action = env.action_space.sample() if random.random() < 0.3 else np.argmax(q[state])
    after, reward, terminated, truncated, _ = env.step(action)
    q[state][action] += alpha * (reward + gamma * np.max(q[after]) - q[state][action])
    state = env.reset()[0] if terminated or truncated else after
"""
TABLES = {"array": "np.zeros((S, A))", "dict": "defaultdict(lambda: np.zeros(A))"}
SHORT, LONG = 20_000, 220_000


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "agent.py")
        for env_id, table in (
            ("Taxi-v4", "array"),
            ("Taxi-v4", "dict"),
            ("FrozenLake-v1", "array"),
        ):
            times = []
            for steps in (SHORT, LONG):
                path.write_text(SCRIPT.format(env_id=env_id, table=TABLES[table], steps=steps))
                alone = seconds(lambda: subprocess.run([sys.executable, path], check=True), 1)
                times.append((alone, command_seconds(f"check {path}", 1)))
            alone, checked = (long - short for short, long in zip(*times, strict=True))
            yield (
                f"A script under `lakegame check`, {env_id}, {table}",
                f"{checked / (LONG - SHORT) * 1e6:.0f} µs a step",
                f"{checked / alone:.2f}× alone, beyond start-up",
            )

        path.write_text(SCRIPT.format(env_id="Taxi-v4", table=TABLES["array"], steps=10**9))
        with game(f"debug {path}") as terminal:
            terminal.type("", until="running")
            terminal.read(3)
            delays = [
                seconds(partial(terminal.type, key, until=shown), 1)
                for key, shown in [("n", "Chose"), ("r", "Its table")] * 20
            ]
        yield (
            "A key in `debug`, with the script at full speed",
            f"{ms(median(delays))}, worst {ms(max(delays))}",
            "",
        )
