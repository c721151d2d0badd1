"""How well a table's values fit the Bellman equation of a world.

A learned value is near `reward + γ × best next value` under the rules that it was learned with,
and far from it under others. That tells where a table came from, whatever its policy scores.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.world import World

GAMMAS = np.array([*np.arange(0.1, 0.65, 0.1), *np.arange(0.7, 0.995, 0.01), 0.995, 0.999, 1.0])
EXACT = 0.01
"""Gaps are shares of the row's largest value. Below this one, a value fits exactly."""
LAG = 0.2
"""A value still on its way from the starting value has its gap counted at this share."""
UNTRIED = 1.5
"""The most that a value which never moved can cost."""
IMPOSSIBLE = 10.0
"""The cost of a value that the rules cannot give, such as a reward for walking into a hole."""
SAMPLE = 64
"""γ and the order are chosen on so many states, and then judged on all."""


class Fit(NamedTuple):
    misfit: float
    """The summed cost of all values: the logarithm of each gap, so that exact fits count most."""
    order: tuple[int, ...]
    """The action that each column stands for."""
    gamma: float


class Evidence:
    """The rows of a table that have been learned."""

    def __init__(self, q: Floats, initial_q: float) -> None:
        self.q, self.initial_q = q, initial_q
        self.untouched: Flags = q == initial_q
        self.blank: Flags = np.asarray(self.untouched.all(axis=1))
        self.states: Ints = np.flatnonzero(~self.blank)
        self.count = int((~self.untouched).sum())
        self.scale: Floats = np.maximum(abs(q).max(axis=1, keepdims=True), 1e-100)
        self.best: Floats = q.max(axis=1)

    def costs(
        self, states: Ints, values: Floats, targets: Floats, final: Flags | bool = False
    ) -> Floats:
        """A `final` target is a reward alone, so no value can have overshot it."""
        gap = abs(values - targets) / self.scale[states]
        lagging = (values - self.initial_q) * (targets - values) >= 0
        cost = np.log1p(np.where(lagging, LAG * gap, gap) / EXACT)
        cost = np.where(final & ~lagging & (gap > EXACT), IMPOSSIBLE, cost)
        return np.where(values == self.initial_q, np.minimum(cost, UNTRIED), cost)


class Backups:
    """What a world's rules say that the values should be, given the table's own next values."""

    def __init__(self, evidence: Evidence, world: World, allowed: Flags | None = None) -> None:
        """With `allowed`, other actions are never taken."""
        self.evidence, self.allowed = evidence, allowed
        self.reward = world.step_means[..., 1]
        self.best = evidence.best
        if allowed is not None:
            tried = np.where(evidence.untouched, -np.inf, evidence.q).max(axis=1)
            self.best = np.where(np.isfinite(tried), tried, evidence.initial_q)
        model = world.model
        self.ahead: Floats = np.einsum("sak,sak->sa", model.goes_on, self.best[model.next_state])
        self.final: Flags = ~model.goes_on.any(axis=2) & (model.chance.max(axis=2) == 1)

    def fits(self) -> list[Fit]:
        """In Gymnasium's order of actions and, if another fits better, in that one."""
        states = self.evidence.states
        sample = states[:: len(states) // SAMPLE + 1]
        gamma = self._likely_gamma(sample)
        usual = tuple(range(self.reward.shape[1]))
        orders = dict.fromkeys([usual, self._likely_order(sample, gamma)])
        return [Fit(self._misfit(order, gamma), order, gamma) for order in orders]

    def _misfit(self, order: tuple[int, ...], gamma: float) -> float:
        states = self.evidence.states
        return float(
            self._costs(states, self.evidence.q[states][:, np.argsort(order)], gamma).sum()
        )

    def _costs(self, states: Ints, values: Floats, gamma: float) -> Floats:
        evidence, targets = self.evidence, self._targets(states, gamma)
        costs = evidence.costs(states, values, targets, self.final[states])
        # SARSA's and half-learned values can all be off, and still rank the actions rightly.
        best, worst = targets.max(axis=1, keepdims=True), targets.min(axis=1, keepdims=True)
        regret = (best - targets) / np.maximum(best - worst, 1e-100)
        chosen = (values == self.best[states, None]) & (values != evidence.initial_q)
        return costs + np.where(chosen, np.log1p(regret / EXACT), 0)

    def _targets(self, states: Ints, gamma: float) -> Floats:
        targets: Floats = self.reward[states] + gamma * self.ahead[states]
        if self.allowed is None:
            return targets
        return np.where(self.allowed[states], targets, self.evidence.initial_q)

    def _likely_gamma(self, states: Ints) -> float:
        """Judged on each row's best value, which does not depend on the order of its columns."""
        targets = self.reward[states].T[..., None] + self.ahead[states].T[..., None] * GAMMAS
        if self.allowed is not None:
            targets[~self.allowed[states].T] = -np.inf
        costs = self.evidence.costs(states, self.best[states, None], targets.max(axis=0))
        return round(float(GAMMAS[costs.sum(axis=0).argmin()]), 3)

    def _likely_order(self, states: Ints, gamma: float) -> tuple[int, ...]:
        columns = self.evidence.q[states].T
        by_column_and_action = self._costs(states, columns[..., None], gamma).sum(axis=1)
        orders = all_orders(len(columns))
        totals = by_column_and_action[np.arange(len(columns)), orders].sum(axis=1)
        return tuple(orders[totals.argmin()].tolist())


@cache
def all_orders(actions: int) -> Ints:
    return np.array(list(permutations(range(actions))))
