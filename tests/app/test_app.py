from pathlib import Path

import pytest
from textual import events
from textual.widgets import Static

import lakegame
from lakegame.app.widgets.timeline import Timeline
from lakegame.storage.autosave import kept_files
from tests.app.driving import click_on, opened, place_of, run_of, until
from tests.helpers import painted


async def test_a_newcomer_plays_trains_and_watches():
    async with opened(slippery=False) as pilot:
        await pilot.press("down", "down", "right", "right", "down", "right")
        await until(pilot, "YOU WON")
        await pilot.press("3", "n")
        await until(pilot, "Learned")
        await pilot.press("f")
        await until(pilot, "Trained for 10,000 episodes")
        await pilot.press("2", "plus", "plus")
        await until(pilot, "IT WON")


async def test_the_mouse_reaches_tabs_keys_sliders_and_the_board():
    async with opened(slippery=False) as pilot:
        session = pilot.app.session
        await pilot.click(offset=(18, 3))
        assert session.mode.episode.state == 1
        await click_on(pilot, "3 Train")
        await click_on(pilot, "tab sliders")
        await click_on(pilot, "exploring 1.000", right=16)
        assert run_of(pilot).rates["epsilon"] == 0
        await click_on(pilot, "esc done")
        await click_on(pilot, "n step")
        assert run_of(pilot).steps == 1
        await pilot.press("?")
        await painted(pilot)
        for row in ("?  Again", "b  One step back"):  # A pilot's click passes for one beside it.
            await pilot.mouse_down(offset=await place_of(pilot, row))
            await painted(pilot)
        await until(pilot, lambda: run_of(pilot).steps == 0)


async def test_the_picker_opens_a_world_with_options_and_names_mistakes():
    async with opened() as pilot:
        await pilot.press("w", "down", "down", "tab", "space", "tab", "tab", *"999", "enter")
        problem = pilot.app.screen.query_one(".problem", Static)
        await until(pilot, lambda: "0 to 499" in str(problem.content))
        await pilot.press(*["backspace"] * 3, *"328", "enter")
        await until(pilot, "Taxi · rainy")
        assert pilot.app.session.mode.episode.state == 328


async def test_the_palette_runs_a_command():
    async with opened(tab="train") as pilot:
        await pilot.press("ctrl+p", *"finish")
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
        await pilot.press("enter")
        await until(pilot, "Trained for")


async def test_help_opens_and_closes_and_q_quits():
    async with opened() as pilot:
        await pilot.press("?")
        await until(pilot, "Choose another world")
        await pilot.press("escape", "q")
    assert pilot.app.return_code == 0


async def test_saving_asks_before_it_replaces_and_the_run_opens_again():
    Path("lake.lakegame").write_text("precious")
    async with opened(tab="train") as pilot:
        await pilot.press("right", "n", "s", "enter")
        assert "exists" in str(pilot.app.screen.query_one(".problem", Static).content)
        assert Path("lake.lakegame").read_text() == "precious"
        await pilot.press("enter")
        await until(pilot, "Saved")
        await pilot.press("f", "w", "end", "enter")
        await until(pilot, lambda: run_of(pilot).steps == 2)
        await until(pilot, lambda: not kept_files())


@pytest.mark.parametrize(
    ("downs", "name", "starts"),
    [
        (1, "lake.npy", b"\x93NUMPY"),
        (2, "lake.csv", b"state,left,down,right,up\n0,0.5"),
        (3, "lake.html", b"<!DOCTYPE html>"),
        (4, "lake-curve.csv", b"episodes,steps,greedy_win_rate"),
        (5, "lake.txt", b"# lakegame:"),
        (6, "lake.svg", b"<svg"),
    ],
)
async def test_exports(downs, name, starts):
    async with opened(tab="train") as pilot:
        await pilot.press("f", "s", *["down"] * downs, "enter")
        await until(pilot, "Saved")
    assert Path(name).read_bytes().startswith(starts)


@pytest.mark.parametrize(
    ("downs", "typed", "name", "starts"),
    [
        (3, "mine", "mine.html", b"<!DOCTYPE html>"),
        (3, "mine.lakegame", "mine.html", b"<!DOCTYPE html>"),
        (3, "alpha0.5", "alpha0.5.html", b"<!DOCTYPE html>"),
        (4, "mine.csv", "mine.csv", b"episodes,steps"),
        (0, "q.npy", "q.npy", b"\x93NUMPY"),
    ],
)
async def test_a_name_says_the_kind_only_until_one_is_chosen(downs, typed, name, starts):
    async with opened(tab="train") as pilot:
        await pilot.press("n", "s", *["down"] * downs, *typed, "enter")
        await until(pilot, "Saved")
    assert Path(name).read_bytes().startswith(starts)


async def test_a_bad_file_leaves_the_open_run_untouched():
    Path("bad.lakegame").write_bytes(b"PK\x03\x04 and no more")
    async with opened(tab="train") as pilot:
        await pilot.press("n", "n", "w", "end", "enter")
        problem = pilot.app.screen.query_one(".problem", Static)
        await until(pilot, lambda: "cut off" in str(problem.content))
        assert run_of(pilot).steps == 2


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
async def test_quitting_keeps_a_steered_run(key):
    async with opened(tab="train") as pilot:
        await pilot.press("right", "n", key)
    [path] = kept_files()
    assert lakegame.load(path).steps == 2


async def test_quitting_asks_if_a_steered_run_cannot_be_kept(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("LAKEGAME_HOME", "file/folder")
    async with opened(tab="train") as pilot:
        await pilot.press("right", "q")
        await until(pilot, "could not be kept")
        assert pilot.app.is_running


async def test_the_timeline_is_clicked_and_dragged():
    async with opened(tab="train") as pilot:
        run = run_of(pilot)
        await pilot.press("f")
        await pilot.mouse_down(offset=(20, 22))
        halfway = run.episodes
        pilot.app.game.query_one(Timeline).post_message(
            events.MouseMove(None, 0, 0, 0, 0, 1, False, False, False)
        )
        await until(pilot, lambda: run.episodes == 0)
        assert 3000 < halfway < 8000


async def test_news_that_comes_after_the_screens_have_closed_is_ignored():
    async with opened(tab="train") as pilot:
        await until(pilot, "knows nothing")
    await pilot.app.on_changed()
    assert pilot.app.screen_stack == []
