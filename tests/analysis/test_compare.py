import csv
import time
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import lakegame
from lakegame import compare
from lakegame.analysis.compare.comparison import Comparison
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


def test_any_run_of_the_screen_opens_in_train():
    game = Game("cliff").choose("Compare")
    while game.mode.busy:
        game.wait(0.05)
        time.sleep(0.005)
    assert "20 seeds" in game.screen()
    policy = game.mode.comparison.variants[1].trials[2].policy
    comparison = game.press("down right right").screen()
    game.press("enter")
    assert (game.run.settings.algorithm, game.run.settings.seed) == ("sarsa", 2)
    assert np.array_equal(game.run.q.argmax(axis=1), policy)
    assert game.press("escape").screen() == comparison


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
