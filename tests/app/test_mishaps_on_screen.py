"""A busy machine, and names with escape codes."""

from itertools import count
from pathlib import Path
from types import SimpleNamespace

from textual import timer
from textual.widgets import Input, Static

from tests.app.driving import opened, run_of, until


async def test_the_game_goes_on_when_every_timer_starts_late(monkeypatch):
    async with opened(tab="train") as pilot:
        seconds = count()
        monkeypatch.setattr(timer, "_time", SimpleNamespace(get_time=lambda: next(seconds)))
        await pilot.app.press("space")
        run = run_of(pilot)
        await until(pilot, lambda: run.steps >= 2)
        assert run.steps >= 2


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
