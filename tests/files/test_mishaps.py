"""Kills, two copies at once, and folders that cannot be written to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import lakegame
from tests.helpers import Game

SAVER = """
import os, sys, lakegame
run = lakegame.train("lake", episodes=int(sys.argv[1]))
if sys.argv[2] == "die":
    os.fsync = lambda _: os._exit(9)
for _ in range(15):
    lakegame.save(run, "run.lakegame")
"""


def saver(episodes, fate):
    return subprocess.Popen([sys.executable, "-c", SAVER, str(episodes), fate])


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file():
    lakegame.save(lakegame.train(episodes=5), "run.lakegame")
    assert saver(50, "die").wait() == 9
    assert lakegame.load("run.lakegame").episodes == 5


def test_two_copies_saving_at_once_never_leave_a_mixture():
    lakegame.save(lakegame.train(episodes=5), "run.lakegame")
    copies = [saver(episodes, "live") for episodes in (50, 500)]
    while any(copy.poll() is None for copy in copies):
        assert lakegame.load("run.lakegame").episodes in (5, 50, 500)
    assert [copy.returncode for copy in copies] == [0, 0]


def test_a_home_that_cannot_be_written_is_said_and_play_goes_on(monkeypatch):
    # Not even root can make a folder inside a file.
    Path("file").touch()
    monkeypatch.setenv("LAKEGAME_HOME", "file/home")
    game = Game().press("L").choose("Levels")
    assert "Records last only until you quit" in game.screen()
    game.press("enter right right down down right").screen()
    assert "★★★" in game.choose("Levels").screen()
    assert game.session.preferences.light


def test_it_runs_where_nothing_can_be_cached():
    shutil.copytree(
        Path(lakegame.__file__).parent, "lakegame", ignore=shutil.ignore_patterns("__pycache__")
    )
    for folder in [path for path in Path("lakegame").rglob("*") if path.is_dir()]:
        (folder / "__pycache__").touch()
    Path("file").touch()
    nowhere = dict.fromkeys(
        ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "LAKEGAME_HOME"), "file/x"
    )
    command = [sys.executable, "-m", "lakegame", "solve", "--json"]
    result = subprocess.run(command, env=os.environ | nowhere, capture_output=True, text=True)
    assert (result.stderr, '"win_rate": 0.74016' in result.stdout) == ("", True)
    assert not list(Path().rglob("*.nbi"))
