"""A lake's transition table. For a plain lake it is Gymnasium's own, built forty times as fast."""

import numpy as np

from lakegame.worlds.model import Flags, Ints, Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiles import EXIT, ROCK

DOWN, RIGHT = np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0])
"""How far each action goes."""


def lake_model(rules: Rules) -> Model:
    grid = np.array([list(row) for row in rules.tiles])
    tiles, states = grid.ravel(), np.arange(grid.size)
    went, chances = np.arange(4)[:, None], [1.0]
    if rules.slippery:
        sideways = (1.0 - rules.success_rate) / 2.0
        went = (went + np.array([-1, 0, 1])) % 4
        chances = [sideways, rules.success_rate, sideways]
    next_state = _arrivals(grid == ROCK, rules.wind)[:, went]

    goal, hole, step = rules.rewards
    pays = np.where(tiles == "G", goal, np.where(tiles == "H", hole, step)).astype(float)
    pays[tiles == EXIT] = rules.exits
    reward = pays[next_state]
    if rules.edge_reward is not None:
        reward = np.where(next_state == states[:, None, None], rules.edge_reward, reward)

    over = np.isin(tiles, ["G", "H", EXIT, ROCK])
    chance, terminated = np.broadcast_to(chances, reward.shape).copy(), over[next_state]
    # Where there is no move to make, the only outcome is to stay, for nothing.
    chance[over], next_state[over], reward[over], terminated[over] = 0, 0, 0, True
    chance[over, :, 0], next_state[over, :, 0] = 1, states[over, None]
    starts = (tiles == "S") / np.count_nonzero(tiles == "S")
    arrays = map(np.ascontiguousarray, (chance, next_state, reward, terminated))
    return Model(*arrays, starts=starts)  # type: ignore[misc]


def _arrivals(rocks: Flags, wind: tuple[int, ...]) -> Ints:
    """By state and direction: where a move ends.

    It goes sideways first. Then it goes up or down by the sum of the move and of the wind in the
    column that it left (Sutton and Barto, example 6.5). A rock or the edge stops it.
    """
    columns = rocks.shape[1]
    blocked = np.pad(rocks, 1, constant_values=True)
    row, column = np.divmod(np.arange(rocks.size, dtype=np.int64)[:, None], columns)
    down = DOWN - np.array(wind or [0] * columns)[column]
    column = column + np.where(blocked[row + 1, column + 1 + RIGHT], 0, RIGHT)
    for taken in range(int(abs(down).max())):
        step = np.where(abs(down) > taken, np.sign(down), 0)
        row = row + np.where(blocked[row + 1 + step, column + 1], 0, step)
    arrivals: Ints = row * columns + column
    return arrivals
