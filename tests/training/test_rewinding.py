import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lakegame
from lakegame import Run
from lakegame.learners import LEARNERS
from lakegame.training import history

MOVES = st.one_of(
    st.tuples(st.just("advance"), st.integers(0, 30) | st.integers(0, 150_000)),
    st.tuples(st.just("steer"), st.integers(0, 3)),
    st.tuples(st.sampled_from(["alpha", "gamma", "epsilon"]), st.floats(0, 1)),
    st.tuples(st.just("own"), st.integers(0, 1)),
    st.tuples(st.just("seek"), st.floats(0, 1.2)),
    st.tuples(st.just("back"), st.integers(0, 3)),
    st.tuples(st.just("reopen"), st.none()),
)


def straight_replay(world, algorithm, script, steps):
    """Never goes back: does what the script says at each step, in order."""
    run = Run(world, algorithm=algorithm, episodes=300, seed=5)
    for step, what, value in script:
        if step < steps or (step == steps and what != "steer"):
            run.advance(steps=step - run.steps)
            run.steer(value) if what == "steer" else run.change(what, value)
    run.advance(steps=steps - run.steps)
    return run


@pytest.mark.parametrize(
    ("world", "algorithm"), [("taxi", "q-learning"), *(("lake", each) for each in LEARNERS)]
)
@given(st.lists(MOVES, max_size=14))
def test_any_history_equals_a_straight_replay(tmp_path_factory, world, algorithm, moves):
    run, script = Run(world, algorithm=algorithm, episodes=300, seed=5), []
    path = tmp_path_factory.mktemp("runs") / "run.lakegame"
    for what, value in moves:
        if what == "advance":
            run.advance(steps=value)
        elif what == "seek":
            run.seek(int(value * run.furthest.steps))
        elif what == "back":
            run.seek(max(0, run.steps - value))
        elif what == "reopen":
            lakegame.save(run, path)
            run = lakegame.load(path)
        elif what != "own" or run.settings.own:
            what = run.settings.own[0][0] if what == "own" else what
            script = [
                done for done in script if (done[0], done[1] == "steer") <= (run.steps, False)
            ]
            script.append((run.steps, what, value))
            run.steer(value) if what == "steer" else run.change(what, value)
    straight = straight_replay(world, algorithm, script, run.steps)
    assert run.q.tobytes() == straight.q.tobytes()
    assert (run.last_step, run.trail, run.rates) == (
        straight.last_step,
        straight.trail,
        straight.rates,
    )
    ours = {point["episodes"]: point for point in run.curve.points}
    assert all(ours.get(point["episodes"], point) == point for point in straight.curve.points)


def test_seeking_an_episode_stands_on_its_last_step():
    run, fresh = lakegame.train("taxi"), Run("taxi")
    fresh.advance(episodes=4321)
    run.seek_episode(4321)
    assert (run.steps, run.last_step.ended) == (fresh.steps, True)


def test_a_branch_leaves_the_old_curve_as_a_ghost():
    run = lakegame.train("lake")
    old = run.curve.copy()
    run.seek(1000)
    run.change("alpha", 0.9)
    run.finish()
    assert np.array_equal(run.earlier_curve.policies, old.policies)
    assert not np.array_equal(run.curve.policies, old.policies)


def test_checkpoints_stay_within_their_budget(monkeypatch):
    monkeypatch.setattr(history, "MOST_CHECKPOINT_BYTES", 1_000_000)
    run = Run("taxi")
    run.advance(steps=5_000_000)
    assert 500_000 < sum(memory.size for memory in run._history.checkpoints.kept) <= 1_000_000


@pytest.mark.parametrize(
    ("until", "happens"),
    [
        ("reward", lambda step, _: step.move.reward > 0),
        ("value", lambda step, _: step.update.new != step.update.old),
        (14, lambda step, _: step.move.next_state == 14),
        ("policy", lambda step, row: step.best_actions != tuple(np.flatnonzero(row == row.max()))),
    ],
)
def test_until_stops_at_the_first_such_step(until, happens):
    run, slow = Run("lake"), Run("lake")
    for _ in range(5):
        assert run.advance(steps=10**6, until=until)
        slow.advance()
        while not happens(slow.last_step, slow.q[slow.last_step.move.state]):
            slow.advance()
        assert run.steps == slow.steps


def test_steering_a_fork_leaves_its_parent_as_it_was():
    parent, twin = Run("lake"), Run("lake")
    fork = parent.fork()
    fork.change("epsilon", 0)
    fork.advance(10)
    fork.steer(2)
    assert parent.interventions == ()
    parent.advance(500)
    twin.advance(500)
    assert np.array_equal(parent.q, twin.q)
