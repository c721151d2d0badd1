"""Planning, Predict and the editor, on the textbooks' worlds."""

import re

import numpy as np
import pytest
from pytest import approx

import lakegame
from lakegame.analysis.standards import standards_of
from lakegame.render.text import plain_text
from lakegame.render.words.backups import worked_note
from lakegame.render.words.sums import printed_terms
from lakegame.worlds.maps import map_text, parse_map
from lakegame.worlds.tiles import written_tiles
from tests.helpers import Game

LEFT, RIGHT = 0, 2


def test_each_slider_changes_the_optimal_policy_at_once():
    game = Game("bridge", "plan").press("tab tab left")
    assert (game.mode.sweep.done, game.mode.sweep.policy[8, LEFT]) == (True, 1)
    game.press("left left")
    assert (game.mode.sweep.values[8], game.mode.sweep.policy[8, RIGHT]) == (approx(6.561), 1)
    assert "6.56" in game.screen()
    assert game.press("up left left left left").mode.sweep.policy[8, LEFT] == 1  # At γ 0.5.
    game.press("right right right right down down left left left left left left left")
    assert game.mode.sweep.policy[8, LEFT] == 1  # At 2 a step.
    assert game.workspace.world.rules == lakegame.make_world("bridge").rules


def test_a_policy_is_evaluated_whether_random_learned_or_by_hand():
    game = Game("four-by-three", "train", max_steps=0).press("f open:planning c c f")
    world = game.mode.world
    assert game.mode.sweep.values[8] == approx(standards_of(world).random.mean_return)
    learned = lakegame.score(game.run.q, world).mean_return
    assert game.press("a f").mode.sweep.values[8] == approx(learned)
    by_hand = np.eye(4)[game.run.q.argmax(axis=1)]
    by_hand[2] = np.roll(by_hand[2], 1)
    assert game.press("enter").mode.sweep.values[8] == approx(
        lakegame.score(by_hand, world).mean_return
    )
    assert "[by hand]" in game.screen()


@pytest.mark.parametrize(
    ("world", "gamma", "keys"),
    [("lake8", 0.5, "c f"), ("cliff", 0.2, "c f"), ("taxi", 0.3, "f"), ("random:32", 0.9, "c f")],
)
def test_what_is_called_the_optimum_is_optimal_at_a_low_gamma_too(world, gamma, keys):
    game = Game(world, "plan", {"gamma": gamma}).press(keys).wait(30)
    assert game.mode.sweep.done
    assert "optimum" in game.words()
    best = lakegame.solve(world, gamma=gamma).score
    assert game.mode.score.mean_return == approx(best.mean_return, rel=0.01)


def test_arrows_set_by_hand_come_back_with_undo():
    game = Game("lake", "plan").press("c c enter left enter")
    by_hand = game.mode.sweep.policy
    assert not np.array_equal(game.press("a enter").mode.sweep.policy, by_hand)
    assert np.array_equal(game.press("z").mode.sweep.policy, by_hand)


def test_sweeps_from_before_a_slider_moved_are_not_kept():
    game = Game("lake", "plan").press("n n n tab")
    game.mode.sliders.nudge(-1)
    game.mode.one_sweep()
    assert game.mode.sweep.number == 1


@pytest.mark.parametrize("start", ["", "a", "enter enter"])
def test_policy_iteration_ends_at_the_optimum_from_any_policy(start):
    game = Game("four-by-three", "plan").press(f"c {start} f").wait(1)
    assert game.mode.sweep.values[8] == approx(0.745308, abs=1e-5)
    assert "Nothing changes" in game.words()


def test_a_policy_that_never_ends_is_said_to():
    assert "fall for ever" in Game("windy", "plan").press("c c a f").words(120, 36)


def test_state_values_alone():
    screen = Game("four-by-three", "plan").press("f").wait(1).press("o o").screen()
    board = "\n".join(line[:50] for line in screen.splitlines()[1:16])
    assert re.findall(r"\.\d+", board)[:3] == [".85", ".91", ".96"]
    assert not set(board) & set("←↑→↓")


@pytest.mark.parametrize("method", ["", "c c"])
def test_a_backup_is_predicted_from_the_printed_sums(method):
    game = Game("four-by-three", "plan").press(f"{method} P")
    for _ in range(4):
        sums = re.findall(r"^ [←↓→↑] (.*)", game.screen(), re.MULTILINE)
        worths = [eval(line.replace("×", "*")) for line in sums]
        game.mode.write(f"{np.mean(worths) if method else max(worths):.3f}")
        game.press("enter enter")
    assert (game.mode.asked, game.mode.right) == (4, 4)


def test_sarsa_is_predicted_from_its_next_action():
    game = Game("windy", "train", learning={"algorithm": "sarsa", "alpha": 0.5}).press("e P")
    words = game.words()
    assert re.search(r"γ × \D*Q\(\d+,[←↓→↑]\)", words)
    old, ahead = (
        float(re.search(rf"{name} is (-?[\d.]+)", words)[1])
        for name in (r"Given \S+", "next value")
    )
    game.mode.write(f"{old + 0.5 * (-1 + ahead - old):.2f}")
    assert game.press("enter").mode.right == 1


def test_a_result_just_half_way_is_not_padded_with_noise():
    assert printed_terms((0.95, 0.95), lambda a, b: a * b, "0.902") == ["0.950", "0.950"]


def test_the_editor_paints_rocks_exits_and_wind():
    game = Game().choose("Editor").press("n right # right E tab tab tab tab tab right escape")
    game.press("down W W shift+right")
    rules = game.mode.world.rules
    assert written_tiles(rules)[0] == ["S", "#", "+2", "F", "F", "F"]
    assert rules.wind == (0, 0, 2, 0, 0, 0)
    assert parse_map(map_text(rules)) == rules
    assert "↑2" in game.screen()
    assert "bumped into a rock" in game.press("1 right").words()


def test_a_move_with_one_outcome_is_not_worked_out_twice():
    def note(**options):
        return plain_text(worked_note(lakegame.make_world(**options), 0.9, np.ones(16), 0, 2))

    assert note(slippery=False).startswith("Each outcome")
    assert "0 + 0.9×1.000 = 0.900" in note()
