"""Print the performance table: python -m tests.benchmarks [PART ...]"""

import os
import sys
import tempfile
from importlib import import_module

USUAL_PARTS = [
    "training",
    "screen",
    "coaching",
    "rewinding",
    "lakes",
    "tables",
    "scripts",
    "notebooks",
    "experiments",
    "causes",
    "visitors",
    "everything",
]

with tempfile.TemporaryDirectory() as home:
    os.environ["LAKEGAME_HOME"] = home
    print("| What | Measured | Beside |\n|---|---|---|")
    for part in sys.argv[1:] or USUAL_PARTS:
        for row in import_module(f"tests.benchmarks.{part}").measure():
            print("| " + " | ".join(row) + " |", flush=True)
