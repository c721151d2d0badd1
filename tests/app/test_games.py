import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lakegame import score, solve
from lakegame.app import levels
from lakegame.app.screens.review.judging import Judgement
from lakegame.exact.outlook import outlooks
from lakegame.storage.stars import Stars
from lakegame.worlds.episode import Episode
from tests.helpers import Game, cell_text

SOLVED = [
    solve(name, 0.99, **options)
    for name, options in [
        ("lake", {"max_steps": 12}),
        ("lake8", {"rewards": (3, -2, -0.1)}),
        ("lake-tutorial", {"max_steps": 9}),
        ("taxi", {"rainy": True, "max_steps": 25}),
    ]
]


def judged(truth, luck, choose):
    episode = Episode(truth.world, luck)
    while not episode.over:
        episode.step(int(choose(episode)))
    return Judgement(truth, list(episode.moves))


@pytest.mark.parametrize("truth", SOLVED)
@given(st.integers(0, 10**6), st.floats(0, 1))
def test_expected_skill_and_luck_add_up_to_the_result(truth, luck, carelessness):
    dice = np.random.default_rng(luck)

    def choose(episode):
        careless = dice.random() < carelessness
        return dice.integers(truth.world.actions) if careless else truth.policy[episode.state]

    game = judged(truth, luck, choose)
    actual = sum(0.99**step * move.reward for step, move in enumerate(game.played))
    assert game.expected + game.skill + game.luck == approx(actual, abs=1e-9)
    assert truth.world.rules.slippery or game.luck == approx(0, abs=1e-9)


@pytest.mark.parametrize("truth", SOLVED)
@given(st.integers(0, 10**6))
def test_the_optimal_player_never_errs_and_always_gets_three_stars(truth, luck):
    game = judged(truth, luck, lambda episode: truth.policy[episode.state])
    assert (game.count("best"), game.stars, game.skill) == (len(game.played), 3, 0)


def test_a_walk_into_a_hole_is_a_blunder_and_dithering_is_fine():
    game = Game(slippery=False).press("left right down g")
    assert [move.verdict for move in game.mode.judgement.moves] == ["fine", "best", "blunder"]
    assert "BLUNDER" in game.press("]").screen()


def test_a_hint_gives_each_moves_chance_within_the_steps_left():
    truth = solve("lake")
    ahead = outlooks(truth, 0, 100)
    assert (ahead[0].win_rate, ahead[0].mean_steps) == approx(
        (0.740165, truth.score.mean_steps), abs=1e-6
    )
    assert [each.win_rate for each in outlooks(truth, 14, 1)] == approx([0, 1 / 3, 1 / 3, 1 / 3])
    assert "✓← left     74%  44.6 best" in Game().press("h").screen()


@pytest.mark.parametrize(
    "level",
    [
        *levels.designed(),
        levels.endless(1),
        levels.endless(40),
        levels.of_the_day(date(2027, 1, 2)),
    ],
    ids=lambda level: level.id,
)
def test_every_level_is_winnable(level):
    assert solve(level.world).score.win_rate > 0.49


@pytest.mark.parametrize(
    ("level", "cell", "best"),
    [
        ("first-slip", (2, 1), ["up"]),
        ("lean", (0, 1), ["up"]),
        ("classic", (1, 0), ["left"]),
        ("between", (1, 1), ["up", "down"]),
    ],
)
def test_a_level_teaches_what_it_says(level, cell, best):
    world = next(each for each in levels.designed() if each.id == level).world
    action = solve(world).policy[world.kind.state_at(cell, 0)]
    assert world.kind.actions[action].name in best


def test_stars_are_kept_and_a_hint_caps_them():
    game = Game().choose("Levels").press("enter h right right down down right")
    assert "★★☆ hinted" in game.screen()
    assert "★★★ perfect" in game.press("enter right right down down right").screen()
    assert "Coach: show the way" in game.press("n").screen()
    assert "★★★" in Game().choose("Levels").screen()


def test_a_level_that_is_lost_earns_nothing_and_leads_nowhere():
    game = Game().choose("Levels").press("enter right right right")
    assert game.mode.episode.over
    assert not {"★", "next"} & {*game.screen(), *game.words().split()}
    assert "Levels  ★ 0" in game.press("n escape").screen()


def test_holding_right_along_the_holes_earns_one_star():
    truth = solve(next(each for each in levels.designed() if each.id == "first-slip").world)
    games = [judged(truth, luck, lambda _: 2) for luck in range(100)]
    along_the_holes = [game for game in games if not any(move.slipped for move in game.played)]
    assert {game.stars for game in along_the_holes} == {1}
    assert max(game.stars for game in games) < 3


def test_two_copies_both_keep_their_records():
    code = """
import sys, pathlib
from lakegame.storage.stars import Stars
records = Stars(pathlib.Path("records.sqlite"))
for n in range(40):
    assert not records.add(sys.argv[1] + str(n), 2)
"""
    copies = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    records = Stars(Path("records.sqlite"))
    records.sync()
    assert len(records.best) == 80


def test_damaged_records_are_set_aside():
    Path("records.sqlite").write_text("not a database at all")
    assert "set aside" in Stars(Path("records.sqlite")).add("classic", 1)
    [aside] = Path().glob("records-damaged-*")
    assert aside.read_text() == "not a database at all"
    assert Stars(Path("records.sqlite")).add("lean", 3) == ""


@pytest.mark.parametrize(("world", "options"), [("lake", {}), ("taxi", {"rainy": True})])
def test_the_same_moves_in_a_race_slip_alike(world, options):
    game = Game(world, **options).choose("Race").press("c")
    race, policy, slips = game.mode, solve(world, **options).policy, 0
    while not race.race_over:
        while not race.yours.over:
            game.press(race.world.kind.actions[policy[race.yours.state]].key)
        assert race.yours.moves == race.theirs.moves
        slips += sum(move.slipped for move in race.yours.moves)
        game.press("" if race.race_over else "enter")
    assert slips
    assert "The race is drawn, 0 to 0." in game.screen()


def test_a_first_race_can_be_won_and_the_rival_gets_better_each_round():
    game, rounds = Game(levels.designed()[0].world).choose("Race"), []
    for _ in range(100):
        while not game.mode.race_over:
            game.press("right right down down right")
            game.press("" if game.mode.round_over else "enter")
            game.press("" if game.mode.race_over else "enter")
        rounds.append(game.mode.results)
        game.press("enter")
    first, second, third = np.mean(rounds, axis=0)
    assert first > second > third == 0
    assert np.mean(np.sum(rounds, axis=1) > 0) > 0.9


def test_the_rival_plays_on_and_takes_the_round():
    game = Game(slippery=False).choose("Race").press("c right down").wait(2)
    assert "ITS ROUND You fell into a hole, and it reached the goal" in game.words()


def test_blind_play_hides_the_map_until_it_is_won():
    game = Game().choose("Blind play")
    blind, policy = game.mode, solve(game.mode.world).policy
    while not blind.revealed:
        assert not {"GOAL", "hole", "←", "↓"} & set(game.screen().split())
        game.press("abcd"[blind.actions.index(policy[blind.episode.state])])
    assert "hole" in game.screen()


def test_the_editor_solves_each_stroke_and_says_when_there_is_no_way():
    game = Game().choose("Editor")
    assert "The best play wins  74.4%" in game.screen()
    assert "NO WAY TO THE GOAL" in game.press("down down down right right space").screen()
    assert "74.4%" in game.press("z").screen()
    assert "needs a goal" in game.press("right space").screen()


def test_a_painted_lake_is_resized_trained_on_and_kept():
    game = Game().choose("Editor").press("- shift+left tab " + "left " * 8 + "escape")
    assert game.mode.world.rules.tiles == ("SF", "FH", "FG")
    game.press("3 f")
    assert score(game.run.q, game.run.world).win_rate == 1
    assert game.press("1").choose("Editor").mode.world.rules.tiles == ("SF", "FH", "FG")


def test_no_key_waits_for_an_animation():
    game = Game(slippery=False).press("down down right")
    assert game.mode.motion.busy
    assert game.mode.episode.state == 9
    moving = game.strips()
    assert game.wait(1).strips() != moving
    assert not game.session.busy


def test_values_are_laid_over_the_art_or_hidden():
    game = Game(tab="train").press("f 1")
    value = f"{game.run.q[14].max():.2f}"[1:]
    assert value in cell_text(game, 14)[-1]
    assert value not in cell_text(game.press("a"), 14)[-1]


def test_a_level_stays_one_through_a_change_of_learner():
    game = Game().choose("Levels").press("enter 3 c s 1 right right down down right")
    assert "is the next level" in game.screen()


@pytest.mark.parametrize(("step", "better"), [(0, "quicker"), (0.5, "one with more points")])
def test_a_race_says_what_decides_a_round_that_both_win(step, better):
    game = Game(slippery=False, rewards=(1, 0, step)).choose("Race")
    assert f"If you both win, the {better} takes the round." in game.words()
