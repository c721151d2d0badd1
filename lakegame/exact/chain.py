"""A world with the choices made: a Markov chain."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lakegame.exact.portions import portions
from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.world import World


class Chain(NamedTuple):
    """Arrays are indexed by state, then by outcome."""

    next_state: Ints
    goes_on: Floats
    can_end: Flags
    chance: Floats
    reward: Floats

    @classmethod
    def following(cls, world: World, policy: NDArray[np.integer]) -> Self:
        model, taken = world.model, (np.arange(world.states), policy)
        parts = (model.next_state, model.goes_on, model.can_end, model.chance, model.reward)
        return cls._make(part[taken] for part in parts)

    @classmethod
    def at_random(cls, world: World, weights: Floats) -> Self:
        """Taking each action with its weight: by action, or by state and action."""
        model, flat = world.model, (world.states, -1)
        return cls(
            next_state=model.next_state.reshape(flat),
            goes_on=(model.goes_on * weights[..., None]).reshape(flat),
            can_end=(model.can_end * weights).sum(axis=1) > 0,
            chance=(model.chance * weights[..., None]).reshape(flat),
            reward=model.reward.reshape(flat),
        )

    def visits(self, starts: Floats, steps: int) -> Floats:
        """How often each state is visited within so many steps, on average."""
        from lakegame.exact.sweeps import count_visits

        spare, visits = np.zeros((2, len(starts)))
        next_state, here = self.next_state.astype(np.uint32), starts.copy()
        for portion in portions(steps, next_state.size):
            if count_visits(next_state, self.goes_on, portion, here, spare, visits):
                break
        return visits

    def returns(self, steps: int) -> Floats:
        """The mean return from each state, within so many steps."""
        paid, returns = (self.chance * self.reward).sum(axis=1), np.zeros(len(self.reward))
        for _ in range(steps):
            returns = paid + (self.goes_on * returns[self.next_state]).sum(axis=1)
        return returns

    def reach(self, state: int) -> set[int]:
        """The states that play can come to from here, as far as the first that it can end in."""
        seen, frontier = {state}, [state]
        while frontier and not self.can_end[here := frontier.pop()]:
            fresh = set(self.next_state[here][self.goes_on[here] > 0].tolist()) - seen
            seen |= fresh
            frontier.extend(fresh)
        return seen

    def usual_trap(self, world: World) -> tuple[list[int], float] | None:
        """The loop that play is most often caught in, and the share of games that never end."""
        visits = self.visits(world.model.starts, world.horizon)
        unfinished = 1 - float(visits @ (1 - self.goes_on.sum(axis=1)))
        loop = sorted(self.reach(int(visits.argmax())))
        return None if unfinished < 0.001 or self.can_end[loop].any() else (loop, unfinished)

    def trapped(self, state: int) -> bool:
        """Whether play that has come here can never end."""
        return not self.can_end[list(self.reach(state))].any()
