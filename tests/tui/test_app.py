from textual.widgets import Static

from tests.tui.driving import click_on, opened, shown, until


async def test_a_newcomer_plays_trains_and_watches():
    async with opened(slippery=False) as pilot:
        await pilot.press("down", "down", "right", "right", "down", "right")
        assert "YOU WON" in shown(pilot)
        await pilot.press("3", "n")
        assert "Learned" in shown(pilot)
        await pilot.press("f")
        await until(pilot, "Trained for 10,000 episodes")
        await pilot.press("2", "plus", "plus")
        await until(pilot, "IT WON")


async def test_the_mouse_reaches_tabs_keys_sliders_and_the_board():
    async with opened(slippery=False) as pilot:
        session = pilot.app.game.session
        await pilot.click(offset=(18, 3))
        assert session.mode.episode.state == 1
        await click_on(pilot, "3 Train")
        await click_on(pilot, "n step")
        assert session.desk.run.steps == 1
        await click_on(pilot, "ε 1.000", right=8)
        assert session.desk.run.rates["epsilon"] == 0


async def test_the_picker_opens_a_world_with_options_and_names_mistakes():
    async with opened() as pilot:
        await pilot.press("w", "down", "down", "tab", "space", "tab", "tab", *"999", "enter")
        problem = pilot.app.screen.query_one(".problem", Static)
        await until(pilot, lambda: "0 to 499" in str(problem.content))
        await pilot.press(*["backspace"] * 3, *"328", "enter")
        await until(pilot, "Taxi · rainy")
        assert "state 328" in shown(pilot)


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
        assert pilot.app.screen.query_one(".dialog").border_title == "Help"
        await pilot.press("escape", "q")
    assert pilot.app.return_code == 0
