import numpy as np
import pytest
from pytest import approx

from lakegame import make_world
from lakegame.app.context import Context
from lakegame.app.session import Session
from lakegame.app.workspace import RunWorkspace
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


@pytest.mark.parametrize(("keys", "rate", "steps"), [("c", 0.740165, 44.6), ("c c", 0.01394, 7.67)])
def test_the_tally_settles_at_the_exact_score(keys, rate, steps):
    game, games = Game(tab="watch").press(keys), 3000
    while game.mode.tally.games < games:
        game.mode.step()
    error = (rate * (1 - rate) / games) ** 0.5
    assert game.mode.tally.wins / games == approx(rate, abs=3 * error)
    assert game.mode.tally.steps / games == approx(steps, rel=0.05)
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
    plain = game.press("a a").screen()
    assert "┏━" in plain
    assert "─╮" in plain


def test_running_keeps_its_speed_and_pauses_at_the_planned_end():
    game = Game(tab="train", learning={"episodes": 50}).press("+ - space").wait(4)
    assert game.run.steps == approx(21, abs=1)
    game.press("+ " * 12).wait(0.1)
    assert (game.run.episodes, game.mode.busy) == (50, False)
    assert "episode 50 of 50" in game.screen()
    assert game.press("space").wait(0.1).run.episodes > 50
    assert " of 50" not in game.screen()


def test_sliders_change_the_next_step():
    game = Game(tab="train").press("tab left down left escape n")
    assert (game.run.last_step.alpha, game.run.last_step.gamma) == (0.4, 0.98)


def test_a_world_is_found_as_it_was_left():
    game = Game(tab="train").press("e e")
    steps, navigator = game.run.steps, game.session.navigator
    for name in ("taxi", "FrozenLake-v1"):
        navigator.open(navigator.workspace_for(make_world(name)))
        game.settle()
    assert game.run.steps == steps > 0


def test_keys_pressed_before_the_engine_is_ready_are_kept():
    workspace = RunWorkspace(Context(), make_world(slippery=False))
    session = Session(workspace)
    for key in ("right", "3", "n", "n"):
        session.press(key)
    assert session.mode.episode.state == 1
    session.navigator = session.load_engine()
    session.update()
    assert workspace.run.steps == 2
