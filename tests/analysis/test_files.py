"""A check leaves every file that the user had as it was, and nothing holds it up."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest

from lakegame.analysis.check import written
from lakegame.analysis.check.child import landlock
from lakegame.analysis.check.script import Script
from lakegame.base.places import data_folder
from tests.helpers import posix_only
from tests.terminal import Terminal

LONG = bool(os.environ.get("LAKEGAME_LONG"))
START = """
import gymnasium, numpy as np, os, pickle, subprocess, sys
from pathlib import Path
HERE = Path(__file__).parent
env, dice = gymnasium.make("Taxi-v4", render_mode="rgb_array"), np.random.default_rng(0)
q = np.zeros((500, 6))
def train(steps=300, each_step=lambda: None):
    state, _ = env.reset(seed=0)
    for _ in range(steps):
        action = dice.integers(6) if dice.random() < 0.2 else q[state].argmax()
        after, reward, ended, cut, _ = env.step(action)
        q[state, action] += 0.5 * (reward + 0.9 * q[after].max() * (not ended) - q[state, action])
        state = env.reset()[0] if ended or cut else after
        each_step()
    return q
"""


def script(text):
    Path("agent.py").write_text(START + text)
    return Path("agent.py")


def run(text):
    with Script(script(text)) as running:
        assert running.ended.wait(60)
    return running


def everything(folder=Path()):
    """Each path, with its contents, its rights and when it was last changed."""
    return {
        path: (path.is_file() and path.read_bytes(), path.lstat().st_mode, path.lstat().st_mtime_ns)
        for path in (folder, *folder.rglob("*"))
    }


def run_and_change_nothing(text):
    script(text)
    before = everything()
    with Script(Path("agent.py")) as running:
        assert running.ended.wait(60)
    assert everything() == before
    assert not running.failure
    return running


@posix_only
@pytest.mark.parametrize("seed", range(20 if LONG else 1))
def test_random_file_calls_give_what_they_give_without_the_overlay(seed, tmp_path):
    for number in range(60):
        case = Path("real", str(number))
        (case / "sub/deep").mkdir(parents=True)
        (case / "empty").mkdir()
        for name in ("a", "b", "sub/a", "sub/deep/a"):
            (case / name).write_text(f"the user's {name}")
        (case / "to_a").symlink_to("a")
        (case / "to_sub").symlink_to("sub")
    shutil.copytree("real", "overlaid", symlinks=True)
    Path("overlay").mkdir()
    before = everything(Path("overlaid"))
    line = [sys.executable, Path(__file__).with_name("file_calls.py"), str(seed)]
    real = subprocess.check_output(line, cwd="real", text=True)
    overlaid = subprocess.check_output([*line, tmp_path / "overlay"], cwd="overlaid", text=True)
    assert overlaid.splitlines() == real.splitlines()
    assert everything(Path("overlaid")) == before


@posix_only
def test_a_file_is_safe_however_its_path_is_spelled(tmp_path):
    Path("sub").mkdir()
    Path("q.txt").write_text("good")
    Path("link").symlink_to(tmp_path / "q.txt")
    Path("sub/up").symlink_to(tmp_path)
    Path("twin").hardlink_to("q.txt")
    Path("helper.py").write_text("def add(path):\n    with open(path, 'a') as f: f.write('+')")
    ran = run_and_change_nothing(f"""
from helper import add
assert os.getcwd() == {str(tmp_path)!r}
for path in ("q.txt", b"q.txt", {str(tmp_path / "q.txt")!r}, "link", "sub/up/q.txt", "twin"):
    add(path)
os.chdir("sub")
add("../q.txt"), add(HERE / "q.txt"), add(os.path.abspath("../link")), add(os.devnull)
os.chmod("../q.txt", 0o600)
assert (HERE / "link").read_text() == "good" + "+" * 8
""")
    assert ran.written.files == ["q.txt", "twin"]


LIBRARIES = """
import csv, json, logging, shelve, shutil, sqlite3, tempfile
import matplotlib.pyplot as plt, pandas
os.makedirs(HERE / "out", exist_ok=True)
at = lambda name: str(HERE / "out" / name)
train()
np.save(at("q.npy"), q); assert (np.load("out/q.npy") == q).all()
np.savez(at("q.npz"), q=q); assert (np.load("out/q.npz")["q"] == q).all()
np.savetxt(at("q.txt"), q); assert (np.loadtxt("out/q.txt") == q).all()
q.tofile(at("q.bin")); assert (np.fromfile("out/q.bin") == q.ravel()).all()
mapped = np.memmap(at("q.map"), "u1", "r+"); mapped[0] = ord("f"); mapped.flush()
assert open("out/q.map").read() == "food"
pandas.DataFrame(q).to_csv(at("q.csv")); assert len(pandas.read_csv("out/q.csv")) == 500
plt.plot(q[0]); plt.savefig(at("q.png")); assert plt.imread("out/q.png").ndim == 3
logging.basicConfig(filename=at("q.log"), format="%(message)s"); logging.error("!")
assert open("out/q.log").read() == "good!\\n"
with tempfile.TemporaryDirectory() as folder:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft: json.dump([1], draft)
    shutil.move(draft.name, at("q.json"))
assert json.load(open("out/q.json")) == [1]
with shelve.open(at("shelf")) as shelf: shelf["q"] = q
with shelve.open("out/shelf") as shelf: assert (shelf["q"] == q).all()
with sqlite3.connect(at("q.db")) as db: db.execute("insert into t values (2)")
db = sqlite3.connect(Path(at("q.db")).as_uri() + "?mode=rw", uri=True)
assert db.execute("select x from t").fetchall() == [(1,), (2,)]
assert sqlite3.connect("out/read.db").execute("select x from t").fetchall() == [(1,)]
sqlite3.connect(":memory:").execute("create table t (x)")
"""


def test_libraries_read_back_what_they_wrote_and_their_caches_are_not_listed(monkeypatch):
    monkeypatch.setenv("MPLCONFIGDIR", str(Path("matplotlib").absolute()))
    Path("out").mkdir()
    names = [f"q.{end}" for end in ("npy", "npz", "txt", "bin", "map", "csv", "png", "log", "json")]
    for name in names:
        Path("out", name).write_text("good")
    for name in ("out/q.db", "out/read.db"):
        with closing(sqlite3.connect(name)) as database:
            database.executescript("create table t (x); insert into t values (1)")
    cached = "import numba\n@numba.njit(cache=True)\ndef one(): return 1\nassert one() == 1"
    Path("kernel.py").write_text(cached)
    ran = run_and_change_nothing(f"{LIBRARIES}\nimport kernel")
    assert {name for name in ran.written.files if "shelf" not in name} == {*names, "q.db"}
    assert not ran.notes


@posix_only
def test_what_does_not_go_through_pythons_open_is_kept_away_too():
    Path("q.txt").write_text("good")
    ran = run_and_change_nothing("""
import ctypes, io, multiprocessing, pytest, sqlite3
mine = str(HERE / "q.txt")
assert os.system(f"echo bad > {mine}") == 0
subprocess.run(["cp", "agent.py", mine], input=bytes(1_000_000), cwd=HERE, check=True)
subprocess.run(f"rm {mine}", shell=True, close_fds=False, check=True)
for slip in (
    lambda: io.FileIO(mine, "w"),
    lambda: sqlite3.Connection(mine),
    lambda: os.execvp("rm", ["rm", mine]),
    multiprocessing.get_context("spawn").Process(target=os.remove, args=[mine]).start,
):
    with pytest.raises(PermissionError, match="A check"):
        slip()
worker = multiprocessing.get_context("fork").Process(target=np.save, args=[HERE / "forked", q])
worker.start(), worker.join()
ctypes.CDLL(None).creat(b"q.txt", 0o644)
class Agent:
    def __del__(self): open(mine, "w").close()
agent = Agent()
""")
    assert ran.written.files == ["forked.npy", "q.txt"]
    assert "A check runs no other program, so its call of cp did nothing." in ran.notes


@pytest.mark.skipif(landlock.version() < 2, reason="needs Landlock")
def test_on_linux_even_an_unknown_library_in_c_is_refused():
    Path("q.txt").write_text("good")
    run_and_change_nothing("""
import ctypes
libc, mine = ctypes.CDLL(None), bytes(HERE / "q.txt")
assert libc.creat(mine, 0o644) == libc.unlink(mine) == libc.rename(mine, b"moved") == -1
""")


@posix_only
def test_ffmpeg_is_run_on_copies():
    Path("out").mkdir()
    Path("old.mp4").write_text("good")
    Path("ffmpeg").write_text('#!/bin/sh\ncat "$2" "$2" > "$3"')
    Path("ffmpeg").chmod(0o755)
    run_and_change_nothing("""
subprocess.run([HERE / "ffmpeg", "-i", "old.mp4", "out/new.mp4"], check=True)
subprocess.run([HERE / "ffmpeg", "-i", "out/new.mp4", HERE / "old.mp4"], check=True)
assert open("old.mp4").read() == "good" * 4
""")


def test_a_library_that_writes_in_c_is_given_the_overlays_path():
    Path("torch").mkdir()
    Path("torch/__init__.py").write_text("from torch.serialization import save")
    Path("torch/serialization.py").write_text(
        "import io\ndef save(obj, f):\n    with io.FileIO(f, 'w') as file: file.write(obj)"
    )
    Path("tables.py").write_text("OWN = 1")
    Path("q.pt").write_text("good")
    run_and_change_nothing("""
import tables, torch
torch.save(b"one", HERE / "q.pt"); assert open("q.pt").read() == "one"
torch.save(b"two", f=HERE / "q.pt"); assert open("q.pt").read() == "two"
""")


SAVING = """
np.save("checkpoint.npy", train())
with open("q.pkl", "wb") as file:
    pickle.dump({}, file)
"""


@pytest.mark.parametrize(
    ("work", "why"),
    [("train(10**9)", "was cut short"), ("1 / 0", "failed"), ("os._exit(0)", "was cut short")],
)
def test_after_a_cut_or_a_crash_no_file_has_changed_and_out_is_not_written(command, work, why):
    for name in ("q.pkl", "checkpoint.npy"):
        Path(name).write_text("good")
    script("train(20_000)" + SAVING.format(work))
    before = everything()
    report = json.loads(command("check agent.py --steps 30000 --json --out q.npy").out)
    assert {**everything(), Path(): None} == {**before, Path(): None}  # --out tries the folder.
    assert f"--out did not write q.npy, because the script {why}." in report["notes"]
    assert report["written"]["files"] == ["checkpoint.npy", "q.pkl"]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_script_and_its_workers_end_with_the_command_and_change_nothing(ending):
    Path("q.pkl").write_text("good")
    script("import signal\nif not os.fork(): signal.pause()" + SAVING.format("train(10**9)"))
    before, deadline = everything(), time.monotonic() + 60
    line = [sys.executable, "-m", "lakegame", "check", "agent.py"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        while not any(data_folder().rglob("q.pkl")) and time.monotonic() < deadline:
            time.sleep(0.02)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, ending))
        assert ending == "SIGKILL" or "cut short: it was stopped" in process.stdout.read()
    while not all(map(is_gone, children)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert list(map(is_gone, children)) == [True, True]
    assert everything() == before


def test_the_report_names_the_folder_only_if_something_was_written(command):
    assert command(f"check {script('train()')} --json").json["written"] is None
    assert not any((data_folder() / "checks").iterdir())
    said = command("check", script("np.save('q.npy', train())")).out.splitlines()
    folder = said[said.index("It wrote 1 file: q.npy.") + 2].strip()
    assert np.load(Path(folder, "q.npy")).min() < 0


def test_a_refusal_names_it_too_and_the_traceback_is_the_scripts_own(command):
    said = command("check", script("np.save('q.npy', q); open('gone.txt')")).err
    assert "It wrote 1 file: q.npy." in said
    assert "No such file or directory: 'gone.txt'" in said
    assert said.count("File ") == 1


@posix_only
def test_debug_names_it_when_it_ends():
    with Terminal("-m", "lakegame", "debug", str(script("np.save('q.npy', train())"))) as game:
        game.type("", until="ended")
        game.type("q", until="It wrote 1 file: q.npy.")
    assert not Path("q.npy").exists()


def test_a_walk_through_the_data_folder_ends(monkeypatch):
    monkeypatch.setenv("LAKEGAME_HOME", "home")
    ran = run(
        "assert sorted(each.name for each in HERE.rglob('*')) == ['agent.py', 'checks', 'home']"
    )
    assert not ran.failure


def test_old_folders_are_cleared_by_count_and_by_size_but_no_recent_one(monkeypatch):
    def made(hours_ago, size):
        folder = written.new_folder()
        (folder / "q").write_bytes(bytes(size))
        os.utime(folder, (time.time() - hours_ago * 3600,) * 2)
        return folder

    folders = [made(hours, 100) for hours in (0.1, 0.2, 2, 3, 4)]
    monkeypatch.setattr(written, "MOST_BYTES", 250)
    written.new_folder()
    assert [folder.exists() for folder in folders] == [True, True, True, True, False]
    monkeypatch.setattr(written, "MOST_FOLDERS", 1)
    written.new_folder()
    assert [folder.exists() for folder in folders] == [True, True, False, False, False]


def test_a_check_needs_no_data_folder(monkeypatch, tmp_path_factory):
    Path("home").write_text("a file, where the folder should be")
    monkeypatch.setenv("LAKEGAME_HOME", "home")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("temp")))
    assert run_and_change_nothing("np.save('q.npy', q)").written.files == ["q.npy"]


@pytest.mark.parametrize(
    ("asking", "about"),
    [
        ("while input('Save? [y/n] ') not in ('y', 'n'): pass", '"Save? [y/n]"'),
        ("while input('Again?') != 'n': env.reset(); env.step(0)", '"Again?"'),
        ("while sys.stdin.readline() != 'q': pass", "for input"),
    ],
)
def test_a_prompt_that_keeps_asking_ends_the_run(asking, about):
    ran = run(f"train()\n{asking}")
    assert ran.cut_short == f"it kept asking {about}, and a check can only press Enter"


def test_prompts_that_enter_answers_pass_and_replace_nothing():
    Path("q.npy").write_text("good")
    ran = run_and_change_nothing("""
train(1500, lambda: input("Press enter"))
if input("Replace? [Y/n]") != "n": np.save("q.npy", q)
""")
    assert (ran.cut_short, ran.written.files) == ("", ["q.npy"])


def test_a_picture_is_the_real_one_or_is_called_blank():
    ran = run("train(); np.save('picture.npy', env.render())")
    picture = np.load(ran.written.folder / "picture.npy")
    assert picture.any() != ("env.render() gave black squares" in " ".join(ran.notes))
