"""The app in a real terminal: first frame, keys, frame rate, idling and memory."""

import compileall
import os
import select
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

import lakegame
from tests.benchmarks.measuring import ms
from tests.terminal import Terminal

NO_CACHES = shutil.ignore_patterns("__pycache__")
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("Play")
Empty().run()
"""


def first_frame(*arguments, env=None):
    began = time.perf_counter()
    with Terminal(*arguments, env=env) as terminal:
        terminal.type("", until="Play")
        return time.perf_counter() - began


def game(line, size=(120, 36)):
    return Terminal("-m", "lakegame", *line.split(), size=size)


def key_delays(terminal, keys):
    """From each key to the last byte of the repaint that it causes."""
    for key in keys:
        terminal.read(0.2)
        began = last = time.perf_counter()
        terminal.type(key)
        while time.perf_counter() - last < 0.15:
            if select.select([terminal.fd], [], [], 0.01)[0]:
                os.read(terminal.fd, 1 << 16)
                last = time.perf_counter()
        yield last - began


def measure():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(lakegame.__file__).parent, f"{folder}/lakegame", ignore=NO_CACHES)
        cold = {"PYTHONPATH": folder, "PYTHONSAFEPATH": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        for kind in ("with no bytecode of ours", "as pip installs it"):
            pairs = [
                (first_frame("-c", EMPTY_APP), first_frame("-m", "lakegame", env=cold))
                for _ in range(7)
            ]
            empty, ours = map(median, zip(*pairs, strict=True))
            yield f"First frame, {kind}", ms(ours), f"{ours / empty:.2f}× an empty Textual app"
            compileall.compile_dir(folder, quiet=1)

    for world, size in (("lake", (80, 24)), ("taxi", (200, 50)), ("random:100", (200, 50))):
        where = f"`{world}` at {size[0]}×{size[1]}"
        with game(f"train {world} --episodes 1e9", size) as terminal:
            terminal.type("", until="The agent")
            process = psutil.Process(terminal.process.pid)
            terminal.read(3)
            process.cpu_percent()
            terminal.read(2)
            idle = process.cpu_percent()
            terminal.type("e")
            keys = [*"bb1m3ooooooo", "i", "\x1b[B", "i", "\t", "\t", "\t", "\t"] * 2
            delays = list(key_delays(terminal, keys))
            yield (
                f"A key, until all is at rest, {where}",
                f"{ms(median(delays))}, worst {ms(max(delays))}",
                f"{idle:.0f}% CPU when idle",
            )

            terminal.type("f", until="Learning")
            frames = terminal.read(10).count("so far") / 10
            pause = terminal.type(" ", until="Learned")
            memory = process.memory_info().rss / 1e6
            yield (
                f"Full speed, {where}",
                f"{frames:.0f} frames/s",
                f"pauses in {ms(pause)}; {memory:.0f} MB",
            )
