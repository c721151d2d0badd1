"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
BASELINES = Path(os.environ.get("BASELINES", HERE.parents[2] / "shared/baselines/baselines.py"))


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


def baseline(name, env_id):
    """Steps a second."""
    return json.loads(python(BASELINES, name, env_id))["steps_per_second"]


def ms(duration):
    return f"{duration * 1000:,.{int(duration < 0.01)}f} ms"
