"""Replay pages, and a cell under `%%check`."""

from functools import partial

from jupyter_client.manager import start_new_kernel

import lakegame
from lakegame.reports.exports import page_of
from lakegame.worlds.named import NAMED
from tests.benchmarks.measuring import ms, seconds

LOOP = """
env, q, dice = gymnasium.make("Taxi-v4"), np.zeros((500, 6)), np.random.default_rng(0)
for episode in range({episodes}):
    state, done = env.reset(seed=episode)[0], False
    while not done:
        action = dice.integers(6) if dice.random() < 0.1 else q[state].argmax()
        after, reward, terminated, truncated, _ = env.step(action)
        future = 0 if terminated else q[after].max()
        q[state, action] += 0.1 * (reward + 0.9 * future - q[state, action])
        state, done = after, terminated or truncated
"""


def pages():
    for label, names in (
        ("the named worlds, at worst", NAMED),
        ("`random:128`", ["random:128:74"]),
    ):
        runs = [lakegame.train(name) for name in names]
        slowest = max(seconds(partial(page_of, run), 1) for run in runs)
        largest = max(len(page_of(run).encode()) for run in runs)
        yield f"A replay page of {label}", ms(slowest), f"{largest / 1000:.0f} kB"


def cells():
    manager, client = start_new_kernel()

    def run_cell(code):
        reply = client.execute_interactive(code, output_hook=lambda message: None)
        assert reply["content"]["status"] == "ok"

    run_cell("%load_ext lakegame\nimport gymnasium, numpy as np")
    for episodes in (3000, 30_000):
        loop = LOOP.format(episodes=episodes)
        alone, checked = (seconds(partial(run_cell, magic + loop), 2) for magic in ("", "%%check"))
        label = f"A cell of {episodes:,} Taxi episodes under `%%check`, with report and replay"
        yield label, f"{checked:.1f} s", f"{checked / alone:.2f}× alone"
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def measure():
    yield from pages()
    yield from cells()
