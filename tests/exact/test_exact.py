import math

import gymnasium
import numpy as np
import pytest
from pytest import approx

from lakegame import InputError, make_world, score, solve, train
from lakegame.exact.scoring import score_random
from lakegame.exact.solving import ceiling
from tests.helpers import play_in_gymnasium


@pytest.mark.parametrize(
    ("name", "options", "random", "optimal", "most"),
    [
        ("lake", {}, 0.013940, 0.740165, 0.744190),
        ("lake8", {}, 0.001901, 0.862955, 0.913220),
        ("lake8", {"max_steps": 100}, 0.001742, 0.631738, 0.640719),
    ],
)
def test_lakes_have_their_known_win_rates(name, options, random, optimal, most):
    world = make_world(name, **options)
    found = score_random(world).win_rate, solve(world).score.win_rate, ceiling(world).win_rate
    assert found == approx((random, optimal, most), abs=1e-6)


@pytest.mark.parametrize(("rainy", "best"), [(False, 7.93), (True, 3.954575)])
def test_taxi_has_its_known_return(rainy, best):
    world = make_world("taxi", rainy=rainy)
    assert (solve(world).score.mean_return, ceiling(world).mean_return) == approx(
        (best, best), abs=1e-6
    )


def test_other_known_values():
    assert solve("lake").q[0, 0] == approx(0.542026, abs=1e-6)
    assert solve("cliff").score.mean_return == ceiling(make_world("cliff")).mean_return == -13
    assert solve("taxi").score.mean_steps == approx(13.07)
    assert solve("lake8", gamma=0.95).score.win_rate == approx(0.738576, abs=1e-6)
    assert ceiling(make_world("lake", max_steps=0)).win_rate == approx(14 / 17, abs=1e-9)
    assert solve("lake", 0.9, slippery=False, rewards=(1, 0, 1)).q[0].max() == approx(10)


@pytest.mark.parametrize(
    ("start", "steps", "penalties", "within"),
    [(None, 2479.127, 802.630, 1e-3), (411, 2536.8, 817.9, 0.05)],
)
def test_random_play_with_no_limit(start, steps, penalties, within):
    found = score_random(make_world("taxi-tutorial", start=start))
    assert (found.mean_steps, found.mean_penalties) == approx((steps, penalties), abs=within)


def test_with_no_discount_the_optimal_player_still_goes_to_the_goal():
    solution = solve("lake", gamma=1, slippery=False)
    assert solution.q[0] == approx([1, 1, 1, 1])
    assert (solution.score.win_rate, solution.score.mean_steps) == (1, 6)
    assert score(solution.q, "lake", slippery=False).win_rate == 0


def test_with_no_discount_values_are_those_that_a_policy_attains():
    solution = solve("lake", gamma=1, rewards=(1, -1, 0), max_steps=0)
    assert solution.q[0].max() == approx(14 / 17 - 3 / 17)


def test_paid_wandering_has_no_optimum_without_a_discount():
    with pytest.raises(InputError, match="no finite optimum"):
        solve("lake", gamma=1, rewards=(1, 0, 1))


def test_a_discount_close_to_one_solves_the_bellman_equation():
    world = make_world("random:12:3", rewards=(1, -1, 0.01))
    q, model = solve(world, gamma=0.99999).q, world.model
    ahead = np.where(model.terminated, 0, q.max(axis=1)[model.next_state])
    assert q == approx((model.chance * (model.reward + 0.99999 * ahead)).sum(axis=2), rel=1e-9)


def test_a_loop_has_no_finite_return_without_a_limit():
    zeros = np.zeros((500, 6))
    assert score(zeros, "taxi").mean_return == -200
    looping = score(zeros, "taxi-tutorial")
    assert (looping.win_rate, looping.mean_penalties) == (0, 0)
    assert (looping.mean_return, looping.mean_steps) == (-math.inf, math.inf)


@pytest.mark.parametrize(
    ("env_id", "kwargs", "episodes"),
    [("FrozenLake-v1", {}, 400), ("Taxi-v4", {"is_rainy": True}, 1500)],
)
def test_a_table_scores_in_gymnasium_what_we_say(env_id, kwargs, episodes):
    env = gymnasium.make(env_id, **kwargs)
    q = train(env, episodes=episodes).q
    said, results = score(q, env), play_in_gymnasium(env, q, 1500)
    errors = results.std(axis=0) / math.sqrt(len(results))
    assert (abs(results.mean(axis=0) - (said.mean_return, said.mean_steps)) < 4 * errors).all()
