"""A world, in the form that is quickest to sample."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.learners.dice import SIDES, Dice, one_of, world_rolls
from lakegame.learners.rule import rule
from lakegame.learners.table import Records
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

OUTCOME = np.dtype(
    [("reward", "f8"), ("next_state", "u4"), ("terminated", "?"), ("won", "?"), ("notable", "?")],
    align=True,
)


class Transitions(NamedTuple):
    outcomes: Records
    """Indexed by outcome, then by state × actions + action."""
    outcome_bounds: Ints
    """Outcome k happens on a roll below bound k and not below the one before."""
    starts: NDArray[np.uint32]
    start_bounds: Ints

    @staticmethod
    @lru_cache(4)
    def of(world: World) -> "Transitions":
        model = world.model
        outcomes = np.zeros(model.chance.shape, OUTCOME)
        outcomes["reward"], outcomes["next_state"] = model.reward, model.next_state
        outcomes["terminated"], outcomes["won"] = model.terminated, world.wins
        outcomes["notable"] = model.terminated | world.wins | (model.reward > 0)
        starts = np.flatnonzero(model.starts).astype(np.uint32)
        bounds, start_bounds = _bounds(model.chance), _bounds(model.starts[starts])
        return Transitions(_by_outcome(outcomes), _by_outcome(bounds), starts, start_bounds)


@rule
def draw_outcome(world: Transitions, choice: Any, dice: Dice) -> int:
    bounds, outcome = world.outcome_bounds, 0
    if len(bounds) > 1:
        roll = world_rolls(dice)[0]
        outcome = int(roll >= bounds[0, choice]) + int(roll >= bounds[1, choice])
        if len(bounds) > 3:  # Only users' own worlds have so many outcomes.
            while roll >= bounds[outcome, choice]:
                outcome += 1
    return outcome


@rule
def draw_start(world: Transitions, dice: Dice) -> Any:
    roll = world_rolls(dice)[1]
    # Starts are nearly always equally likely, and then this first guess is right.
    index = one_of(len(world.starts), roll)
    while roll >= world.start_bounds[index]:
        index += 1
    while index > 0 and roll < world.start_bounds[index - 1]:
        index -= 1
    return world.starts[index]


def _by_outcome(array: NDArray[Any]) -> NDArray[Any]:
    return np.ascontiguousarray(array.reshape(-1, array.shape[2]).T)


def _bounds(chances: Floats) -> Ints:
    running = chances.cumsum(axis=-1)
    bounds: Ints = np.rint(running / running[..., -1:] * SIDES).astype(np.int64)
    return bounds
