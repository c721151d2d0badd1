"""A world with no transition table: any class with a `reset` and a `step`."""

from collections.abc import Hashable
from numbers import Real
from typing import Any

import numpy as np

from lakegame.base.errors import InputError
from lakegame.worlds.world import World

MOST_STATES, MOST_ACTIONS = 60_000, 64


class OwnWorld:
    """Its states and actions are numbered as they come."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.states: list[Any] = []
        self.actions: list[Any] = []
        self.in_play: set[int] = set()
        """The states in which a game has been seen to go on."""
        self._numbers: dict[Hashable, int] = {}

    def number_state(self, state: Any) -> int:
        key = _as_key(state)
        if key is None or not isinstance(key, Hashable):
            given = "no state" if key is None else f"a {type(state).__name__} as its state"
            raise InputError(f"{self.name} gives {given}, and a table needs a number or a tuple.")
        if key not in self._numbers:
            if len(self.states) == MOST_STATES:
                raise InputError(f"{self.name} has over {MOST_STATES:,} states.")
            self._numbers[key] = len(self.states)
            self.states.append(key)
        return self._numbers[key]

    def number_action(self, action: Any) -> int:
        key = _as_key(action)
        if key not in self.actions:
            if len(self.actions) == MOST_ACTIONS:
                raise InputError(f"{self.name} has over {MOST_ACTIONS} actions.")
            self.actions.append(key)
        return self.actions.index(key)


def is_outcome(result: Any) -> bool:
    """Whether `step` gave a state, a reward and whether the game is over, and perhaps more."""
    return (
        isinstance(result, tuple | list)
        and len(result) >= 3
        and isinstance(result[1], Real)
        and isinstance(result[2], int | np.bool_)
    )


def is_reset_pair(result: Any) -> bool:
    """Whether it is a state and a dict, as Gymnasium's `reset` gives."""
    return type(result) is tuple and len(result) == 2 and isinstance(result[1], dict)


def _as_key(thing: Any) -> Any:
    """Plain Python, with tuples in place of lists and arrays."""
    if isinstance(thing, np.ndarray | np.generic):
        thing = thing.tolist()
    return tuple(map(_as_key, thing)) if type(thing) in (list, tuple) else thing


def is_same_world(world: World | OwnWorld, other: World | OwnWorld) -> bool:
    if isinstance(world, World) and isinstance(other, World) and world is not other:
        return world.rules == other.rules and world.model == other.model
    return world is other
