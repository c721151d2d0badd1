import re
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from lakegame import Run, compare
from lakegame.training.settings import ALGORITHMS
from tests.helpers import Game

ALPHA, GAMMA, EPSILON = 0.3, 0.9, 0.25


def recorded(algorithm, world, options):
    run = Run(world, algorithm=algorithm, alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, **options)
    start, steps = run.q.tolist(), []
    for _ in range(3000):
        run.advance()
        steps.append(run.last_step)
    return run, start, steps


WORLDS = pytest.mark.parametrize(
    ("world", "options"),
    [("cliff", {"slippery": True, "max_steps": 30}), ("lake", {"initial_q": 0.5}), ("taxi", {})],
)


@WORLDS
def test_sarsa_learns_from_the_action_that_it_then_takes(world, options):
    run, q, steps = recorded("sarsa", world, options)
    for step, following in pairwise([*steps, None]):
        s, a, _, _, s2, r, over = step.move[:7]
        a2 = step.next_action if step.ended or not following else following.move.action
        q[s][a] += ALPHA * (r + (0 if over else GAMMA * q[s2][a2]) - q[s][a])
    assert run.q.tolist() == q


@WORLDS
def test_expected_sarsa_learns_from_the_mean_under_its_own_policy(world, options):
    run, q, steps = recorded("expected-sarsa", world, options)
    for step in steps:
        s, a, _, _, s2, r, over = step.move[:7]
        best = [value == max(q[s2]) for value in q[s2]]
        chances = [EPSILON / len(best) + (1 - EPSILON) * each / sum(best) for each in best]
        q[s][a] += ALPHA * (r + (0 if over else GAMMA * np.dot(chances, q[s2])) - q[s][a])
    assert run.q == approx(np.array(q), rel=1e-12, abs=1e-14)


@WORLDS
def test_double_q_lets_one_table_pick_and_the_other_judge(world, options):
    run, q, steps = recorded("double-q", world, options)
    tables = np.array([q, q])
    for step in steps:
        s, a, _, _, s2, r, over = step.move[:7]
        this, other = tables[step.table], tables[1 - step.table]
        assert step.explored or tables[:, s, a].sum() == tables[:, s].sum(axis=0).max()
        this[s, a] += ALPHA * (
            r + (0 if over else GAMMA * other[s2, this[s2].argmax()]) - this[s, a]
        )
    assert np.array_equal(run.q, tables.mean(axis=0))
    assert np.mean([step.table for step in steps]) == approx(0.5, abs=0.04)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    "world",
    ["lake", "lake8", "taxi", "cliff", "CliffWalkingSlippery-v1", "lake-tutorial", "taxi-tutorial"],
)
def test_each_learner_learns_with_its_own_defaults(world, algorithm):
    assert compare(world, algorithm=algorithm, seeds=4).results[algorithm].near_optimal_share == 1


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_learners_step_is_explained_with_a_sum_that_adds_up(algorithm):
    game = Game("taxi", "train", {"algorithm": algorithm, "alpha": 0.5, "epsilon": 0.3})
    game.run.advance(episodes=300)
    for _ in range(40):
        screen = game.press("n").screen()
        working, result = re.search(r"\n +=(.*)= +(\S+)", screen).groups()
        assert eval(working.replace("×", "*").replace("−", "-")) == approx(float(result), abs=0.002)
        assert sum(map(int, re.findall(r"(\d+)%\n", screen))) == approx(100, abs=2)
