"""Environments as users write them."""

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete


class FromTable(gymnasium.Env):
    def __init__(self, table, starts=(0,), **more):
        self.P, self._starts = table, starts
        self.observation_space, self.action_space = Discrete(len(table)), Discrete(len(table[0]))
        vars(self).update(more)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = self._starts[self.np_random.integers(len(self._starts))]
        return self.at, {}

    def step(self, action):
        left = self.np_random.random()
        for outcome in self.P[self.at][action]:
            if (left := left - outcome[0]) < 0:
                break
        _, self.at, reward, terminated = outcome
        return self.at, reward, terminated, False, {}


def random_env(seed, actions, states=9):
    """Any action may end it, and its rewards are of both signs."""
    dice = np.random.default_rng(seed)

    def outcomes():
        chances = dice.dirichlet(np.ones(dice.integers(1, 6))) * 0.9
        going_on = [
            (p, int(dice.integers(states - 1)), dice.integers(-3, 4), False) for p in chances
        ]
        return [*going_on, (0.1, states - 1, dice.integers(-5, 10), True)]

    table = [[outcomes() for _ in range(actions)] for _ in range(states - 1)]
    return FromTable([*table, [[(1.0, states - 1, 0, True)]] * actions], starts=(0, 1, 2))


def grid_env(rows, columns, slip=0.0, step=-1.0, goal=0.0, pits=()):
    """From the top left to the bottom right. Its actions are up, right, down and left."""
    ways, last = [(-1, 0), (0, 1), (1, 0), (0, -1)], rows * columns - 1

    def outcome(chance, state, way):
        row, column = divmod(state, columns)
        to = min(max(row + way[0], 0), rows - 1) * columns + min(
            max(column + way[1], 0), columns - 1
        )
        return (
            chance,
            to,
            goal if to == last else -10.0 if to in pits else step,
            to in (last, *pits),
        )

    def outcomes(state, action):
        if state in (last, *pits):
            return [(1.0, state, 0.0, True)]
        slips = [outcome(slip / 2, state, ways[(action + by) % 4]) for by in (1, 3) if slip]
        return [outcome(1 - slip, state, ways[action]), *slips]

    table = {state: {a: outcomes(state, a) for a in range(4)} for state in range(last + 1)}
    return FromTable(table, shape=(rows, columns))


def machine_env():
    """Three states that never end: rest, or work and risk breaking down."""
    return FromTable({
        0: {0: [(1.0, 0, 1, False)], 1: [(0.5, 0, 2, False), (0.5, 1, 2, False)]},
        1: {0: [(0.5, 0, 1, False), (0.5, 1, 1, False)], 1: [(1.0, 2, -10, False)]},
        2: {0: [(1.0, 2, 0, False)], 1: [(1.0, 2, 0, False)]},
    })  # fmt: skip
