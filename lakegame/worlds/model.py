"""A Gymnasium transition table as arrays."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lakegame.base.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
GymnasiumTable = dict[int, dict[int, list[tuple[float, int, float, bool]]]]
PADDING = (0.0, 0, 0.0, True)


@dataclass(frozen=True, eq=False)
class Model:
    """What can happen. Arrays are indexed [state, action, outcome], in Gymnasium's order."""

    chance: Floats
    next_state: Ints
    reward: Floats
    terminated: Flags
    starts: Floats
    """The chance of starting in each state."""

    @classmethod
    def read(cls, table: GymnasiumTable, starts: Floats) -> Self:
        """Convert an environment's `P`, padding short lists with outcomes of chance 0."""
        states, actions = len(table), len(table[0])
        lists = [table[state][action] for state in range(states) for action in range(actions)]
        width = max(map(len, lists))
        flat = [
            value
            for outcomes in lists
            for outcome in outcomes + [PADDING] * (width - len(outcomes))
            for value in outcome
        ]
        columns = np.array(flat, np.float64).reshape(states, actions, width, 4)
        chance, next_state, reward, terminated = np.moveaxis(columns, 3, 0).copy()
        return cls(chance, next_state.astype(np.int64), reward, terminated != 0, starts.copy())

    def __post_init__(self) -> None:
        # The kernels do not check bounds, so nothing unsound may get past here.
        for chances in (self.chance, self.starts):
            if not ((chances >= 0).all() and (abs(chances.sum(axis=-1) - 1) < 1e-9).all()):
                raise InputError("This world's chances are negative or do not add up to 1.")
        states = len(self.chance)
        inside = (self.next_state >= 0) & (self.next_state < states)
        if not inside.all() or self.starts.shape != (states,):
            raise InputError("This world leads to a state that it does not have.")
        if not np.isfinite(self.reward).all():
            raise InputError("This world has a reward that is not a finite number.")

    def table(self) -> GymnasiumTable:
        """The inverse of `read`: a `P` for an environment to step."""
        columns = (self.chance, self.next_state, self.reward, self.terminated)
        return {
            state: {
                action: _without_padding(list(zip(*outcomes, strict=True)))
                for action, outcomes in enumerate(zip(*row, strict=True))
            }
            for state, row in enumerate(zip(*(column.tolist() for column in columns), strict=True))
        }

    def __hash__(self) -> int:
        return hash(self.chance.shape)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and all(
            np.array_equal(getattr(self, name), getattr(other, name))
            for name in self.__dataclass_fields__
        )

    @cached_property
    def goes_on(self) -> Floats:
        """Each outcome's chance, or 0 where it ends the episode."""
        return np.where(self.terminated, 0.0, self.chance)

    @cached_property
    def can_end(self) -> Flags:
        """By state and action: whether the episode may end there."""
        return self.expected(self.terminated) > 0

    @cached_property
    def reached(self) -> Flags:
        """The states in which play can have to choose."""
        state, _, _ = np.nonzero(self.goes_on)
        return _spread(self.starts > 0, state, self.next_state[self.goes_on > 0])

    @property
    def can_always_end(self) -> bool:
        """Whether there is a way to an end from wherever play can be."""
        state, _, _ = np.nonzero(self.goes_on)
        ending = _spread(
            np.asarray(self.can_end.any(axis=1)), self.next_state[self.goes_on > 0], state
        )
        return bool(ending[self.reached].all())

    def expected(self, amount: Floats | Flags) -> Floats:
        """The mean of something that each outcome brings, by state and action."""
        mean: Floats = np.einsum("sak,sak->sa", self.chance, amount)
        return mean


def _spread(first: Flags, sources: Ints, targets: Ints) -> Flags:
    """The states that these edges lead to, from the first ones on."""
    leads_to = defaultdict(set)
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        leads_to[source].add(target)
    found = new = set(np.flatnonzero(first).tolist())
    while new := {target for state in new for target in leads_to[state]} - found:
        found |= new
    return np.isin(np.arange(len(first)), list(found))


def _without_padding(outcomes: list[Any]) -> list[Any]:
    while outcomes[-1] == PADDING:
        outcomes.pop()
    return outcomes
