"""One number a state: a policy, which is read, or the states' values, which are not."""

from dataclasses import replace

import numpy as np

from lakegame.base.errors import InputError
from lakegame.storage.tables.found import Found
from lakegame.worlds.model import Floats
from lakegame.worlds.taxi import Taxi
from lakegame.worlds.world import World

MOST_ACTIONS = len(Taxi.actions)
"""In any named world."""
NOTE = "The file is a policy, one action a state. Its actions are shown as 1, and the others as 0."


def is_vector(found: Found) -> bool:
    shape = found.q.shape
    if len(shape) != 2:
        return len(shape) == 1
    if shape[1] == 1:
        # {state: {0: value}} is a table in which only the first action was ever tried.
        return found.headers is not None or not found.short_rows
    return len(found.q) == 1 and found.q.size > MOST_ACTIONS


def as_policy(found: Found) -> Found:
    numbers = found.q.ravel()
    if not len(numbers):
        raise InputError("holds an empty array, so there is no table.")
    are_actions = np.isin(numbers, range(MOST_ACTIONS)).all()
    # Values are all 0.0 before any learning, and 0.0 or 1.0 on firm ice at γ 1.
    if not are_actions or (numbers.max() <= 1 and not found.integers):
        raise InputError(
            f"holds a vector of {len(numbers):,} values, which does not say what action to take.\n"
            "Save the Q-table (states × actions), or the policy (an integer from 0 for each state)."
        )
    actions = numbers.astype(np.int64)
    one_hot = np.eye(actions.max() + 1)[actions]
    return replace(found, q=one_hot, headers=None, is_policy=True, notes=[NOTE])


def policy_table(found: Found, world: World) -> Floats:
    """The policy as a table for this world. States that it leaves out get a row of zeros."""
    states, actions = found.q.shape
    if states > world.states or (states < world.states and not found.sparse):
        raise InputError(
            f"holds a policy for {states:,} states, but {world.name} has {world.states:,}."
        )
    if actions > world.actions:
        raise InputError(
            f"has action {actions - 1} for state {found.q[:, -1].argmax()}, but {world.name} has "
            f"only actions 0 to {world.actions - 1}."
        )
    return np.pad(found.q, ((0, world.states - states), (0, world.actions - actions)))
