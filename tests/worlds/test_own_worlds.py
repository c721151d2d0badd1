"""Any environment with a transition table."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import TimeLimit

import lakegame
from lakegame.learners import LEARNERS
from lakegame.training.loop import make_loop
from lakegame.worlds.episode import Episode
from tests.worlds.own_worlds import FromTable, grid_env, machine_env, random_env


def value_iteration(env, gamma):
    q = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(250):
        best = q.max(axis=1)
        for state, action in np.ndindex(q.shape):
            outcomes = env.P[state][action]
            q[state, action] = sum(
                p * (r + gamma * best[to] * (not end)) for p, to, r, end in outcomes
            )
    return q


@pytest.mark.parametrize("actions", range(1, 17))
def test_solve_and_score_agree_with_an_independent_solver_and_with_play(actions):
    env = random_env(actions, actions, states=6)
    world = lakegame.make_world(env)
    q = lakegame.solve(world, 0.97).q
    np.testing.assert_allclose(q, value_iteration(env, 0.97), atol=1e-9)

    returns, _ = [], env.reset(seed=0)
    for _ in range(1500):
        state, earned, over = env.reset()[0], 0, False
        while not over:
            state, reward, over, _, _ = env.step(q[state].argmax())
            earned += reward
        returns.append(earned)
    score = lakegame.score(q, world)
    assert np.mean(returns) == pytest.approx(
        score.mean_return, abs=4 * score.std_return / 1500**0.5
    )


@pytest.fixture
def uncompiled(monkeypatch):
    """Each number of actions is a loop of its own to compile, and the plain one is the same."""

    def loop_for(settings, actions):
        learner = settings.learner
        return make_loop(learner.learn, learner.chooses_ahead, tuple(range(actions)), False)

    monkeypatch.setattr("lakegame.training.run._loop_for", loop_for)


@pytest.mark.parametrize("actions", range(1, 17))
def test_rewinding_and_saving_are_exact(actions, uncompiled):
    algorithm = list(LEARNERS)[actions % len(LEARNERS)]
    run = lakegame.Run(random_env(actions, actions), algorithm=algorithm, epsilon=0.3)
    run.advance(60)
    q, step = run.q, run.last_step
    run.advance(60)
    lakegame.save(run, "mine.lakegame")
    for each in (run, lakegame.load("mine.lakegame")):
        each.seek(60)
        assert np.array_equal(each.q, q)
        assert each.last_step == step
        assert each.world.same_as(run.world)


def test_ties_among_sixteen_actions_are_broken_evenly_and_the_defaults_learn():
    world = lakegame.make_world(random_env(0, 16))
    run = lakegame.Run(world, alpha=0, epsilon=0)
    run.advance(32_000)
    assert run.tries.sum(axis=0) == pytest.approx(2000, rel=0.1)
    best = lakegame.solve(world).score.mean_return
    assert lakegame.score(lakegame.train(world).q, world).mean_return > 0.95 * best


@pytest.mark.parametrize(
    "env", [grid_env(4, 6, 0.2, -0.1, 10, (8, 9, 15)), TimeLimit(grid_env(9, 9, 0, 0, 1), 50)]
)
def test_the_defaults_learn_a_grid_and_its_actions_are_arrows(env):
    run = lakegame.train(env)
    assert [action.symbol for action in run.world.kind.actions] == list("↑→↓←")
    best = lakegame.solve(env).score.mean_return
    assert lakegame.score(run.q, env).mean_return > 0.95 * best


def test_a_task_with_no_end_gets_a_step_limit():
    world = lakegame.make_world(machine_env())
    assert world.max_steps == 100
    assert lakegame.score([[1, 0]] * 3, world).mean_return == 100


def test_a_loop_that_pays_gets_a_step_limit_though_optimal_play_ends():
    table = [[[(1, 0, 0.05, False)], [(1, 1, 20, True)]], [[], []]]
    assert lakegame.make_world(FromTable(table)).max_steps == 100


@pytest.mark.parametrize(
    ("step", "end", "wins"),
    [(1, -10, 0), (0, -1, 0), (1, 0, 0), (-1, -1, 1), (-1, 0, 1), (1, 1, 1)],
)
def test_the_only_end_is_a_win_unless_it_is_a_breakdown(step, end, wins):
    table = [[[(1, 1, step, False)]], [[(1, 2, end, True)]], [[]]]
    assert lakegame.solve(FromTable(table)).score.win_rate == wins


def test_an_environments_own_step_limit_is_found():
    class Hurried(FromTable):
        def reset(self, **options):
            self.left = 7
            return super().reset(**options)

        def step(self, action):
            self.left -= 1
            return *super().step(action)[:3], not self.left, {}

    assert lakegame.make_world(Hurried(machine_env().P)).max_steps == 7


def test_starts_that_it_does_not_state_are_sampled_and_said_to_be():
    even = lakegame.make_world(FromTable(machine_env().P, starts=(0, 1)))
    assert even.model.starts.tolist() == [0.5, 0.5, 0]
    uneven = lakegame.make_world(FromTable(machine_env().P, starts=(0, 1, 1, 1)))
    assert uneven.model.starts == pytest.approx([0.25, 0.75, 0], abs=0.03)
    assert "starts as sampled" in uneven.variation


class Stepping(FromTable):
    """It steps by one table, and shows another."""

    def __init__(self, shown):
        super().__init__(machine_env().P | shown)
        self._real = machine_env()

    def step(self, action):
        self._real.at, self._real.np_random = self.at, self.np_random
        self.at, *rest = self._real.step(action)
        return self.at, *rest


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        (Stepping({1: {0: [(1.0, 0, 1, False)], 1: [(1.0, 2, -10, False)]}}), "state 1, action 0"),
        (Stepping({2: {0: [(1.0, 2, 1, False)], 1: [(1.0, 2, 0, False)]}}), "state 2, action 0"),
        (Stepping({2: {0: [(1.0, 2, 0, False)], 1: [(1.0, 2, 0, True)]}}), "state 2, action 1"),
        (Stepping({2: {0: [(1.0, 2, 0)], 1: []}}), r"P\[2\]\[0\] is not a list"),
        (random_env(0, 17), "17 actions, and can have 16 at most"),
        (gymnasium.make("Blackjack-v1"), "states must be Discrete"),
        (FromTable(machine_env().P, initial_state_distrib=[0, 1, 0]), "reset does not start"),
    ],
)
def test_what_the_table_does_not_tell_is_refused(env, cause):
    with pytest.raises(lakegame.InputError, match=cause):
        lakegame.make_world(env)


def test_chances_that_differ_from_the_tables_are_refused():
    env = grid_env(3, 3, slip=0.5)
    env.step, env.P = grid_env(3, 3, slip=0.5).step, grid_env(3, 3, slip=0.2).P
    env.reset = env.step.__self__.reset
    with pytest.raises(lakegame.InputError, match="does not agree with its P"):
        lakegame.make_world(env)


def test_the_users_environment_and_dice_are_left_as_they_were():
    env = machine_env()
    env.at, dice = "untouched", random.getstate()
    lakegame.make_world(env)
    assert (env.at, random.getstate()) == ("untouched", dice)


def test_a_played_game_follows_the_table():
    game = Episode(lakegame.make_world("casino"), 0)
    rewards = [game.step(action).reward for action in (3, 3, 2, 2)]
    assert set(rewards[:3]) <= {-12, 10}
    assert (rewards[3], game.won) == (5, True)


def test_a_function_stands_for_a_table():
    q = lakegame.solve("taxi").q
    assert lakegame.score(lambda state: q[state][None], "taxi").mean_return == pytest.approx(7.93)
    assert lakegame.doctor(lambda state: list(q[state]), "taxi")[0].kind == "healthy"
    with pytest.raises(lakegame.InputError, match="gave 1 number"):
        lakegame.score(lambda state: q[state].argmax(), "taxi")
    with pytest.raises(lakegame.InputError, match="which world"):
        lakegame.doctor(lambda state: q[state])


def test_the_random_walk_has_the_books_values_and_errors():
    assert lakegame.solve("random-walk").values[1:6] == pytest.approx(np.arange(1, 6) / 6)
    for algorithm, alpha, error in (("q-learning", 0.1, 0.056), ("monte-carlo", 0.02, 0.083)):
        [row] = lakegame.compare("random-walk", 150, algorithm=algorithm, alpha=alpha).rows
        assert row["score"] == pytest.approx(error, abs=2 * row["score_margin"])


def test_double_q_leaves_the_casino_sooner():
    assert lakegame.solve("casino").values[6] == pytest.approx(1.434375)
    settings = {"alpha": 0.5, "epsilon": 0.1, "episodes": 300, "initial_q": 0}
    results = lakegame.compare(
        "casino", 150, algorithm=["q-learning", "double-q"], **settings
    ).results
    for result, steps in zip(results.values(), (8.6, 4.9), strict=True):
        assert result.training_steps.mean == pytest.approx(
            steps, abs=2 * result.training_steps.margin
        )
