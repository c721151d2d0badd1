"""Seeking, what if, and the memory of a long run."""

import random
import tempfile
from functools import partial

import psutil

import lakegame
from tests.benchmarks.measuring import ms, seconds
from tests.benchmarks.screen import game, key_delays

LEFT, RIGHT, DOWN = "\x1b[D", "\x1b[C", "\x1b[B"


def measure():
    dice = random.Random(0)
    for name in ("lake", "taxi", "random:64"):
        run = lakegame.Run(name)
        training = seconds(partial(run.advance, steps=10_000_000), 1)
        with tempfile.TemporaryDirectory() as folder:
            lakegame.save(run, f"{folder}/run.lakegame")
            opened = lakegame.load(f"{folder}/run.lakegame")
        worst, reopened = (
            max(seconds(partial(each.seek, dice.randrange(10_000_000)), 1) for _ in range(100))
            for each in (run, opened)
        )
        yield (
            f"Worst of 100 seeks in 10 million steps, `{name}`",
            ms(worst),
            f"1/{training / worst:.0f} of training; 1/{training / reopened:.0f} from a saved file",
        )

    for name in ("lake", "taxi"):
        with game(f"train {name}") as terminal:
            terminal.type("", until="The agent")
            terminal.read(3)  # The other screens are got ready meanwhile.
            terminal.type("t", until="Always taking")
            delays = []
            for row in range(4):  # ε starts at its top, and Taxi's slip at its bottom.
                keys = [RIGHT] * (row != 2) + [LEFT] * (1 if row == 3 else 3)
                delays += key_delays(terminal, keys)
                terminal.type(DOWN, until="▸")
            yield f"What if, worst of {len(delays)} slider moves, `{name}`", ms(max(delays)), ""

    with game("train taxi --episodes 8e6") as terminal:
        terminal.type("", until="The agent")
        terminal.type("f", until="Trained for")
        memory = psutil.Process(terminal.process.pid).memory_info().rss
        yield (
            "The app after 8 million Taxi episodes (over 100 million steps)",
            f"{memory / 1e6:.0f} MB",
            "",
        )
