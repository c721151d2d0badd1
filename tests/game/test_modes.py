import re

import numpy as np
import pytest
from pytest import approx

from lakegame import make_world
from lakegame.game.desk import Desk
from lakegame.tui.setup import new_session
from tests.helpers import Game

WINNING = "down down right right down right"


def test_a_game_is_won_and_played_again():
    game = Game(slippery=False).press(WINNING)
    assert "YOU WON  after 6 steps" in game.screen()
    game.press("left enter")
    assert (game.mode.episode.state, game.mode.tally.wins, game.mode.tally.games) == (0, 1, 1)


def test_a_slip_is_shown_as_a_slip():
    game = Game("lake", start=4, success_rate=0).press("right")
    went = {0: "↑", 8: "↓"}[game.mode.episode.state]
    assert f"You chose →, the ice sent you {went}" in game.screen()


def test_taxi_counts_penalties_and_delivers():
    game = Game("taxi", start="0,0,R,Y").press("d p down down down down d")
    episode = game.mode.episode
    assert (episode.won, episode.total_return, episode.penalties) == (True, 5, 1)


def test_running_out_of_time_is_said():
    assert "OUT OF TIME" in Game(slippery=False, max_steps=2).press("left left").screen()


def test_play_and_watch_leave_the_table_alone():
    game = Game(tab="train").press("f")
    before = game.run.q
    game.press("1 right down 2").wait(5).press("3")
    assert np.array_equal(game.run.q, before)


def test_an_untrained_player_offers_to_train_and_then_wins():
    game = Game("taxi", "watch").wait(1)
    assert "untrained" in game.screen()
    assert game.mode.episode.steps == 0
    game.press("f").wait(20)
    assert game.mode.tally.wins == game.mode.tally.games > 0


@pytest.mark.parametrize(("keys", "rate"), [("c", 0.740165), ("c c", 0.013940)])
def test_the_tally_settles_at_the_exact_score(keys, rate):
    game = Game(tab="watch").press(keys)
    game.screen()
    while game.mode.tally.games < 600:
        game.mode.step()
    assert game.mode.tally.wins / 600 == approx(rate, abs=0.06)
    assert game.mode.expected.win_rate == approx(rate, abs=1e-6)


@pytest.mark.parametrize(("world", "steps"), [("taxi", 200), ("taxi-tutorial", None)])
def test_a_loop_is_named_and_the_next_game_comes(world, steps):
    game = Game(world, "train").press("n 2")
    while not game.mode.stuck:
        game.press("n")
    assert "STUCK IN A LOOP" in game.screen()
    game.press("n")
    assert (game.mode.tally.games, game.mode.tally.wins) == (1, 0)
    assert steps in (None, game.mode.tally.steps)


def test_a_steered_step_is_explained_with_its_numbers():
    game = Game(tab="train", learning={"alpha": 0.5, "gamma": 0.9}, slippery=False, start=13)
    screen = game.press("right right right").screen()
    assert "you steered" in screen
    assert "= 0 + 0.5 × (0 + 0.9 × 0.500 − 0) =  0.225" in screen
    assert "┏━" in screen
    assert "─╮" in screen


@pytest.mark.parametrize("world", ["lake", "taxi", "lake-tutorial", "taxi-tutorial"])
def test_the_sum_on_screen_adds_up(world):
    game = Game(world, "train")
    game.run.advance(episodes=600)
    for _ in range(60):
        working, result = re.search(r"\n +=(.*)= +(\S+)", game.press("n").screen()).groups()
        worked = eval(working.replace("×", "*").replace("−", "-"))
        assert worked == approx(float(result), rel=0.01, abs=0.002)


def test_running_keeps_its_speed_and_pauses_at_the_planned_end():
    game = Game(tab="train", learning={"episodes": 50}).press("space").wait(4)
    assert game.run.steps == approx(21, abs=1)
    game.press("+ " * 12).wait(0.1)
    assert (game.run.episodes, game.mode.busy) == (50, False)
    assert "episode 50 of 50" in game.screen()
    assert game.press("space").wait(0.1).run.episodes > 50


def test_sliders_change_the_next_step():
    game = Game(tab="train").press("tab left down left escape n")
    assert (game.run.last_step.alpha, game.run.last_step.gamma) == (0.4, 0.98)


def test_a_world_is_found_as_it_was_left():
    game = Game(tab="train").press("e e")
    steps, session = game.run.steps, game.session
    session.open(session.desk_for(make_world("taxi")))
    session.open(session.desk_for(make_world("FrozenLake-v1")))
    assert game.run.steps == steps > 0


def test_keys_pressed_before_the_engine_is_ready_are_kept():
    session = new_session(Desk(make_world(slippery=False)))
    for key in ("right", "3", "n", "n"):
        session.press(key)
    assert session.visit.play.episode.state == 1
    session.desk.prepare()
    session.catch_up()
    assert session.desk.run.steps == 2
