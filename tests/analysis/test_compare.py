import csv
import time
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import lakegame
from lakegame import compare
from lakegame.analysis.compare.comparison import Comparison
from lakegame.analysis.compare.trials import pays_always_the_same
from lakegame.render import comparison as pictures
from lakegame.render.comparison import Shown
from tests.helpers import Game


def test_the_cliff_figures_are_the_textbooks():
    learners = ["q-learning", "sarsa", "expected-sarsa"]
    settings = {"alpha": 0.5, "epsilon": 0.1, "gamma": 1, "episodes": 500}
    edge, safe, expected = compare("cliff", 100, algorithm=learners, **settings).results.values()
    returns = [each.training_return.mean for each in (edge, safe, expected)]
    assert returns == approx([-51, -27, -21], abs=2)
    assert edge.score.mean == approx(-13, abs=0.1)
    assert safe.typical.greedy[-1] == approx(-17)
    assert safe.loop_share == approx(0.25, abs=0.12)


def test_results_do_not_depend_on_threads_and_match_single_runs():
    one, three = (
        compare("lake", 5, threads, alpha=[0.1, (0.5, 0.01)], seed=7, episodes=777)
        for threads in (1, 3)
    )
    assert list(one.results) == ["α 0.1", "α 0.5:0.01"]
    for ours, theirs in zip(one.results.values(), three.results.values(), strict=True):
        assert np.array_equal(ours.greedy_curve, theirs.greedy_curve)
        assert ours.training_return == theirs.training_return
    finals = [
        lakegame.score(lakegame.train(alpha=0.1, seed=seed, episodes=777).q).win_rate
        for seed in range(7, 12)
    ]
    margin = 2.776445 * np.std(finals, ddof=1) / 5**0.5
    assert one.results["α 0.1"].score == approx((np.mean(finals), margin))


def test_a_comparison_can_be_cancelled():
    comparison = Comparison("taxi", episodes=10**11)
    comparison.start()
    comparison.cancel()
    while not comparison.wait(1):
        pass
    assert comparison.results == {}


def test_the_command_writes_a_sheet_and_a_figure(command):
    line = (
        "compare cliff --algorithm q-learning --algorithm sarsa --alpha 0.1 --alpha 0.5 --seeds 3"
    )
    result = command(line + " --csv out.csv --plot out.png --json").json
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["variant"] for row in rows] == [
        variant["variant"] for variant in result["variants"]
    ]
    assert len(rows) == 4
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert "D sarsa, α 0.5" in command(line).out
    assert command("run --plot run.svg").code == 0
    assert b"<svg" in Path("run.svg").read_bytes()


def trained(game):
    while game.mode.busy:
        game.wait(0.05)
        time.sleep(0.005)
    return game


def test_any_run_of_the_screen_opens_in_train():
    game = trained(Game("cliff").choose("Compare"))
    assert "20 seeds" in game.screen()
    policy = game.mode.comparison.variants[1].trials[2].policy
    comparison = game.press("down right right").screen()
    game.press("enter")
    assert (game.run.settings.algorithm, game.run.settings.seed) == ("sarsa", 2)
    assert np.array_equal(game.run.q.argmax(axis=1), policy)
    assert game.press("escape").screen() == comparison


def test_only_ticked_variants_are_trained_and_their_results_are_kept():
    game = trained(Game("cliff").choose("Compare"))
    assert [len(each.trials) for each in game.mode.comparison.variants] == [20, 20, 0, 0, 0, 0, 0]
    assert "After training, q-learning does better" in game.words()
    assert "Late in training, sarsa does better" in game.press("o").words()
    trained(game.press("space tick:2"))
    assert "[ ] q-learning" in game.screen()
    assert "[A] expected-sarsa" in game.screen()
    assert list(game.mode.results) == ["sarsa", "expected-sarsa"]
    assert not game.press("tick:0 -").mode.busy
    assert {label: each.seeds for label, each in game.mode.results.items()} == dict.fromkeys(
        ["q-learning", "sarsa", "expected-sarsa"], 10
    )
    assert "tick it with space" in game.press("tick:0 tick:1 tick:2").words()


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("--alpha 0.1 --alpha 0.9", "α 0.1 does better"),
        ("--alpha 0.1 --alpha 0.9 --seeds 1", "α 0.1 and α 0.9 cannot be ranked on 1 seed"),
        ("--alpha 0.8 --alpha 0.9", "cannot be ranked on 20 seeds"),
        ("--gamma 0.9 --gamma 0.8 --ties first --epsilon 0", "are level at 0.0%"),
        ("--no-slippery --seeds 2", "q-learning wins 100.0% of its games"),
        (
            "maze --algorithm dyna-q --planning-steps 0 --planning-steps 50 --episodes 40",
            "are both near optimal, but n 50's median run got there first",
        ),
    ],
)
def test_the_first_sentence_claims_only_what_the_seeds_show(command, line, sentence):
    assert sentence in " ".join(command(f"compare {line}").out.split()).partition("Late in")[0]


def test_many_variants_get_no_boards_and_two_get_their_routes(command):
    two = command("compare cliff --algorithm q-learning --algorithm sarsa").out
    assert two.count("★") == 2
    many = command("compare cliff --seeds 2" + "".join(f" --alpha 0.{n}" for n in range(1, 7))).out
    assert "★" not in many
    assert "the best and the worst" in many


def test_a_chart_of_quick_learners_has_true_points_in_its_first_part():
    comparison = compare("maze", 2, algorithm="dyna-q")
    [result] = comparison.results.values()
    chart = pictures.chart(comparison.world, [Shown(0, "", result)], 1, training=False)
    assert chart.span <= 50
    for episode, mean in list(zip(*chart.lines[0][:2], strict=True))[:6]:
        runs = [comparison.run_of(comparison.variants[0], seed) for seed in (0, 1)]
        for run in runs:
            run.advance(episodes=episode)
        assert mean == approx(np.mean([lakegame.score(run.q, "maze").win_rate for run in runs]))


@pytest.mark.parametrize("method", ["", "c"])
@pytest.mark.parametrize("world", ["lake", "taxi", "cliff"])
def test_planning_ends_at_the_optimum(world, method):
    game = Game(world).choose("Planning").press(f"{method} f")
    while game.mode.busy:
        game.wait(0.05)
    gamma = 1 if world == "cliff" else 0.99
    assert game.mode.sweep.values == approx(lakegame.solve(world, gamma).values, abs=2e-3)
    assert "this is the" in game.screen()


def test_a_sweep_is_written_out_and_can_be_taken_back():
    game = Game().choose("Planning").press("n n")
    line = "→ 0.443 = 1/3×1.000 goal + 1/3×0.330 wall + 1/3×0 to 10"
    assert line in " ".join(game.screen().split())
    assert game.press("b").mode.sweep.values[14] == approx(1 / 3)


def test_training_shows_in_steps_only_where_every_game_pays_the_same():
    assert pays_always_the_same(lakegame.make_world("maze"))
    assert not pays_always_the_same(lakegame.make_world("lake", max_steps=0))


def test_optimal_play_is_that_of_the_most_patient_variant():
    comparison = compare("lake", seeds=1, episodes=5, gamma=[0.1, 0.99])
    assert comparison.optimal == approx(0.7402, abs=1e-4)
