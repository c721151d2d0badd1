import gymnasium
import numpy as np
import pytest
from gymnasium.envs.toy_text.frozen_lake import FrozenLakeEnv
from hypothesis import given
from hypothesis import strategies as st

from lakegame import InputError, make_world, solve
from lakegame.worlds.model import Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World


@pytest.mark.parametrize(
    ("name", "options", "env_id", "kwargs"),
    [
        ("lake", {}, "FrozenLake-v1", {}),
        ("FrozenLake-v0", {"slippery": False}, "FrozenLake-v1", {"is_slippery": False}),
        ("frozenlake8x8-v0", {}, "FrozenLake8x8-v1", {}),
        ("lake", {"success_rate": 0.8}, "FrozenLake-v1", {"success_rate": 0.8}),
        ("lake", {"rewards": "5,-2,-1"}, "FrozenLake-v1", {"reward_schedule": (5, -2, -1)}),
        ("CliffWalking-v0", {}, "CliffWalking-v1", {}),
        ("CliffWalkingSlippery-v1", {}, "CliffWalkingSlippery-v1", {}),
        ("Taxi-v3", {}, "Taxi-v4", {}),
        ("taxi", {"rainy": True}, "Taxi-v4", {"is_rainy": True}),
    ],
)
def test_a_world_is_gymnasiums(name, options, env_id, kwargs):
    world, env = make_world(name, **options), gymnasium.make(env_id, **kwargs)
    assert world.max_steps == (env.spec.max_episode_steps or 0)
    assert np.array_equal(world.model.starts, env.unwrapped.initial_state_distrib)
    for state, row in env.unwrapped.P.items():
        for action, outcomes in row.items():
            ours = world.moves(state, action)
            found = [(m.chance, m.next_state, m.reward, m.terminated) for m in ours]
            assert sorted(found) == sorted(outcomes)
    adopted = make_world(env)
    assert adopted.rules == world.rules
    assert not adopted.edited


@pytest.mark.parametrize(("name", "options"), [("lake8", {}), ("taxi", {"rainy": True})])
def test_a_slip_is_named_for_the_way_that_it_went(name, options):
    world = make_world(name, **options)
    ways = {"←": (0, -1), "→": (0, 1), "↑": (-1, 0), "↓": (1, 0)}
    for state in np.flatnonzero(world.playable):
        for move in (move for action in range(4) for move in world.moves(state, action)):
            shift = np.subtract(world.kind.cell(move.next_state), world.kind.cell(state))
            assert tuple(shift) in [(0, 0), ways[world.kind.actions[move.went].symbol]]


def test_taxi_states_are_read_as_gymnasium_encodes_them():
    kind, env = make_world("taxi").kind, gymnasium.make("Taxi-v4").unwrapped
    assert [kind.read_state(env.decode(state)) for state in range(500)] == list(range(500))
    assert kind.read_state("3, 1, y, R") == 328
    assert kind.describe(328) == "taxi at row 3, column 1; passenger at Y; going to R"


def test_the_lake_tutorial_charges_for_leaving_the_board():
    env = make_world("lake-tutorial").make_env()
    env.reset(seed=0)
    assert [env.step(action)[:3] for action in (0, 2, 1)] == [
        (0, -1, False),
        (1, 0, False),
        (5, -1, True),
    ]


def test_an_edited_table_is_honoured_and_the_environment_left_alone():
    env = gymnasium.make("FrozenLake-v1", is_slippery=False, max_episode_steps=7)
    env.unwrapped.P[0][3] = [(1.0, 15, 3.0, True)]
    env.reset(seed=0)
    env.step(2)
    world = make_world(env)
    assert (world.max_steps, solve(world).score.mean_return) == (7, 3)
    assert env.unwrapped.s == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gymnasium.make("Taxi-v4", fickle_passenger=True), "fickle_passenger"),
        (lambda: gymnasium.make("Blackjack-v1"), "BlackjackEnv"),
        (lambda: gymnasium.make("FrozenLake-v1", success_rate=1.5), "negative"),
        (lambda: gymnasium.make("FrozenLake-v1", desc=["Sh", "FG"]), "tiles"),
        (lambda: gymnasium.wrappers.TransformReward(gymnasium.make("Taxi-v4"), abs), "Transform"),
    ],
)
def test_an_environment_that_its_table_does_not_describe_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make_world(make())


@pytest.mark.parametrize("size", [2, 5, 8, 16])
def test_random_lakes_are_repeatable_and_winnable(size):
    worlds = [make_world(f"random:{size}:{seed}") for seed in range(6)]
    for seed, world in enumerate(worlds):
        assert world.kind.tiles.count("H") == round(size * size / 10)
        assert solve(world).score.win_rate >= 0.5
        assert make_world(f"random:{size}:{seed}", slippery=False).rules.tiles == world.rules.tiles
    assert worlds[0].max_steps == max(100, 25 * size)
    assert len({world.rules.tiles for world in worlds}) > 1 or size == 2


@given(
    st.integers(1, 4).flatmap(
        lambda width: st.lists(st.text("FFHGS", min_size=width, max_size=width), max_size=4)
    ),
    st.sampled_from([0, 1 / 3, 0.8, 1]),
)
def test_a_lakes_table_is_the_one_that_gymnasium_builds(rows, success_rate):
    tiles = ("S" * len(rows[0]) if rows else "S", *rows)
    rules = Rules("lake", 100, success_rate, tiles=tiles, rewards=(5.0, -2.0, -0.1))
    env = FrozenLakeEnv(
        desc=[list(row) for row in tiles],
        is_slippery=success_rate < 1,
        success_rate=success_rate,
        reward_schedule=rules.rewards,
    )
    assert World("any", rules).model == Model.read(env.P, env.initial_state_distrib)
