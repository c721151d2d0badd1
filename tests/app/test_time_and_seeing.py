import numpy as np
import pytest

import lakegame
from lakegame.app.sliders import SLIDERS
from tests.helpers import Game, cell_text


def above_timeline(game):
    """Less the curve, whose axis grows with the furthest that the run has been."""
    lines = game.wait(2).screen().splitlines()[:22]
    return [line[:49].rstrip() if 8 < y < 18 else line for y, line in enumerate(lines)]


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
    assert (game.mode.what_if, game.run.settings.alpha.start, game.run.finished) == (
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
    game = Game("taxi", "train", start=328).press("o o o o o o")
    wrong = ~lakegame.solve("taxi").best_actions[:, 0] & game.run.world.playable
    assert f"✗  {wrong.sum()} mistakes" in game.screen()
    game.workspace.table = lakegame.solve("taxi").q[:, :]
    assert "✗  0 mistakes" in game.press("r").screen()


def test_overlays_show_their_own_numbers():
    game = Game(tab="train", slippery=False, start=14).press("right right right")
    assert [".87"] in cell_text(game.press("o o"), 14)
    assert ["3"] in cell_text(game.press("o o"), 14)


def test_the_inspector_explains_walking_into_a_wall():
    screen = Game(tab="train").press("f i down").screen()
    assert "Into the wall, on" in screen
    assert "← 0.558 = 1/3×0.5529 wall + 1/3×0.5366 to 0 + 1/3×0.5859 to 8" in screen
    assert "1/3×0 hole" in screen


def test_the_inspector_says_what_the_best_move_leads_to():
    game = Game(tab="train", slippery=False, start=9).press("i down")
    game.screen()
    said = "It leads to state 14, worth 1.000, where the next best, ↓, leads nowhere."
    assert said in game.app.game._inspection.reason.text
    assert "Why →? It leads to state 14" in game.screen(120, 36)
    assert 14 in game.app.game.scene.named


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


def test_a_slider_at_its_end_does_not_branch_the_run():
    game = Game(tab="train").press("f [ [ tab down down right")
    assert (game.run.steps, game.run.furthest.episodes) == (0, 10_000)


def test_a_click_on_a_sliders_own_value_does_not_branch_the_run():
    game = Game(tab="train").press("f [ [")
    game.mode.sliders.drag("gamma", SLIDERS["gamma"].share(game.run.settings.gamma))
    assert (game.run.steps, game.run.furthest.episodes) == (0, 10_000)
