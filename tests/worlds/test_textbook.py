"""Rocks, exits and wind, against the textbooks' figures."""

import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from gymnasium.envs.toy_text import FrozenLakeEnv
from gymnasium.utils.env_checker import check_env
from pytest import approx

import lakegame
from lakegame.analysis.standards import is_near, standards_of
from lakegame.exact import planning

NAMES = ("four-by-three", "bridge", "windy", "maze")
VARIANTS = [*((name, {}) for name in NAMES), ("maze", {"wind": [0, 2, 1] * 3, "success_rate": 0.6})]


def test_four_by_three_has_russell_and_norvigs_values():
    solution = lakegame.solve("four-by-three")
    assert solution.gamma == 1
    assert solution.values[:3] == approx([0.8516, 0.9078, 0.9578], abs=5e-5)
    assert solution.values[8] == approx(0.745308, abs=1e-6)


def test_the_bridge_is_crossed_only_with_no_slips():
    slippery, firm = lakegame.solve("bridge"), lakegame.solve("bridge", slippery=False)
    assert (slippery.values[8], slippery.policy[8]) == (approx(-19.2), 0)
    assert (firm.values[8], firm.policy[8]) == (approx(6.561), 2)


@pytest.mark.parametrize(("name", "steps"), [("windy", 15), ("maze", 14)])
def test_shortest_ways(name, steps):
    assert lakegame.solve(name).score.mean_steps == steps


def test_figure_4_1():
    Path("corners.txt").write_text("-1 F F F\nF S F F\nF F F F\nF F F -1")
    world = lakegame.make_world("corners.txt", slippery=False, rewards=(0, 0, -1))
    sweep = start = planning.first_sweep(world, planning.random_policy(world))
    while not sweep.done:
        sweep = planning.policy_evaluation(world, 1, sweep)
    expected = [0, -14, -20, -22, -14, -18, -20, -20]
    assert sweep.values[:8] == approx(expected, abs=1e-3)
    assert planning.evaluated(world, 1, start).values[:8] == approx(expected)


@pytest.mark.parametrize(("planning_steps", "book"), [(0, 26), (5, 6), (50, 3)])
def test_the_dyna_maze_is_learned_as_soon_as_in_the_book(planning_steps, book):
    lengths = np.zeros((30, 40))
    for seed in range(30):
        settings = {"alpha": 0.1, "epsilon": 0.1, "planning_steps": planning_steps, "seed": seed}
        run = lakegame.Run("maze", algorithm="dyna-q", **settings)
        for episode in range(40):
            run.advance(episodes=1)
            lengths[seed, episode] = run.last_step.episode_steps
    first = 1 + int(np.argmax(lengths.mean(axis=0) < 25))
    assert first == approx(book, rel=0.15, abs=1)


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_it_is_a_real_environment_whose_play_agrees_with_its_table(name, options):
    world = lakegame.make_world(name, **options)
    env = world.make_env().unwrapped
    with warnings.catch_warnings(action="ignore"):  # That it has no entry in Gymnasium's registry.
        check_env(env)
    assert lakegame.make_world(world.make_env()).rules == world.rules
    env.reset(seed=0)
    tries = 300 if world.rules.slippery else 1
    for state in np.flatnonzero(world.playable).tolist():
        for action in range(4):
            expected, seen = Counter(), Counter()
            for chance, *outcome in env.P[state][action]:
                expected[tuple(outcome)] += chance
            for _ in range(tries):
                env.s = state
                seen[env.step(action)[:3]] += 1 / tries
            assert seen == approx(expected, abs=0.13)


def test_wind_and_rocks_by_hand():
    Path("lake.txt").write_text("F#F\nFFF\nSFG")
    table = lakegame.make_world("lake.txt", slippery=False, wind="2,2,0").make_env().unwrapped.P
    left, down, right, up = range(4)
    assert [table[6][action][0][1] for action in (left, down, right, up)] == [0, 3, 4, 0]
    assert table[7][right] == [(1, 2, 0, False)]  # Blown past the goal.
    assert table[2][left] == [(1, 2, 0, False)]


def test_a_plain_map_stays_gymnasiums_own():
    assert type(lakegame.make_world("lake8", wind=[0] * 8).make_env().unwrapped) is FrozenLakeEnv


@pytest.mark.parametrize("algorithm", ["q-learning", "sarsa"])
@pytest.mark.parametrize("name", NAMES)
def test_defaults_learn(name, algorithm):
    best = standards_of(lakegame.make_world(name)).optimal
    score = lakegame.score(lakegame.train(name, algorithm=algorithm).q, name)
    assert is_near(score.mean_return, best.mean_return)


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_run_keeps_its_world_and_is_graded(name, command):
    assert command(f"run {name} --out run.lakegame").code == 0
    assert lakegame.load("run.lakegame").world.same_as(lakegame.make_world(name))
    assert command("doctor run.lakegame --json").json["findings"][0]["kind"] == "healthy"
    assert command(f"solve {name} --out q.npy").code == 0
    assert command(f"score q.npy --world {name} --json").json["share_of_optimal"] == approx(1)
    measure = command(f"compare {name} --seeds 2 --json").json["measure"]
    assert measure == ("win_rate" if name == "maze" else "mean_return")


@pytest.mark.parametrize("wind", ["1,2", "0,0,0,-1", "0,0,0,0.5", "a", "0,0,0,10"])
def test_bad_wind_is_refused(wind):
    with pytest.raises(lakegame.InputError, match="wind"):
        lakegame.make_world("lake", wind=wind)


@pytest.mark.parametrize("name", ["windy", "maze", "bridge", "four-by-three"])
def test_a_textbook_world_has_its_own_title_and_is_known_by_its_table(name, command):
    command(f"solve {name} --out q.npy")
    report = command("score q.npy").out
    assert f"Assumed {name} from" in report
    assert "Frozen Lake" not in report
