import re
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from lakegame import InputError, Run, compare, train
from lakegame.learners import LEARNERS
from lakegame.training.loop import make_loop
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
        a2 = step.update.source_action if step.ended or not following else following.move.action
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
        this, other = tables[step.update.kind], tables[1 - step.update.kind]
        assert step.explored or tables[:, s, a].sum() == tables[:, s].sum(axis=0).max()
        this[s, a] += ALPHA * (
            r + (0 if over else GAMMA * other[s2, this[s2].argmax()]) - this[s, a]
        )
    assert np.array_equal(run.q, tables.mean(axis=0))
    assert np.mean([step.update.kind for step in steps]) == approx(0.5, abs=0.04)


@WORLDS
def test_monte_carlo_moves_each_value_towards_the_return_that_followed_it(world, options):
    run, q, steps = recorded("monte-carlo", world, options)
    episode = []
    for step in steps:
        episode.append(step.move)
        assert len(step.updates) == (len(episode) if step.ended else 0)
        if step.ended:
            total = max(q[step.move.next_state]) if step.truncated else 0
            for move in reversed(episode):
                total = move.reward + GAMMA * total
                q[move.state][move.action] += ALPHA * (total - q[move.state][move.action])
            episode = []
    assert run.q.tolist() == q


@WORLDS
def test_sarsa_lambda_is_the_books_with_a_trace_for_every_pair(world, options):
    run, q, steps = recorded("sarsa-lambda", world, options | {"trace_decay": 0.8})
    q, traces = np.array(q), np.zeros_like(q)
    for step in steps:
        s, a, _, _, s2, r, over = step.move[:7]
        error = r + (0 if over else GAMMA * q[s2, step.update.source_action]) - q[s, a]
        traces[s, a] = 1
        q += ALPHA * error * traces
        traces *= 0 if step.ended else GAMMA * 0.8
    assert run.q == approx(q, abs=1e-5 * abs(q).max())


@WORLDS
@pytest.mark.parametrize(
    ("algorithm", "nothing_more", "simpler"),
    [
        ("sarsa-lambda", {"trace_decay": 0}, "sarsa"),
        ("dyna-q", {"planning_steps": 0}, "q-learning"),
    ],
)
def test_with_its_own_setting_at_zero_it_is_the_simpler_learner(
    world, options, algorithm, nothing_more, simpler
):
    one, other = (
        recorded(algorithm, world, options | nothing_more),
        recorded(simpler, world, options),
    )
    assert np.array_equal(one[0].q, other[0].q)


@WORLDS
def test_dyna_q_imagines_only_what_it_has_seen(world, options):
    run, q, steps = recorded("dyna-q", world, options | {"planning_steps": 3})
    seen = set()
    for step in steps:
        move = step.move
        seen.add((move.state, move.action, move.reward, move.next_state, move.terminated))
        assert [update.kind for update in step.updates] == [0, 1, 1, 1]
        for each in step.updates:
            s, a, r, s2, over = each.state, each.action, each.reward, each.source, each.terminated
            assert (s, a, r, s2, over) in seen
            q[s][a] += ALPHA * (r + (0 if over else GAMMA * max(q[s2])) - q[s][a])
    assert run.q.tolist() == q


def test_dyna_q_imagines_each_outcome_as_often_as_it_came():
    run = Run("lake", success_rate=0.8, start=14, max_steps=1, algorithm="dyna-q")
    won = []
    for _ in range(1000):
        run.steer(2)
        won += [update.reward for update in run.last_step.updates[1:]]
    assert np.mean(won[5000:]) == approx(run.wins / 1000, abs=0.03)
    assert run.wins == approx(800, abs=40)


@pytest.mark.parametrize("algorithm", LEARNERS)
@pytest.mark.parametrize("exploring", [{"epsilon": (0.8, 0.1)}, {"softmax": (2, 0.1)}])
def test_each_learner_gives_the_same_run_compiled_and_not(algorithm, exploring, monkeypatch):
    def trained():
        options = {"alpha": "visits:5", "episodes": 12, "slippery": True, "max_steps": 40}
        return train("cliff", algorithm=algorithm, **options, **exploring)

    def plain_loop(settings, actions):
        learner, by_softmax = settings.learner, bool(settings.softmax)
        return make_loop(learner.learn, learner.chooses_ahead, tuple(range(actions)), by_softmax)

    compiled = trained()
    monkeypatch.setattr("lakegame.training.run._loop_for", plain_loop)
    plain = trained()
    assert plain.q.any()
    assert (plain.q.tolist(), plain.last_step) == (compiled.q.tolist(), compiled.last_step)


@pytest.mark.parametrize("algorithm", LEARNERS)
def test_alpha_by_visits_goes_by_the_earlier_tries_of_that_pair(algorithm):
    run = Run("lake", slippery=False, start=14, algorithm=algorithm, alpha="visits:3")
    for tries in range(4):
        run.steer(2)
        assert run.last_step.update.alpha == 3 / (3 + tries)


@pytest.mark.parametrize("algorithm", ["q-learning", "sarsa"])
def test_softmax_chooses_in_proportion_to_exp_of_value_over_temperature(algorithm):
    row = np.array([0.0, 1.0, 2.0, -1.0])
    run = Run("lake", np.tile(row, (16, 1)), algorithm=algorithm, alpha=0, softmax=2)
    wanted, counts = np.exp(row / 2) / np.exp(row / 2).sum(), np.zeros(4)
    for _ in range(4000):
        run.advance()
        counts[run.last_step.move.action] += 1
    assert run.last_step.chances == approx(wanted)
    assert counts / 4000 == approx(wanted, abs=0.025)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"algorithm": "qlearning"}, "must be one of q-learning"),
        ({"trace_decay": 0.5}, "is for sarsa-lambda, not for q-learning"),
        ({"algorithm": "dyna-q", "planning_steps": 2.5}, "whole number from 0 to 200"),
        ({"epsilon": 0.1, "softmax": 1}, "only one of them"),
        ({"softmax": 0}, "softmax must be a number from 1e-06"),
        ({"alpha": "visits"}, "visits:N"),
    ],
)
def test_settings_that_make_no_sense_are_refused(options, says):
    with pytest.raises(InputError, match=says):
        Run(**options)


@pytest.mark.parametrize("algorithm", [name for name in LEARNERS if name != "monte-carlo"])
@pytest.mark.parametrize(
    ("world", "options"),
    [
        *((name, {}) for name in ("lake", "lake8", "taxi", "cliff", "lake-tutorial")),
        ("cliff", {"slippery": True}),
        ("lake8", {"rewards": (1, -1, 0)}),
        ("lake8", {"rewards": (1, -1, 0), "slippery": False}),
    ],
)
def test_each_learner_learns_with_its_own_defaults(world, options, algorithm):
    result = compare(world, algorithm=algorithm, seeds=2, **options).results[algorithm]
    assert result.near_optimal_share == 1


def test_a_comparison_gives_each_learner_only_its_own_settings():
    learners = ["q-learning", "sarsa-lambda"]
    result = compare("lake", 1, algorithm=learners, trace_decay=[0, 0.5], episodes=5)
    assert list(result.results) == ["q-learning", "sarsa-lambda, λ 0", "sarsa-lambda, λ 0.5"]
    both = compare("lake", 1, epsilon=0.1, softmax=[0.5], episodes=5)
    assert list(both.results) == ["ε 0.1", "softmax 0.5"]


@pytest.mark.parametrize("algorithm", [name for name in LEARNERS if name != "monte-carlo"])
def test_each_learners_chances_add_up(algorithm):
    game = Game("taxi", "train", {"algorithm": algorithm, "alpha": 0.5, "epsilon": 0.3})
    game.run.advance(episodes=300)
    for _ in range(10):
        chances = re.findall(r"[←↑→↓PD](\d+)%", game.press("n i").screen(120, 36))
        game.press("escape")
        assert len(chances) == 6
        assert sum(map(int, chances)) == approx(100, abs=2)
