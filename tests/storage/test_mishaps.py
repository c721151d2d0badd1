"""Kills, two copies at once, and folders that cannot be written to."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from threading import Timer

import pytest

import lakegame
from lakegame.base.writing import write_whole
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
    [draft] = Path().glob(".lakegame-*.tmp")
    if sys.platform == "win32":  # With no locks, a draft is cleared only when it is old.
        os.utime(draft, (0, 0))
    write_whole(Path("other.csv"), b"later")
    assert {path.name for path in Path().iterdir()} == {"run.lakegame", "other.csv"}


def test_a_live_draft_is_never_cleared_however_old(monkeypatch):
    def another_copy_writes(_):
        monkeypatch.setattr(os, "fsync", lambda _: None)
        os.utime(next(Path().glob(".lakegame-*.tmp")), (0, 0))
        write_whole(Path("other.csv"), b"other")

    monkeypatch.setattr(os, "fsync", another_copy_writes)
    write_whole(Path("slow.csv"), b"slow")
    assert (Path("slow.csv").read_text(), Path("other.csv").read_text()) == ("slow", "other")


def test_with_no_locks_only_old_drafts_are_cleared(monkeypatch):
    old, new = Path(".lakegame-00000000000a.tmp"), Path(".lakegame-00000000000b.tmp")
    old.write_text("half")
    new.write_text("half")
    os.utime(old, (0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        write_whole(Path("q.csv"), b"whole")
    assert (old.exists(), new.exists()) == (False, True)


def test_a_file_open_in_excel_is_refused_before_the_work(command, monkeypatch):
    Path("q.csv").write_text("open")
    usual = Path.open

    def open_as_on_windows(path, mode="r", *more, **named):
        if path.name == "q.csv" and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return usual(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_as_on_windows)
    assert "close it" in command("run --episodes 1e12 --out q.csv --force").err


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_opened_during_the_work_gets_the_same_advice(command, monkeypatch, code):
    def replace_as_on_windows(draft, target):
        error = PermissionError(13, "Access is denied", str(draft), None, str(target))
        error.winerror = code
        raise error

    monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    assert "close it" in command("solve --out q.csv").err
    assert list(Path().iterdir()) == []


def test_two_copies_saving_at_once_never_leave_a_mixture():
    lakegame.save(lakegame.train(episodes=5), "run.lakegame")
    copies = [saver(episodes, "live") for episodes in (50, 500)]
    while any(copy.poll() is None for copy in copies):
        assert lakegame.load("run.lakegame").episodes in (5, 50, 500)
        time.sleep(0.02)  # Windows cannot replace a file while it is being read.
    assert [copy.returncode for copy in copies] == [0, 0]


def test_a_home_that_cannot_be_written_is_said_and_play_goes_on(monkeypatch):
    # Not even root can make a folder inside a file.
    Path("file").touch()
    monkeypatch.setenv("LAKEGAME_HOME", "file/home")
    game = Game().press("L").choose("Levels")
    assert "Records last only until you quit" in game.screen()
    game.press("enter right right down down right").screen()
    assert "★★★" in game.choose("Levels").screen()
    assert game.session.context.preferences.light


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


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows lets a reader hold a file")
def test_a_save_waits_for_a_program_that_holds_the_file_for_a_moment():
    Path("q.csv").write_text("old")
    with Path("q.csv").open() as held:
        Timer(0.1, held.close).start()
        write_whole(Path("q.csv"), b"new")
    assert Path("q.csv").read_text() == "new"
