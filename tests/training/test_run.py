from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lakegame import InputError, Run, make_world, score, solve, train
from lakegame.training import run as run_module
from lakegame.training.state import MOST_POINTS


def steps_of(run, count):
    for _ in range(count):
        run.advance()
        yield run.last_step


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lake", {"max_steps": 9, "initial_q": 0.3}),
        ("taxi", {"rainy": True}),
        ("lake-tutorial", {}),
    ],
)
def test_the_table_is_that_of_plain_python_fed_the_same_transitions(name, options):
    run = Run(name, alpha=0.3, gamma=0.9, epsilon=0.4, **options)
    env = run.world.make_env().unwrapped
    q = run.q.tolist()
    for step in steps_of(run, 4000):
        s, a, _, chance, s2, r, over = step.move[:7]
        assert (chance, s2, r, over) in env.P[s][a]
        assert step.explored or q[s][a] == max(q[s])
        q[s][a] += 0.3 * (r + (0 if over else 0.9 * max(q[s2])) - q[s][a])
        assert step.update.new == q[s][a]
    assert run.q.tolist() == q


@given(st.lists(st.integers(0, 90_000), max_size=6), st.sampled_from(["lake8", "taxi"]))
def test_chunking_changes_nothing(chunks, name):
    pieces, whole = Run(name, episodes=700, seed=3), Run(name, episodes=700, seed=3)
    for index, chunk in enumerate(chunks):
        pieces.advance(**({"episodes": chunk // 100} if index % 2 else {"steps": chunk}))
    whole.advance(steps=pieces.steps)
    assert np.array_equal(pieces.q, whole.q)
    assert pieces.last_step == whole.last_step
    assert pieces.trail == whole.trail


def test_seeds_differ():
    assert not np.array_equal(train(episodes=500, seed=1).q, train(episodes=500, seed=2).q)


def test_the_dice_are_fair():
    run = Run("lake", success_rate=0.6, epsilon=0.25, alpha=0)
    steps = list(steps_of(run, 12_000))
    assert np.mean([step.explored for step in steps]) == approx(0.25, abs=0.015)
    assert np.mean([step.move.slipped for step in steps]) == approx(0.4, abs=0.015)
    for explored in (True, False):
        actions = Counter(step.move.action for step in steps if step.explored == explored)
        assert [actions[a] / actions.total() for a in range(4)] == approx([0.25] * 4, abs=0.03)


def test_episodes_start_from_every_start():
    run, starts = Run("taxi", max_steps=1), set()
    for step in steps_of(run, 4000):
        starts.add(step.move.state)
    assert starts == set(np.flatnonzero(run.world.model.starts))


def test_first_ties_never_leave_the_start():
    run = train("lake", slippery=False, ties="first", epsilon=0, episodes=5)
    assert (run.steps, run.tries[0, 0]) == (500, 500)


def test_schedules_follow_their_description():
    run = Run("lake", episodes=100, alpha=(0.4, 0.1), epsilon=(1, 0.2), decay_over=0.5)
    seen = {}
    for episode in (0, 25, 50, 100, 130):
        run.advance(episodes=episode - run.episodes)
        run.advance()
        seen[episode] = (run.last_step.alpha, run.last_step.epsilon)
    assert seen[0] == (0.4, 1)
    assert seen[25] == approx((0.4 * 0.25**0.25, 0.6))
    assert seen[50] == approx((0.2, 0.2))
    assert seen[100] == seen[130] == (0.1, 0.2)


def test_steering_teaches_and_a_changed_setting_holds():
    run = Run("lake", slippery=False, start=14)
    run.change("alpha", 0.25)
    run.steer(2)
    assert run.q[14].tolist() == [0, 0, 0.25, 0]
    run.advance(episodes=3000)
    assert run.last_step.alpha == 0.25


def test_curve_points_stay_bounded_and_true():
    run = Run("lake", episodes=100)
    run.advance(episodes=20_000)
    points, policies = run.curve
    assert MOST_POINTS // 2 <= len(points) <= MOST_POINTS
    again = Run("lake", episodes=100)
    again.advance(episodes=int(points[7]["episodes"]))
    assert (again.steps, again.wins) == (points[7]["steps"], points[7]["wins"])
    assert np.array_equal(again.q.argmax(axis=1), policies[7])


def test_an_episode_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr(run_module, "LONGEST_EPISODE", 1000)
    with pytest.raises(InputError, match="step limit"):
        train("lake", slippery=False, max_steps=0, epsilon=0, ties="first")


def test_the_table_handed_out_is_a_copy():
    run = Run()
    run.q[:] = 5
    assert not run.q.any()


@pytest.mark.parametrize(
    ("name", "options", "seeds"),
    [
        *((name, {}, 20) for name in ("lake", "lake8", "taxi", "lake-tutorial", "taxi-tutorial")),
        ("taxi", {"rainy": True}, 20),
        ("lake8", {"slippery": False}, 20),
        ("random:6:101", {}, 20),
        ("random:16:102", {"slippery": False}, 20),
        ("random:16:103", {}, 3),
    ],
)
def test_defaults_learn(name, options, seeds):
    world = make_world(name, **options)
    best = solve(world).score.headline(world)
    found = [score(train(world, seed=seed).q, world).headline(world) for seed in range(seeds)]
    assert np.mean(np.array(found) >= 0.95 * best) >= 0.95


def test_until_alone_goes_on_until_it_happens_or_training_ends():
    run = Run("lake")
    assert run.advance(until="reward")
    assert run.wins == 1 and run.last_step.move.reward == 1

    hopeless = Run("lake", slippery=False, epsilon=0, ties="first", episodes=20)
    assert not hopeless.advance(until="reward")
    assert hopeless.episodes == 20
