"""A busy machine, and names with escape codes."""

from itertools import count
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest
from textual import timer
from textual.widgets import Input, Static

from lakegame.classroom.script import built_in
from tests.app.driving import opened, run_of, until
from tests.helpers import Game, posix_only


async def test_the_game_goes_on_when_every_timer_starts_late(monkeypatch):
    async with opened(tab="train") as pilot:
        seconds = count()
        monkeypatch.setattr(timer, "_time", SimpleNamespace(get_time=lambda: next(seconds)))
        await pilot.app.press("space")
        run = run_of(pilot)
        await until(pilot, lambda: run.steps >= 2)
        assert run.steps >= 2


@posix_only
async def test_escape_codes_do_not_get_through_the_save_dialog():
    name = "a\x1b]0;x\x9b"
    Path(f"{name}.txt").write_text("SF\nFG\n")
    Path(f"{name}.npy").touch()
    async with opened(f"{name}.txt", tab="train") as pilot:
        await pilot.press("s")
        dialog = pilot.app.screen
        field, problem = dialog.query_one(Input), dialog.query_one(".problem", Static)
        assert field.value == "a]0;x.lakegame"
        field.value = f"{name}.npy"
        await pilot.pause()
        await pilot.press("enter")
        assert "a?]0;x?.npy exists" in str(problem.content)
        assert field.render_lines(field.size.region)[0].text.startswith("a]0;x.npy")


async def test_the_palette_does_not_open_over_a_question():
    async with opened(tab="train") as pilot:
        await pilot.press("u", "ctrl+p", "escape", "n")
        await until(pilot, "Learned")
        assert pilot.app.screen is pilot.app.game


def test_a_lessons_what_if_never_takes_the_users_own_place():
    game = Game(tab="train")
    mine, lesson = game.run, built_in()[3]
    for key in ("enter", "t"):
        game.session.navigator.lessons.open(lesson, 4)
        assert game.settle().mode.what_if
        assert game.press(key).session.place.page
        assert game.press("m escape").run is mine


def test_escape_stops_a_wait_however_many_keys_are_held():
    game, released = Game(tab="train"), Event()
    game.session.navigation.after("Waiting.", released.wait, pytest.fail)
    for key in ("f", "f", "escape"):
        game.session.press(key)
    released.set()
    assert game.settle().run.steps == 0
