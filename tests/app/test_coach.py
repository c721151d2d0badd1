"""Coach levels, and the path through all levels."""

import random
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from lakegame.app import levels
from lakegame.app.guest.copying import pack
from lakegame.app.launch import first_session
from lakegame.app.screens.coach.trial import PUPILS, Arrangement, ending_of, try_out
from lakegame.base.places import data_folder
from tests.app.driving import click_on, opened, place_of, until
from tests.helpers import Game, painted
from tests.web.phone import phone
from tests.web.test_class import copied
from tests.web.test_phone import KEY_WORDS, cut_off

LEVELS = {level.id: level for level in levels.designed() if level.task}
TRIP = "right right down right "
SOLUTIONS = {
    "coach-show": TRIP * 3,
    "coach-treats": "left left left",
    "coach-rocks": "down right right enter right right enter",
    "coach-curiosity": "right " * 6,
    "coach-dig": "down down down right right right enter",
    "coach-patience": "right " * 8,
    "coach-edge": "left left down right right right",
    "coach-quick": "left " * 6,
    "coach-dreams": "right down right down right right down right left " + "right " * 5,
    "coach-taxi": "right " * 5 + "down left left left",
}
GREEK = re.compile("[αγε]")
each_level = pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)


def at(level, guest=False):
    game = Game(guest=guest).choose("Levels")
    return game.press("down " * (levels.designed().index(level) - game.mode.index) + "enter")


def random_attempts(level, most):
    """Every attempt where there are few, and else a sample."""
    opening, task, dice = Arrangement.opening(level), level.task, random.Random(0)
    stops = product(*(slider["stops"] for slider in task.sliders.values()))
    settings = [dict(zip(task.sliders, values, strict=True)) for values in stops]
    cells = [
        (row, column)
        for row, tiles in enumerate(level.rules.tiles)
        for column, tile in enumerate(tiles)
        if tile in "FH" and tile != task.brush
    ]
    walks = [tuple(dice.choices(range(4), k=task.steer)) for _ in range(most if task.steer else 1)]
    attempts = list(product(settings, combinations(cells, task.strokes), walks))
    chosen = dice.sample(attempts, min(most, len(attempts)))
    return [replace(opening, settings=s, painted=p, steered=w) for s, p, w in chosen]


@each_level
def test_a_level_fails_as_it_opens_and_its_solution_earns_three_stars(level):
    game = at(level)
    failing = game.mode.plan
    assert "OOPS" in game.press("space space space").screen()
    assert not GREEK.search(game.screen())
    assert game.press("n").mode.level is level
    assert game.press(f"r {SOLUTIONS[level.id]} space space space").mode.stars == 3
    solved = game.mode.plan
    assert " ".join(level.taught.split()[-4:]) in game.words()
    assert not game.app.game.explanation.max_scroll_y
    assert game.press("l").session.place.page.lesson.title == level.task.lesson
    assert re.search(f"{level.name} +★★★", Game().choose("Levels").screen(80, 36))

    # Neither depends on the luck of these pupils.
    assert [try_out(plan, first_seed=1000).stars for plan in (failing, solved)] == [0, 3]


@each_level
def test_at_most_one_random_attempt_in_five_earns_three_stars(level):
    plans = random_attempts(level, 20 if level.task.steer or level.task.brush else 60)
    distinct = {repr(plan): plan for plan in plans}
    tried = {name: try_out(plan) for name, plan in distinct.items()}
    trials = [tried[repr(plan)] for plan in plans]
    assert sum(trial.stars == 3 for trial in trials) <= len(trials) / 5
    for plan, trial in zip(plans, trials, strict=True):
        won = ending_of(plan.world, trial.game) == trial.wanted
        assert won == (trial.endings[trial.wanted] >= 50) == bool(trial.stars) != bool(trial.says)
        assert sum(trial.endings.values()) == 100


def test_the_percentages_are_those_of_games_in_gymnasium():
    plan = Arrangement.opening(LEVELS["coach-quick"])
    env, dice, ends = plan.world.make_env(), np.random.default_rng(0), []
    env.reset(seed=0)
    for seed in range(PUPILS):
        run = plan.pupil(seed)
        run.advance(steps=plan.task.practice)
        best = [np.flatnonzero(row == row.max()) for row in run.q]
        for _ in range(25):
            state, over = env.reset()[0], False
            while not over:
                state, _, terminated, truncated, _ = env.step(int(dice.choice(best[state])))
                over = terminated or truncated
            ends.append(plan.world.kind.tiles[state])
    endings = try_out(plan).endings
    assert endings["reached the goal"] == pytest.approx(ends.count("G") / 25, abs=3)
    assert endings["fell into a hole"] == pytest.approx(ends.count("H") / 25, abs=3)


@pytest.mark.parametrize(
    ("level", "keys", "ending", "says"),
    [
        ("coach-show", "", "fell into a hole", "What flag?"),
        ("coach-show", TRIP, "fell into a hole", "No arrow there"),
        ("coach-treats", "left left", "ran out of time", "What's the hurry?"),
        ("coach-treats", "left " * 4, "fell into a hole", "the hole was closer"),
        ("coach-rocks", "down down right right right enter", "ran out of time", "no way"),
        ("coach-rocks", "down down down right right right enter", "ran out of time", "no way"),
        ("coach-curiosity", "right " * 8, "took the +1 exit", "fell in before"),
        ("coach-patience", "right " * 7, "took the +5 exit", "far away"),
        ("coach-patience", "right " * 9, "ran out of time", "later is just as good"),
        (
            "coach-edge",
            "left left left",
            "slipped, and fell into a hole",
            "never slipped in practice",
        ),
    ],
)
def test_a_failure_says_why(level, keys, ending, says):
    words = at(LEVELS[level]).press(f"{keys} space space space").words()
    assert f"OOPS It {ending}." in words
    assert says in words


@pytest.mark.parametrize(
    ("level", "title"), [("coach-treats", "When steps cost more"), ("coach-quick", "α is trust")]
)
def test_a_win_leads_to_the_page_on_its_idea(level, title):
    assert title in at(LEVELS[level]).press(f"{SOLUTIONS[level]} space space space l").screen()


def test_it_learns_from_the_first_frame_and_plays_the_table_that_is_shown():
    game = at(LEVELS["coach-curiosity"]).press("right " * 6 + "space")
    mode = game.mode
    assert "step 1 of 20,000" in game.screen()
    assert (game.wait(2).mode.phase, mode.stars) == ("practice", None)
    assert game.wait(8).mode.stars == 3
    assert mode.run.steps == 20_000
    q = mode.run.q
    assert all(q[move.state, move.action] == q[move.state].max() for move in mode.trial.game)
    assert not game.session.busy


def test_after_a_win_enter_goes_on_and_trying_again_leaves_the_way_open():
    def won():
        return at(LEVELS["coach-treats"]).press("left left left space space space")

    assert won().press("enter").mode.level.id == "coach-rocks"
    assert won().press("right n").mode.level.id == "coach-rocks"


def test_a_third_rock_moves_the_first_and_none_goes_on_the_flag():
    game = at(LEVELS["coach-rocks"]).press("enter right enter right enter")
    assert game.mode.world.rules.tiles[0] == "F###FFF"
    assert game.press("enter").mode.world.rules.tiles[0] == "F#F#FFF"
    assert "A rock cannot go there" in game.press("right down down down down enter").screen()


async def test_levels_are_won_by_mouse():
    async with opened() as pilot:
        await pilot.press("m", "down", "enter")
        await click_on(pilot, "Coach: treats")
        await until(pilot, "GOAL")
        left, y = await place_of(pilot, "━")
        await pilot.click(offset=(left + round(0.4 * (78 - left)), y))
        for word in ("space go", "space skip", "space skip", "n next level"):
            await click_on(pilot, word)
        await until(pilot, "2 rocks left")
        board = pilot.app.game.board
        for cell in ((1, 2), (1, 4)):
            await pilot.click(board, offset=board._corner + board.canvas.grid.middle(cell))
            await painted(pilot)
        for word in ("space go", "space skip", "space skip"):
            await click_on(pilot, word)
        assert pilot.app.session.mode.stars == 3


async def test_every_level_is_won_on_a_phone_with_no_text_cut_off():
    signs = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
    async with phone() as game:
        await game.choose("Levels", "Coach: show the way")
        for level in LEVELS.values():
            if level.id != "coach-show":
                await game.choose("Levels", level.name)
            assert not (cut_off(game) or KEY_WORDS.search(game.words))
            await game.tap("go", "skip", "skip")
            assert "OOPS" in game.words
            assert not (cut_off(game) or KEY_WORDS.search(game.words))
            await game.tap("try again")
            dab = {"#": "rock", "H": "hole"}.get(level.task.brush)
            await game.tap(*(signs.get(key, dab) for key in SOLUTIONS[level.id].split()))
            assert "go" in game.places
            await game.tap("go", "skip", "skip")
            assert "★★★" in game.words
            assert "next level" in game.places
            assert not (cut_off(game) or KEY_WORDS.search(game.words))


@each_level
def test_every_command_can_follow_every_other(level):
    game, dice = at(level), random.Random(0)
    mode = game.mode
    for _ in range(25):
        game.press(dice.choice([command.key for command in mode.commands()])).wait(0.1)
        assert len(mode.plan.steered) <= level.task.steer
        assert len(mode.plan.painted) <= level.task.strokes
    assert level.task.goal.split()[0] in game.screen()


@pytest.mark.parametrize("last_keys", ["", "space", "space space", "space space space"])
def test_a_class_is_brought_to_a_level_and_goes_on_from_it(last_keys):
    teacher = at(LEVELS["coach-dreams"], guest=True).press(
        f"{SOLUTIONS['coach-dreams']} {last_keys}"
    )
    student = copied(pack(teacher.session), Game("taxi", guest=True))
    assert student.screen() == teacher.screen()
    student.press("left").wait(0.1)
    assert teacher.mode.plan.settings == {"planning_steps": 20}
    assert "Rising wind" in student.press("right space space space n").screen()


def launched():
    session = first_session()
    session.navigator = session.load_engine()
    return Game(session=session)


def test_the_game_carries_on_at_the_next_level():
    assert "Coach: show the way" in launched().press("right right down down right n").screen()
    game = launched()
    assert "Coach: show the way" in game.screen()
    assert "Levels  ★ 6" in game.press(f"{TRIP * 3} space space space escape").screen()
    assert launched().mode.level.id == "coach-treats"


def test_walking_a_coach_levels_lake_earns_nothing():
    game = at(LEVELS["coach-show"]).press(f"1 {TRIP}")
    assert "YOU WON" in game.screen()
    assert "Levels  ★ 0" in game.press("escape escape").screen()


def test_stars_from_a_release_are_kept_and_counted_though_their_levels_are_gone():
    old = {
        "first-steps": 3,
        "two-ways": 2,
        "lean": 1,
        "storm": 3,
        "day-2026-01-01": 1,
        "classic": 0,
    }
    data_folder().mkdir(exist_ok=True)
    with closing(sqlite3.connect(data_folder() / "records.sqlite")) as records:
        records.execute("CREATE TABLE stars (level TEXT PRIMARY KEY, stars INTEGER NOT NULL)")
        records.executemany("INSERT INTO stars VALUES (?, ?)", old.items())
        records.commit()
        screen = launched().press(f"{TRIP * 3} space space space escape").screen()
        assert dict(records.execute("SELECT * FROM stars")) == old | {"coach-show": 3}
    assert "★ 13 (6 from other lakes)" in screen
    assert re.search("The ledge +★☆☆", screen)
