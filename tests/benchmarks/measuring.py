"""What the benchmarks share."""

import subprocess
import sys
import time


def seconds(work, repeats=3):
    """The quickest of a few tries."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def python(*arguments):
    return subprocess.check_output([sys.executable, *map(str, arguments)], text=True)


def command_seconds(line, repeats=3):
    return seconds(lambda: python("-m", "lakegame", *line.split()), repeats)


def ms(duration):
    return f"{duration * 1000:,.{int(duration < 0.01)}f} ms"
