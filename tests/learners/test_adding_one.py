import re
import shutil
import subprocess
import sys
from pathlib import Path

import lakegame

PACKAGE = Path(lakegame.__file__).parent
MANUAL = Path(__file__).parents[2] / "docs" / "adding-a-learner.md"
USE = """
import numpy as np, lakegame
from lakegame.cli.main import main

options = dict(slippery=False, start=13, alpha=0.5, gamma=0.9, algorithm="n-step-sarsa")
run = lakegame.Run("lake", **options, steps_ahead=2)
for action in (3, 1, 2, 2):
    run.steer(action)
print(run.q[[9, 13, 14]].max(axis=1).tolist())

run = lakegame.train("lake", algorithm="n-step-sarsa")
print(lakegame.score(run.q).win_rate > 0.7)
run.seek(10_000)
lakegame.save(run, "run.lakegame")
opened, straight = lakegame.load("run.lakegame"), lakegame.Run("lake", algorithm="n-step-sarsa")
opened.seek(7777)
straight.advance(7777)
print(opened.q.any() and np.array_equal(opened.q, straight.q))
main("run lake --algorithm n-step-sarsa --steps-ahead 5 --episodes 9".split())
"""


def test_the_manuals_learner_takes_one_file_and_one_line():
    shutil.copytree(PACKAGE, "lakegame", ignore=shutil.ignore_patterns("*.nb?"))
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    Path("lakegame/learners/n_step_sarsa.py").write_text(source, "utf-8")
    listing = Path("lakegame/learners/__init__.py")
    listed = listing.read_text("utf-8").replace('"dyna_q",', '"dyna_q", "n_step_sarsa",')
    listing.write_text(listed, "utf-8")

    out = subprocess.check_output([sys.executable, "-c", USE], encoding="utf-8")
    assert out.splitlines()[:3] == ["[0.0, 0.45, 0.5]", "True", "True"]
    assert re.search(r"```text\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1] in out
