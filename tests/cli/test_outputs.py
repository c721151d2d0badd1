"""No command replaces an input, or someone's work."""

import csv
import os
from pathlib import Path

import numpy as np
import pytest

import lakegame
from lakegame.base.places import data_folder
from lakegame.storage import receipts
from tests.helpers import posix_only

WRITERS = [
    "run --episodes 20 --out out.npy",
    "run --episodes 20 --out out.csv",
    "run --episodes 20 --out out.lakegame",
    "run --episodes 20 --plot out.svg",
    "solve --out out.npy",
    "compare --episodes 20 --seeds 2 --csv out.csv",
    "compare --episodes 20 --seeds 2 --plot out.svg",
    "worksheet --students 1 --out out.html",
    "score ann.csv --csv out.csv",
]


@pytest.fixture(autouse=True)
def submissions(own_folder):
    for name in ("ann.csv", "bob.csv"):
        np.savetxt(name, np.eye(16, 4), delimiter=",")


def refused(command, line, path, says):
    before = Path(path).read_bytes()
    result = command(line)
    return (result.code, result.out, Path(path).read_bytes()) == (2, "", before) and (
        says in result.err
    )


@pytest.mark.parametrize("line", WRITERS)
def test_a_command_replaces_its_own_output_until_someone_edits_it(command, line):
    path = Path(line.split()[-1])
    assert [command(line).code, command(line).code] == [0, 0]
    path.write_bytes(path.read_bytes() + b"# a comment\n")
    assert refused(command, line, path, "--force")
    assert command(line, "--force").code == 0
    assert b"# a comment" not in path.read_bytes()
    assert command(line).code == 0


def test_a_forgotten_sheet_name_does_not_cost_the_first_student_a_table(command):
    assert refused(command, "score --csv ann.csv bob.csv", "ann.csv", "someone's work")


def test_another_commands_output_is_kept(command):
    command("run --episodes 20 --out q.npy")
    assert refused(command, "solve --out q.npy", "q.npy", "someone's work")


def test_a_steered_run_is_kept_and_the_refusal_comes_before_training(command):
    command("run --episodes 20 --out my.lakegame")
    run = lakegame.load("my.lakegame")
    run.seek(5)
    run.steer(1)
    lakegame.save(run, "my.lakegame")
    assert refused(command, "run --episodes 1e12 --out my.lakegame", "my.lakegame", "--force")


def test_a_file_saved_during_the_work_is_kept(command, monkeypatch):
    finish = lakegame.Run.finish

    def finish_while_someone_saves(run, report=None):
        Path("q.csv").write_text("mine")
        finish(run, report)

    monkeypatch.setattr(lakegame.Run, "finish", finish_while_someone_saves)
    assert command("run --episodes 20 --out q.csv").code == 2
    assert Path("q.csv").read_text() == "mine"


@pytest.mark.parametrize(
    "name", ["map.csv", "sub/../map.csv", pytest.param("soft.csv", marks=posix_only), "hard.csv"]
)
@pytest.mark.parametrize(
    "line",
    [
        "solve map.csv --out",
        "run map.csv --out",
        "compare map.csv --csv",
        "score ann.csv --world map.csv --csv",
        "score ann.csv map.csv --csv",
    ],
)
def test_an_input_is_never_replaced(command, line, name):
    Path("map.csv").write_text("SFFF\nFHFH\nFFFH\nHFFG\n")
    Path("sub").mkdir()
    if name == "soft.csv":
        Path(name).symlink_to("map.csv")
    Path("hard.csv").hardlink_to("map.csv")
    assert refused(command, f"{line} {name} --force", "map.csv", "inputs")


def test_a_saved_run_is_not_replaced_by_a_run_in_its_world(command):
    command("run --episodes 20 --out my.lakegame")
    assert refused(command, "run my.lakegame --out my.lakegame --force", "my.lakegame", "inputs")


def test_a_star_may_take_in_the_untouched_sheet(command):
    command("score ann.csv bob.csv --csv grades.csv")
    first = Path("grades.csv").read_bytes()
    again = "score ann.csv bob.csv grades.csv --csv grades.csv"
    assert (command(again).code, Path("grades.csv").read_bytes()) == (0, first)
    assert refused(command, "score grades.csv --csv grades.csv", "grades.csv", "inputs")
    Path("grades.csv").write_bytes(first.replace(b"ann", b"Ann"))
    assert refused(command, f"{again} --force", "grades.csv", "inputs")


def test_the_key_to_other_sheets_is_kept_whatever_its_name(command):
    command("worksheet --students 1 --out w.html")
    Path("w.html").unlink()
    assert refused(command, "worksheet --students 1 --seed 1 --out w.html", "w-key.html", "other")
    assert not Path("w.html").exists()


def test_an_empty_file_holds_no_work(command):
    Path("q.npy").touch()
    assert command("solve --out q.npy").code == 0


def test_a_data_folder_that_cannot_be_written_stops_nothing(command, monkeypatch):
    monkeypatch.setenv("LAKEGAME_HOME", "ann.csv/home")
    assert command("solve --out q.npy").code == command("solve --out q.npy --force").code == 0


def test_only_the_latest_receipts_are_kept(monkeypatch):
    monkeypatch.setattr(receipts, "MOST_RECEIPTS", 1)
    receipts.keep_receipt(Path("ann.csv"), "run")
    os.utime(next((data_folder() / "receipts").iterdir()), (0, 0))
    receipts.keep_receipt(Path("bob.csv"), "run")
    assert not receipts.is_as_written(Path("ann.csv"), "run")
    assert receipts.is_as_written(Path("bob.csv"), "run")


def test_a_sheet_with_accents_starts_with_the_mark_that_excel_needs(command):
    Path("ann.csv").rename("Zoë.csv")
    command("score Zoë.csv --csv grades.csv")
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbffile,")
    with Path("grades.csv").open(encoding="utf-8-sig") as sheet:
        assert next(csv.DictReader(sheet))["file"] == "Zoë.csv"
    command("solve --out q.csv")
    assert Path("q.csv").read_bytes().startswith(b"state,")
