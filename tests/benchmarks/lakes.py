"""The editor, and a large lake. Set BETTERMDPTOOLS to a Python that has it, to compare solvers."""

import json
import os
import subprocess
import sys
import time

import numpy as np

import lakegame
from lakegame.exact.solving import solve
from tests.benchmarks.measuring import ms, seconds
from tests.benchmarks.screen import game, key_delays

RIGHT, DOWN, UP = "\x1b[C", "\x1b[B", "\x1b[A"
THEIRS = """
import json, sys, time, gymnasium, numpy
from bettermdptools.algorithms.planner import Planner
planner = Planner(gymnasium.make("FrozenLake-v1", desc=json.load(sys.stdin)).unwrapped.P)
began = time.perf_counter()
values = planner.value_iteration_vectorized(0.99, 5000, 1e-10, numpy.float64)[0]
print(json.dumps([time.perf_counter() - began, values.tolist()]))
"""


def measure():
    with game("train random:16:9") as terminal:
        terminal.type("", until="The agent")
        terminal.read(3)  # The other screens are got ready meanwhile.
        terminal.type("m" + DOWN * 7 + "\r", until="The best play")
        delays = []
        for _ in range(12):
            terminal.type(RIGHT + DOWN)
            delays += key_delays(terminal, [" "])
        yield "Worst of 12 strokes in the editor, 16×16", ms(max(delays)), ""

    began = time.perf_counter()
    with game("play random:100:3 --no-slippery --start 50,50", (200, 50)) as terminal:
        terminal.type("", until="Your game")
        opening = time.perf_counter() - began
        terminal.read(2)
        delays = []
        for key in (RIGHT, DOWN, UP) * 4:
            terminal.type("r")
            delays += key_delays(terminal, [key])
        yield (
            "`play random:100`: opening; worst scrolling move",
            f"{opening:.1f} s; {ms(max(delays))}",
            "",
        )

    world = lakegame.make_world("random:100:3")
    peer = [os.environ.get("BETTERMDPTOOLS", sys.executable), "-c", THEIRS]
    found = subprocess.run(
        peer, input=json.dumps(world.rules.tiles), text=True, capture_output=True
    )
    ours, beside = seconds(lambda: solve(world)), "bettermdptools is not installed"
    if found.returncode == 0:
        theirs, values = json.loads(found.stdout)
        exact = solve(world).values
        gap = abs(np.array(values) - exact).max()
        # Our tolerance is relative, so take the loosest that is still as close as theirs.
        same = next(
            t
            for t in 10.0 ** -np.arange(5, 14)
            if abs(solve(world, 0.99, t).values - exact).max() <= gap
        )
        matched = seconds(lambda: solve(world, 0.99, same))
        beside = f"{theirs / matched:.0f}× bettermdptools at its error ({gap:.0e}); "
        beside += f"{theirs / ours:.0f}× at our own tolerance"
    yield "`solve` on `random:100`", ms(ours), beside
