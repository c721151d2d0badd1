"""Each figure on the screen is of the game that is shown, and Save writes what is shown."""

import re
from pathlib import Path

import numpy as np
import pytest

import lakegame
from lakegame.app import levels
from lakegame.app.dialogs.exports import kinds_for, mark_saved
from lakegame.app.screens.lessons.page import page_text
from lakegame.app.screens.lessons.state import set_up_page
from lakegame.app.screens.train.story import advise
from lakegame.classroom.script import built_in, parse
from lakegame.render.text import plain_text
from lakegame.render.words.reasons import why_best
from lakegame.storage.autosave import kept_files
from tests.helpers import Game

DELIVERY = "up left left down down p up up up up d"


def on_level(number=0):
    game = Game(levels.designed()[number].world)
    game.workspace.level = levels.designed()[number]
    return game.settle()


def on_page(lesson, index):
    game = Game()
    game.session.navigator.lessons.open(lesson, index)
    return game.settle()


def saved(game, tmp_path, ending):
    [kind] = [kind for kind in kinds_for(game.session.place) if kind.ending == ending]
    (path := tmp_path / f"saved{ending}").write_bytes(kind.make(ending))
    return path


@pytest.mark.parametrize(
    ("detour", "figures"),
    [("p", "return 0 penalties 1"), ("left " * 9, "return 1")],
)
def test_taxis_figures_stay_at_delivery(detour, figures):
    keys = f"{detour} {DELIVERY}"
    words = Game("taxi", start=328).press(keys).words(120, 36)
    assert "YOU WON" in words
    for name, number in zip(*[iter(figures.split())] * 2, strict=True):
        assert f"{name} {number} " in words


def test_a_lost_level_does_not_look_finished():
    game = on_level().press("left " * 100)
    assert game.mode.episode.timed_out
    assert "☆" not in game.screen()
    assert "☆" not in game.choose("Levels").screen()


@pytest.mark.parametrize("look", ["2 c", "open:planning f", "2 i i", "3 i i"])
def test_seeing_optimal_play_during_a_level_is_a_hint(look):
    game = on_level().press(f"right {look} 1 right down down right")
    assert game.mode.episode.won
    assert game.mode.stars == 2


def test_watching_the_random_player_is_no_hint():
    game = on_level().press("right 2 player:random 1 right down down right")
    assert game.mode.stars == 3


def test_with_no_step_limit_the_exact_figures_are_for_whole_games():
    game = Game("taxi-tutorial", "watch").press("player:random")
    assert game.mode.expected.win_rate == pytest.approx(1)
    assert game.mode.expected.mean_steps == pytest.approx(2479.127, abs=0.001)
    assert re.search(r"wins\s+\S+\s+100%", Game("cliff", "watch").press("c c").screen(120, 36))


def test_a_policy_that_loops_for_ever_is_not_given_a_finite_return():
    game = Game("cliff", "train").press("n")
    assert game.mode.curves.score.mean_return == -np.inf
    assert "nan" not in game.screen(120, 36)


def test_a_lesson_keeps_what_planning_has_to_say():
    assert "fall for ever" in on_page(built_in()[9], 2).press("enter " * 4).words()
    assert "at γ 0.99" in on_page(built_in()[10], 1).press("right " * 5).words()


def test_a_teachers_predict_page_gives_all_that_the_sum_needs(tmp_path):
    text = "## Sum\n> train lake --alpha 0.25 --gamma 0.8\n> until reward\n> predict\nWork it out."
    words = on_page(parse(text, "own.txt", tmp_path), 0).words()
    assert "α is 0.25, γ is 0.8" in words


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("V*(s) = max Q*(s,a)", "V*(s) = max Q*(s,a)"),
        ("π* and V* are *optimal*, 2 * 3 * 4", "π* and V* are optimal, 2 * 3 * 4"),
        ("(*α = 0.5*) and *x*.", "(α = 0.5) and x."),
    ],
)
def test_a_star_that_belongs_to_a_name_stays(written, shown, tmp_path):
    lesson = parse(f"## Page\n> play\n{written}", "own.txt", tmp_path)
    page = set_up_page(Game().session.context, None, lesson, 0).page
    assert plain_text(page_text(page, beside_the_board=False)[0]) == shown


def test_what_if_says_how_it_differs_from_the_run():
    words = Game(tab="train").press("e e tab left escape right t").words()
    assert "Your α from mid-run now applies from episode 1. Your steering is left out." in words
    assert "mid-run" not in Game(tab="train").press("e t").words()


def test_steering_that_changed_the_result_gives_both_scores():
    learning = {"episodes": 30, "epsilon": 0, "ties": "first"}
    game = Game(tab="train", learning=learning, slippery=False)
    game.press("down down right right down right " * 6 + "f")
    assert "Steered, it wins 100%; left alone, 0%." in game.words()


@pytest.mark.parametrize(("tab", "keys"), [("plan", "f"), ("watch", "c")])
def test_save_writes_the_values_that_are_shown(tab, keys, tmp_path):
    game = Game(tab=tab).press(keys).wait(3)
    assert np.load(saved(game, tmp_path, ".npy"))[0, 0] == pytest.approx(0.542026, abs=1e-5)


def test_no_table_is_offered_where_there_is_none():
    assert [kind.ending for kind in kinds_for(Game("taxi").choose("Race").session.place)] == []


def test_a_painted_lake_can_be_saved_while_it_is_played(tmp_path):
    game = Game().choose("Editor").press("right space 1")
    assert lakegame.make_world(saved(game, tmp_path, ".txt")).rules == game.mode.world.rules
    mark_saved(game.session, ".txt")
    assert not game.settle().session.work.paths and not kept_files()


def test_undo_never_throws_away_improved_arrows():
    game = Game("four-by-three", "plan").press("c f").wait(3)
    improved = game.mode.sweep.policy.copy()
    assert (game.press("enter").mode.sweep.policy != improved).any()
    assert (game.press("z").mode.sweep.policy == improved).all()

    improved = game.press("enter f").wait(3).mode.sweep.policy.copy()
    assert (game.press("z").mode.sweep.policy == improved).all()


@pytest.mark.parametrize("slippery", [True, False])
def test_a_move_is_called_the_only_safe_one_just_where_it_is(slippery):
    truth = lakegame.solve("lake", slippery=slippery)
    table = truth.world.make_env().unwrapped.P
    for state in map(int, np.flatnonzero(truth.world.playable)):
        best = int(truth.policy[state])
        safe = [a for a in range(4) if all(o[1] not in (5, 7, 11, 12) for o in table[state][a])]
        assert ("alone cannot" in why_best(truth, state, best).text) == (safe == [best])


def test_the_q_panel_marks_the_chosen_action_and_not_the_slip():
    game = Game(tab="train").press("right right")
    assert "Slid ↑" in game.screen()
    marked = [each.text for strip in game.strips() for each in strip if each.style.bold]
    assert "→ right " in marked and "↑ up    " not in marked


def test_no_advice_stands_under_an_explained_step_after_the_first_episode():
    game = Game(tab="train").press("n " * 20).wait(2)
    assert (game.run.episodes, "Learned" in game.words(), advise(game.mode)) == (2, True, [])


def test_a_hint_shows_beside_a_lessons_page():
    game = Game()
    game.session.navigator.lessons.open(parse("# A\n## B\n> play lake\nGo.", "a.txt", Path()))
    assert "Hint" not in game.screen()
    assert "Hint" in game.press("h").screen()
