import numpy as np
import pytest

import lakegame
from lakegame.game.sliders import SLIDERS
from tests.helpers import Game


def above_timeline(game):
    return game.screen().splitlines()[:22]


@pytest.mark.parametrize("world", ["lake", "taxi"])
def test_going_back_shows_exactly_what_was_shown(world):
    game, seen = Game(world, "train").press("u r"), []
    for key in ("n", "right", "right", "n", "e", "n"):
        before = game.run.steps
        if game.press(key).run.steps > before:
            seen.append((game.run.steps, above_timeline(game)))
    game.press("f")
    for step, screen in reversed(seen):
        game.mode.seek(step + 1)
        assert above_timeline(game.press("b")) == screen


def test_an_episode_back_and_the_marks():
    game = Game(tab="train").press("e e e n E E")
    assert (game.run.episodes, game.run.last_step.ended) == (2, True)
    game.press("f [")
    assert (game.run.wins, game.run.last_step.move.won) == (1, True)
    assert "★" in game.press("]").screen().splitlines()[22]


def test_until_near_optimal_stops_at_the_first_good_curve_point():
    game = Game(tab="train").press("u o")
    rates = [lakegame.score(np.eye(4)[policy]).win_rate for policy in game.run.curve.policies]
    assert max(rates[:-1]) < 0.95 * 0.740165 <= rates[-1]


def test_until_says_when_nothing_came():
    game = Game(tab="train", learning={"epsilon": 0, "ties": "first", "episodes": 20})
    assert "No reward came by episode 20" in game.press("u r").screen()


def test_until_a_chosen_state():
    game = Game(tab="train").press("u s down down right right escape u s")
    assert game.run.last_step.move.next_state == 10


def test_what_if_trains_again_and_leaves_the_run_alone():
    game = Game(tab="train").press("e e")
    mine = game.run
    game.press("t down left")
    assert "WHAT IF" in game.screen()
    assert "before" in game.screen()
    assert np.array_equal(game.run.q, lakegame.train("lake", gamma=0.98).q)
    game.press("down down" + " left" * 9)
    assert lakegame.score(game.run.q, "lake", slippery=False).win_rate == 1
    assert game.press("t").run is mine
    assert mine.episodes == 2


def test_a_what_if_run_can_be_kept():
    game = Game(tab="train").press("t left enter")
    assert (game.session.what_if, game.run.settings.alpha.start, game.run.finished) == (
        None,
        0.4,
        True,
    )
    assert game.press("tab left").run.interventions


def test_resetting_a_steered_run_asks_first():
    game = Game(tab="train").press("right n r")
    assert "is not saved" in game.screen()
    assert game.press("escape").run.steps == 2
    assert game.press("r y").run.steps == 0
    assert game.press("n r").run.steps == 0


def test_equally_good_actions_are_no_mistakes():
    game = Game("taxi", "train", start=328).press("o o o o o")
    wrong = ~lakegame.solve("taxi").best_actions[:, 0] & game.run.world.playable
    assert f"✗  {wrong.sum()} mistakes" in game.screen()
    game.session.desk.table = lakegame.solve("taxi").q[:, :]
    assert "✗  0 mistakes" in game.press("r").screen()


def test_overlays_show_their_own_numbers():
    game = Game(tab="train", slippery=False, start=14).press("right right right")
    assert game.press("o").screen().splitlines()[15][25:36].split() == [".875"]
    assert game.press("o o").screen().splitlines()[15][25:36].split() == ["3"]


def test_the_inspector_explains_walking_into_a_wall():
    screen = Game(tab="train").press("f i down").screen()
    assert "Into the wall, on" in screen
    assert "← .558 = 33% ← wall .553 + 33% ↑ to 0 .537 + 33% ↓ to 8 .586" in " ".join(
        screen.split()
    )
    assert "33% → hole 0" in " ".join(screen.split())


def test_the_inspector_reaches_other_fares():
    screen = Game("taxi", "train", start=328).press("i p p d").screen()
    assert "passenger aboard; going to G" in screen


def test_a_value_leads_to_the_update_that_last_changed_it():
    game = Game(tab="train").press("f")
    value = game.run.q[4, 1]
    step = game.press("2 i escape 3 i down tab tab j").run.last_step
    assert (step.move.state, step.move.action, step.update.new) == (4, 1, value)
    assert step.update.old != value


def test_the_raw_table_follows_the_agent_and_scrolls():
    game = Game("taxi", "train", start=328).press("v")
    assert "▸  328" in game.screen()
    assert "  345" in game.press("pagedown").screen()
    assert "▸  228" in game.press("up up").screen()


def test_a_steered_what_if_run_is_not_dropped_unasked():
    game = Game(tab="train").press("t escape left left t")
    assert "is not saved" in game.screen()
    assert game.session.desk in game.session.desks


def test_a_slider_at_its_end_does_not_branch_the_run():
    game = Game(tab="train").press("f [ [ tab down down right")
    assert (game.run.steps, game.run.furthest.episodes) == (0, 10_000)


def test_a_click_on_a_sliders_own_value_does_not_branch_the_run():
    game = Game(tab="train").press("f [ [")
    game.session.visit.train.sliders.drag("gamma", SLIDERS["gamma"].share(game.run.settings.gamma))
    assert (game.run.steps, game.run.furthest.episodes) == (0, 10_000)


def test_leaving_a_steered_what_if_run_for_another_world_asks_first():
    game = Game(tab="train").press("t escape left left")
    steered = game.session.desk
    game.session.go_to(lakegame.make_world("taxi"), "train")
    assert "is not saved" in game.screen()
    assert game.press("escape").session.desk is steered
    game.session.go_to(lakegame.make_world("taxi"), "train")
    assert game.press("y").run.world.name == "taxi"


def test_keeping_a_steered_what_if_run_does_not_ask():
    game = Game(tab="train").press("t escape left left")
    steered = game.session.desk
    assert game.press("enter").session.desks == [steered]


def test_a_steered_what_if_run_waits_out_a_lesson():
    game = Game(tab="train").press("t escape left left")
    steered = game.session.desk
    assert game.press("l enter").session.desk is not steered
    assert steered in game.session.desks
    assert game.press("m escape").session.desk is steered
