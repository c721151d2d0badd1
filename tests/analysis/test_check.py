import pickle
import random
from collections import defaultdict

import gymnasium
import numpy as np
import pytest

import lakegame

ALPHA, GAMMA = 0.3, 0.9


def textbook(q, s, a, r, s2, terminated, truncated):
    q[s][a] += ALPHA * (r + (0 if terminated else GAMMA * max(q[s2])) - q[s][a])


def loop(env, q, update=textbook, steps=20_000, advance=True, explore=None, epsilon=0.3):
    """Returns the number of the first update that left the table unlike the textbook's."""
    dice = random.Random(0)
    explore = explore or (lambda: dice.randrange(env.action_space.n))
    state = really = env.reset(seed=0)[0]
    for step in range(1, steps + 1):
        action = explore() if dice.random() < epsilon else int(np.argmax(q[state]))
        next_state, reward, terminated, truncated, _ = env.step(action)
        if loop.first_wrong is None and (update is not textbook or not advance or loop.compare):
            right = np.array(q, float)
            textbook(right, really, action, reward, next_state, terminated, truncated)
        update(q, state, action, reward, next_state, terminated, truncated)
        if loop.first_wrong is None and (update is not textbook or not advance or loop.compare):
            loop.first_wrong = None if np.allclose(q, right, 1e-9, 1e-12) else step
        state, really = next_state if advance else state, next_state
        if terminated or truncated:
            state = really = env.reset()[0]


def aiming(target):
    def update(q, s, a, r, s2, terminated, truncated):
        q[s, a] += ALPHA * (target(q, s, r, s2, terminated, truncated) - q[s, a])

    return update


def wrong_cell(q, s, a, r, s2, terminated, truncated):
    q[s2, a] += ALPHA * (r + GAMMA * q[s2].max() - q[s2, a])


def no_old_value(q, s, a, r, s2, terminated, truncated):
    q[s, a] += ALPHA * (r + (not terminated) * GAMMA * q[s2].max())


def misplaced_bracket(q, s, a, r, s2, terminated, truncated):
    q[s, a] += ALPHA * (r + GAMMA * (q[s2].max() - q[s, a]))


def breaks_first(q, s, a, r, s2, terminated, truncated):
    if not terminated:
        textbook(q, s, a, r, s2, terminated, truncated)


SLIPS = {
    "wrong cell": ("Taxi-v4", 0.0, wrong_cell),
    "wrong row": (
        "Taxi-v4",
        0.0,
        aiming(lambda q, s, r, s2, end, _: r + (not end) * GAMMA * q[s].max()),
    ),
    "starts at 0": (
        "Taxi-v4",
        0.0,
        aiming(lambda q, s, r, s2, end, _: r + (not end) * GAMMA * max(0, *q[s2])),
    ),
    "missing: the reward": (
        "Taxi-v4",
        0.0,
        aiming(lambda q, s, r, s2, end, _: (not end) * GAMMA * q[s2].max()),
    ),
    "missing: gamma": (
        "FrozenLake-v1",
        0.5,
        aiming(lambda q, s, r, s2, end, _: r + (not end) * q[s2].max()),
    ),
    "missing: `- q": ("Taxi-v4", 0.0, no_old_value),
    "kept after the end": (
        "FrozenLake-v1",
        0.5,
        aiming(lambda q, s, r, s2, *_: r + GAMMA * q[s2].max()),
    ),
    "SARSA": (
        "Taxi-v4",
        0.0,
        aiming(lambda q, s, r, s2, end, _: r + (not end) * GAMMA * q[s2, (s + s2) % 6]),
    ),
    "bracket": ("Taxi-v4", 0.0, misplaced_bracket),
    "last step": ("FrozenLake-v1", 0.0, breaks_first),
    "never advanced": ("Taxi-v4", 0.0, textbook),
    "integer table": ("Taxi-v4", 0, textbook),
}


@pytest.fixture(autouse=True)
def fresh_loop():
    loop.first_wrong, loop.compare = None, False


def checked(env_id, start=0.0, dtype=None, alpha=ALPHA):
    env = gymnasium.make(env_id)
    q = np.full((env.observation_space.n, env.action_space.n), start, dtype)
    return lakegame.check(env, q, alpha=alpha, gamma=GAMMA), q


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_caught_at_its_first_wrong_update_and_named(slip):
    env_id, start, update = SLIPS[slip]
    env, q = checked(env_id, start)
    loop.compare = True
    with pytest.raises(lakegame.WrongUpdate, match=slip) as caught:
        loop(env, q, update, advance=slip != "never advanced", epsilon=0.9)
    assert caught.value.step == loop.first_wrong
    assert f"found {caught.value.found:.8g}" in str(caught.value)


def blended(q, s, a, r, s2, terminated, truncated):
    q[s, a] = (1 - ALPHA) * q[s, a] + ALPHA * (r + GAMMA * np.max(q[s2]) * (1 - terminated))


def not_done(q, s, a, r, s2, terminated, truncated):
    q[s, a] += ALPHA * (r + GAMMA * q[s2].max() * (not (terminated or truncated)) - q[s, a])


def decaying(q, s, a, r, s2, terminated, truncated):
    decaying.alpha = max(getattr(decaying, "alpha", 1) * 0.9999, 0.001)
    q[s, a] += decaying.alpha * (r + GAMMA * q[s2].max() * (not terminated) - q[s, a])


@pytest.mark.parametrize(
    ("env_id", "dtype", "update", "alpha"),
    [
        ("Taxi-v4", float, textbook, ALPHA),
        ("Taxi-v4", float, not_done, ALPHA),
        ("Taxi-v4", np.float32, blended, ALPHA),
        ("FrozenLake8x8-v1", np.float32, blended, ALPHA),
        ("FrozenLake-v1", np.float32, decaying, None),
    ],
)
def test_a_right_loop_passes(env_id, dtype, update, alpha):
    env, q = checked(env_id, 0, dtype, alpha)
    loop.first_wrong = 0
    loop(env, q, update, steps=30_000, epsilon=0.6 if "8x8" in env_id else 0.3)
    assert env.report().startswith("30,000 steps")


@pytest.mark.parametrize(
    "make", [lambda: defaultdict(lambda: np.zeros(6)), lambda: [[0] * 6 for _ in range(500)]]
)
def test_other_kinds_of_table_are_watched_and_the_loop_sees_no_difference(make):
    watched, plain = make(), make()
    loop(lakegame.check(gymnasium.make("Taxi-v4"), watched, ALPHA, GAMMA), watched, steps=5000)
    loop(gymnasium.make("Taxi-v4"), plain, steps=5000)
    assert len(watched) == len(plain)
    assert all(np.array_equal(watched[state], plain[state]) for state in range(500))


def test_test_games_after_training_are_not_taken_for_missed_updates():
    env, q = checked("Taxi-v4")
    loop(env, q, steps=3000)
    loop.first_wrong = 0
    loop(env, q, lambda *_: None, steps=1000, epsilon=0)
    assert "no wrong update" in env.report()


def test_the_report_sees_an_action_left_out():
    env, q = checked("Taxi-v4")
    dice = random.Random(1)
    loop(env, q, explore=lambda: dice.randint(1, 5), epsilon=0.9)
    assert "Action 0 was never tried" in env.report()

    env, q = checked("Taxi-v4")
    loop(env, q, epsilon=0.1)
    assert "never tried" not in env.report()
    assert "about 1" in env.report()


def test_a_dict_of_pairs_is_watched_and_shared_rows_are_named():
    q = defaultdict(float)
    env = lakegame.check(gymnasium.make("Taxi-v4"), q, ALPHA, GAMMA)
    state = env.reset(seed=0)[0]
    env.step(0)
    q[state, 0] = -ALPHA
    assert "1 of them changed a value" in env.report()
    with pytest.raises(lakegame.InputError, match="one list"):
        lakegame.check(gymnasium.make("Taxi-v4"), [[0.0] * 6] * 500, ALPHA, GAMMA)


@pytest.mark.parametrize("by_pair", [True, False])
def test_an_empty_dict_and_a_start_set_by_hand_are_not_accused(by_pair):
    q = {}
    env = lakegame.check(gymnasium.make("Taxi-v4"), q, ALPHA, GAMMA)
    env.reset(seed=0)
    env.unwrapped.s = 328
    env.step(1)
    q.update({(328, 1): -ALPHA} if by_pair else {328: {1: -ALPHA}})
    assert "1 of them changed a value" in env.report()


def test_a_loop_that_learns_later_is_told_so_and_the_exception_pickles():
    env, q = checked("FrozenLake-v1")
    env.reset(seed=0)
    env.step(0)
    q[9, 1] = q[10, 1] = 0.1
    with pytest.raises(lakegame.WrongUpdate, match=r"is right, but.*\n.*Monte Carlo") as caught:
        env.report()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.step) == (str(caught.value), 1)
