"""Each rule called as plain Python, on sums that can be checked by hand."""

import numpy as np
import pytest
from pytest import approx

from lakegame.learners import LEARNERS
from lakegame.learners.dice import Dice, coin_toss
from lakegame.learners.exploring import Rates, epsilon_greedy, mean_q
from lakegame.learners.learner import Sizes
from lakegame.learners.table import Table, Transition, td_target

VALUES = [[1.0, 0.0], [2.0, 4.0], [0.0, 0.0]]
STEP = Transition(state=0, action=0, reward=1.0, next_state=1, next_action=0)


def after(name, *steps, own=()):
    learner, table = LEARNERS[name], Table.of(VALUES)
    memory = learner.memory(table.q, Sizes(outcomes=1, episode_steps=10))
    for step in steps:
        learner.learn(table, step, Rates(alpha=0.5, gamma=0.9, epsilon=0.2, own=own), memory)
    return table.q


def test_only_the_end_of_the_game_drops_the_future():
    assert td_target(STEP, 0.9, 0.5).value == 1.45
    assert td_target(STEP._replace(truncated=True), 0.9, 0.5).value == 1.45
    assert td_target(STEP._replace(terminated=True), 0.9, 0.5).value == 1


@pytest.mark.parametrize(
    ("name", "new"),
    [
        ("q-learning", 2.8),  # 1 + 0.5 × (1 + 0.9 × 4 − 1)
        ("sarsa", 1.9),  # 1 + 0.5 × (1 + 0.9 × 2 − 1)
        ("expected-sarsa", 2.71),  # The mean is 0.1 × 2 + 0.9 × 4 = 3.8.
        ("double-q", 1.9),  # One table goes to 2.8, and the other stays at 1.
    ],
)
def test_one_step(name, new):
    assert after(name, STEP)[0].tolist() == approx([new, 0])


def test_monte_carlo_waits_for_the_return():
    assert after("monte-carlo", STEP).tolist() == VALUES
    q = after("monte-carlo", STEP, Transition(1, 0, 10.0, 2, terminated=True))
    assert (q[1, 0], q[0, 0]) == approx((6, 5.5))  # The returns are 10, and 1 + 0.9 × 10.


def test_a_trace_passes_on_a_later_error():
    last = Transition(1, 0, 10.0, 2, terminated=True, next_action=0)
    q = after("sarsa-lambda", STEP, last, own=(0.5,))
    assert (q[1, 0], q[0, 0]) == approx((6, 3.7))  # 1.9 + 0.5 × (0.9 × 0.5) × 8


def test_dyna_q_goes_over_the_one_step_that_it_knows():
    assert after("dyna-q", STEP, own=(2,))[0, 0] == approx(4.15)  # 1, 2.8, 3.7, 4.15 towards 4.6


def test_epsilon_greedy_explores_as_often_as_epsilon_says():
    table, rates = Table.of(VALUES), Rates(alpha=0, gamma=0, epsilon=0.4)
    actions = [epsilon_greedy(table, 1, rates, Dice.of(0, step)) for step in range(2000)]
    assert np.mean(actions) == approx(0.8, abs=0.03)
    assert np.mean([coin_toss(Dice.of(0, step)) for step in range(2000)]) == approx(0.5, abs=0.03)


def test_the_mean_under_softmax():
    rates = Rates(alpha=0, gamma=0, temperature=2 / np.log(3))  # The chances are 1 and 3 in 4.
    assert mean_q(Table.of(VALUES), 1, rates) == approx(3.5)
