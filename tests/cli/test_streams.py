"""Output that is full, closed or in another encoding, and looks that last for one command."""

import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lakegame.app import launch
from lakegame.base.places import data_folder
from lakegame.storage.preferences import Preferences
from tests.helpers import posix_only

PROGRAM = [sys.executable, "-m", "lakegame"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["--version", "solve"])
def test_a_full_standard_output_is_said_in_one_line(line):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PROGRAM, line], stdout=full, stderr=subprocess.PIPE, text=True)
    said = "lakegame: Cannot write to standard output: no space left on device.\n"
    assert (result.returncode, result.stderr) == (2, said)


def test_a_reader_that_has_gone_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*PROGRAM, "solve"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def test_with_no_standard_output_files_are_still_written(command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert command("solve --out q.npy").code == 0
    assert np.load("q.npy").shape == (16, 4)
    assert "needs a terminal" in command("play").err


@pytest.mark.parametrize(
    ("setting", "encoding", "title", "goal"),
    [
        ("", "utf-8", "4×4", "★ GOAL"),
        ("utf-16", "utf-16", "4×4", "★ GOAL"),
        ("cp1252", "cp1252", "4×4", "* GOAL"),
        ("ascii:strict", "ascii", "4x4", "* GOAL"),
        ("ascii:replace", "ascii", "4?4", "? GOAL"),
    ],
)
def test_output_is_in_the_encoding_asked_for(command, monkeypatch, setting, encoding, title, goal):
    monkeypatch.setenv("PYTHONIOENCODING", setting)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(piped := io.BytesIO(), "latin-1"))
    command("solve")
    text = piped.getvalue().decode(encoding)
    assert (title in text, goal in text) == (True, True)


@pytest.mark.parametrize("line", ["solve --ascii", "--ascii solve", "run --episodes 5 --ascii"])
def test_ascii_lasts_for_one_printing_command(command, line):
    assert command(line).out.isascii()
    assert "★" in command("solve").out
    assert not Preferences(data_folder() / "preferences.json").ascii


@pytest.mark.parametrize("line", ["play --ascii", "--ascii"])
def test_the_game_remembers_its_look(command, monkeypatch, line):
    monkeypatch.setattr(launch, "require_terminal", lambda: None)
    monkeypatch.setattr(launch.LakeGame, "run", lambda _: None)
    command(line)
    assert "★" in command("solve --no-ascii").out
    assert command("solve").out.isascii()
    assert Preferences(data_folder() / "preferences.json").ascii


@posix_only
def test_escape_codes_in_names_are_not_printed(command):
    name = "a\x1b]0;x\x07"
    Path(name).write_text("SF\nFG\n")
    for result in (command("solve --out", f"{name}.npy", name), command("solve --out", name)):
        assert "a?]0;x?" in result.out + result.err
        assert "\x1b" not in result.out + result.err


def test_a_loss_without_end_is_put_in_words(command):
    np.save("zeros.npy", np.zeros((500, 6)))
    assert "-infinity" in command("score zeros.npy --world taxi-tutorial").out
