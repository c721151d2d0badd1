"""Q* and Planning against value iteration on Gymnasium's `P`, as anyone would write it."""

import gymnasium
import numpy as np
import pytest
from pytest import approx

from lakegame import make_world, solve
from lakegame.exact import portions, scoring, sweeps
from lakegame.exact.planning import (
    POLICY_ITERATION,
    VALUE_ITERATION,
    backups,
    first_sweep,
    planning_gamma,
    random_policy,
)
from lakegame.exact.solving import ceiling
from tests.helpers import Game


def textbook_q(env, gamma):
    table = env.unwrapped.P
    values = [0.0] * len(table)
    while True:
        q = [
            [
                sum(p * (r + (0 if ended else gamma * values[to])) for p, to, r, ended in outcomes)
                for _, outcomes in sorted(table[state].items())
            ]
            for state in range(len(table))
        ]
        before, values = values, [max(row) for row in q]
        if np.allclose(before, values, rtol=0, atol=1e-10):
            return np.array(q)


@pytest.mark.parametrize(
    ("env_id", "gamma"),
    [
        ("Taxi-v4", 0.9),
        ("Taxi-v4", 1),
        ("FrozenLake-v1", 0.9),
        ("CliffWalking-v1", 0.9),
        ("CliffWalking-v1", 1),
        ("CliffWalkingSlippery-v1", 1),
    ],
)
def test_every_state_agrees_even_after_the_end(env_id, gamma):
    world, expected = make_world(env_id), textbook_q(gymnasium.make(env_id), gamma)
    assert solve(world, gamma).q == approx(expected, abs=1e-6)
    assert planning_gamma(world, gamma) == gamma
    for method in (VALUE_ITERATION, POLICY_ITERATION):
        sweep = first_sweep(world, random_policy(world))
        while not sweep.done and sweep.number < 5000:
            sweep = method.sweep(world, gamma, sweep)
        assert sweep.done
        assert backups(world, gamma, sweep.values) == approx(expected, abs=1e-2)


def test_taxi_with_no_discount_has_its_known_values():
    solution = solve("taxi", gamma=1)
    assert solution.q[0] == approx([17, 18, 17, 18, 19, 9])
    assert solution.values.sum() == approx(5365)


def test_planning_says_so_where_it_needs_a_discount():
    game = Game("lake", learning={"gamma": 1}).choose("Planning")
    assert "this plan uses γ 0.99" in game.screen()


def test_long_work_comes_in_portions_with_the_same_result(monkeypatch):
    def answers():
        solution = solve(world)
        curve = scoring.score_policies(world, solution.policy[None].astype(np.uint8))
        return [*solution.values, solution.score.win_rate, ceiling(world).win_rate, *curve[0]]

    def noting(kernel, place):
        def call(*arguments):
            sweeps_per_call.append(arguments[place])
            return kernel(*arguments)

        return call

    world, sweeps_per_call = make_world("lake8", max_steps=201), []
    whole = answers()
    monkeypatch.setattr(portions, "MOST_WORK", 1000)
    monkeypatch.setattr(scoring, "MOST_WORK", 1000)
    monkeypatch.setattr(sweeps, "count_visits", noting(sweeps.count_visits, 2))
    monkeypatch.setattr(sweeps, "iterate_values", noting(sweeps.iterate_values, 5))
    monkeypatch.setattr(sweeps, "total_for_each", None)  # It cannot stop half-way.
    assert answers() == approx(whole, rel=1e-10)
    assert max(sweeps_per_call) == 4
