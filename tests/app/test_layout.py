"""Sizes, scrolling, the mouse and looks, read from what the compositor shows."""

import re
from pathlib import Path

import pytest
from textual import events

from lakegame.classroom.script import parse
from lakegame.render.look import contrast
from tests.app.driving import click_on, opened, place_of, run_of, shown, until
from tests.helpers import Game, cell_text, painted, strips_of

SIZES = [(58, 32), (44, 44), (108, 22), (80, 24), (200, 50)]


async def turn_the_wheel(pilot, place):
    await pilot._post_mouse_events([events.MouseScrollDown], offset=place, times=3)
    await pilot.wait_for_scheduled_animations()
    await painted(pilot)


@pytest.mark.parametrize("size", SIZES)
def test_the_game_is_playable_and_train_readable(size):
    game = Game(slippery=False).press("down down right right down right")
    assert "YOU WON" in game.screen(*size)
    words = game.press("3 u r").words(*size)
    for part in (
        "Q-values · state 14",
        "↑ up",
        "Its best play wins",
        "ε",
        "game over",
        "(1 − 0) =",
        "help",
    ):
        assert part in words
    assert game.app.game.board.canvas.grid.rows == range(4)


def test_a_long_lesson_in_chinese_loses_no_character():
    text = "".join(chr(0x4E00 + 7 * n) for n in range(400))
    game = Game()
    game.session.navigator.lessons.open(parse(f"# 课\n## 页\n> train\n{text}\n", "x", Path()))
    seen = set(game.screen())
    assert not seen >= set(text)
    for _ in range(10):
        game.app.game._page.scroll_y += 2
        seen |= set(game.screen())
    assert seen >= set(text)


async def test_the_wheel_scrolls_the_raw_table_and_a_click_inspects_a_row():
    async with opened("taxi", "train", start=328) as pilot:
        await pilot.press("v")
        place = await place_of(pilot, "▸  328")
        assert "   338" not in shown(pilot)
        await turn_the_wheel(pilot, place)
        await click_on(pilot, "   338", right=4)
        await until(pilot, "Inspecting  state 338")


async def test_a_long_explanation_scrolls_by_wheel_and_by_key():
    learning = {"algorithm": "dyna-q", "planning_steps": 20}
    async with opened("taxi", "train", learning=learning) as pilot:
        await pilot.press("e", "n")
        await turn_the_wheel(pilot, await place_of(pilot, "Learned"))
        assert "Learned" not in shown(pilot)
        assert "Imagined" in shown(pilot)
        await pilot.press(*"KKKK")
        await until(pilot, "Learned")


async def test_a_mouse_alone_makes_every_move_and_its_targets_hold_still():
    async with opened("taxi", start="0,0,R,G") as pilot:
        labels = ["↑ north", "← west", "P pickup", "↓ south", "→ east", "D dropoff"]
        places = [await place_of(pilot, label) for label in labels]
        for place in places:
            await pilot.click(offset=place)
            assert [await place_of(pilot, label) for label in labels] == places
        assert [move.action for move in pilot.app.session.mode.episode.moves] == [1, 3, 4, 0, 2, 5]


async def test_a_race_is_run_by_mouse_and_a_click_too_many_does_nothing():
    async with opened(slippery=False) as pilot:
        await pilot.press("m")
        await click_on(pilot, "Race")
        for label in ("c rival", "→ right", "↓ down", "↓ down"):
            await click_on(pilot, label)
        await until(pilot, "ITS ROUND")
        assert pilot.app.session.mode.yours.steps == 2


@pytest.mark.parametrize(
    ("key", "target"), [("w", "Cancel"), ("s", "Cancel"), ("u", "never mind"), ("?", "Close")]
)
@pytest.mark.parametrize("beside", [False, True])
async def test_a_dialog_is_cancelled_by_mouse(key, target, beside):
    async with opened(tab="train") as pilot:
        await pilot.press("n", key)
        place = await place_of(pilot, target)
        await pilot.click(offset=(0, 12) if beside else place)
        await until(pilot, lambda: pilot.app.screen is pilot.app.game)
        assert run_of(pilot).steps == 1


async def test_the_curve_reads_a_point_on_hover_and_goes_there_on_a_click():
    async with opened(tab="train") as pilot:
        await pilot.press("f")
        await until(pilot, "first 5,000 of")
        x, y = await place_of(pilot, "k episodes")
        await pilot.hover(offset=(x + 9, y - 2))
        await until(pilot, "episode 4,960  74%")
        await pilot.click(offset=(x + 9, y - 2))
        await until(pilot, lambda: run_of(pilot).episodes == 4960)


async def test_a_term_explains_itself_on_hover():
    async with opened(tab="train") as pilot:
        pilot.app.TOOLTIP_DELAY = 0.01
        await pilot.press("n")
        await pilot.hover(offset=await place_of(pilot, "α × (reward"))
        await until(pilot, "α, the learning rate")


async def test_with_no_colour_nothing_depends_on_it(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with opened(tab="train") as pilot:
        await pilot.press("u", "r")
        # The words and the board are painted one after the other.
        signs = ("reached the goal", "@", "hole", "┏━")
        await until(pilot, lambda: all(sign in shown(pilot) for sign in signs))
        styles = [each.style for strip in strips_of(pilot.app) for each in strip if each.style]
        colours = {c.get_truecolor() for style in styles for c in (style.color, style.bgcolor) if c}
        assert all(red == green == blue for red, green, blue in colours)


@pytest.mark.parametrize("look", ["", "L"])
@pytest.mark.parametrize("world", ["lake", "taxi", "cliff"])
def test_every_letter_and_digit_is_legible(world, look):
    game = Game(world, "train").press(look)
    for keys in ("u r", "f", "n", "i", "escape o", "o o o o", "o", "v", "2 v", "1 h", "m"):
        for strip in game.press(keys).strips(120, 36):
            for text, style, _ in strip:
                if any(character.isalnum() for character in text):
                    ink, ground = (c.get_truecolor().hex for c in (style.color, style.bgcolor))
                    assert contrast(ink, ground) >= 4.5, (keys, text)


def test_in_ascii_every_sign_has_a_stand_in():
    game = Game("taxi", "train").press("A")
    for keys in ("n", "f", "t left", "t i", "escape o", "v", "2", "m"):
        assert "?" not in "".join(game.press(keys).screen().splitlines()[:-1]).replace("? ", "")


@pytest.mark.parametrize("size", [(58, 32), (45, 44), (81, 24)])
def test_both_racers_get_the_same_board(size):
    game = Game("taxi").choose("Race")
    game.screen(*size)
    yours, theirs = (board.canvas.grid for board in game.app.game.query("Board"))
    assert yours == theirs


def test_escape_goes_back_one_step_at_a_time():
    game = Game().choose("Levels").press("enter right right down down right g")
    titles = [game.press("escape").screen().splitlines()[0][28:34] for _ in range(4)]
    assert titles == ["First ", "Levels", "Menu", "Frozen"]


def test_looking_at_the_screen_starts_nothing(monkeypatch):
    game = Game("taxi", "train").press("f i")
    game.screen()
    for name in ("start", "answer"):
        monkeypatch.setattr(game.session.context.jobs, name, pytest.fail)
    game.workspace.exact._answers.clear()
    list(game.session.commands())
    game._loop.run(_show_again(game))
    assert not game.workspace.exact._answers


async def _show_again(game):
    game.app.game.show()


def test_train_opens_with_no_curve_no_timeline_and_no_sliders():
    game = Game(tab="train")
    assert not re.search("best play|episode|learning 0", game.screen())
    assert re.search("best play.*episode 10,000", game.press("f").words())
    assert "learning 0" in game.press("tab").screen()


@pytest.mark.parametrize("keys", ["", "2", "3", "3 n", "3 f", "3 f i", "open:planning n"])
@pytest.mark.parametrize("world", ["lake", "taxi"])
async def test_help_fits_one_screen(world, keys):
    async with opened(world) as pilot:
        for key in [*keys.split(), "?"]:
            await pilot.app.press(key)
        await until(pilot, "Again")
        assert pilot.app.screen.query_one(".box").max_scroll_y == 0


def test_taxi_is_named_on_the_first_screen_and_opens_from_the_menu():
    game = Game()
    assert "Taxi" in game.screen()
    assert game.choose("Taxi").mode.world.name == "taxi"


def page(text):
    game = Game()
    game.session.navigator.lessons.open(parse(f"## Page\n{text}", "x", Path()))
    return game.press("B")


def test_a_page_shows_only_what_it_asks_for():
    bare = page("> train lake\n> finish\nLook at state 6.")
    assert not re.search("█|Q-values|best play|learning|Press", bare.screen().partition("\n")[2])
    assert cell_text(bare, 6)[0] == ["6"]
    assert "It wins" in page("> train\n> finish\n> big It wins {greedy wins}").screen()
    training = page("> train\n> finish\n> show training")
    assert "in training" in training.screen() and not training.app.game.board.display


@pytest.mark.parametrize("scene", ["", "> train\n> show text\n"])
def test_a_page_can_be_text_alone(scene):
    screen = page(f"{scene}Only words.").press("right n").screen()
    assert "Only words." in screen and "▀" not in screen
