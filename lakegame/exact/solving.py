"""The best that can be done: Q*, an optimal policy, and the ceiling."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lakegame.base.errors import InputError
from lakegame.base.numerals import headline, measure_verb
from lakegame.base.shown import ShownInNotebooks
from lakegame.exact.chain import Chain
from lakegame.exact.portions import portions
from lakegame.exact.scoring import Score, score_policy
from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.world import World

USUAL_GAMMA = 0.99
TOLERANCE = 1e-13
TIE = 1e-9  # Actions whose values differ by less than this share are equally good.
MOST_SWEEPS = 3000  # Past this, policy iteration gets there sooner.
ALMOST_ONE = 1 - 1e-11


class NoOptimum(InputError):
    """Without a discount, some play here earns or loses without end."""

    def __str__(self) -> str:
        return (
            "At gamma 1 this world has no finite optimum, since play can collect rewards for "
            "ever. Use a gamma below 1."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Solution(ShownInNotebooks):
    """A world solved for one discount."""

    world: World
    gamma: float
    q: Floats
    """As value iteration on `P` gives it, even in states that no game goes on from."""

    def __repr__(self) -> str:
        measure = self.world.kind.measure
        best = f"{measure_verb(measure)} {headline(measure, self.score.headline(self.world))}"
        return f"<Solution of {self.world.name} at γ {self.gamma:g}: optimal play {best}>"

    @cached_property
    def values(self) -> Floats:
        best: Floats = self.q.max(axis=1)
        return best

    @cached_property
    def best_actions(self) -> Flags:
        """By state and action: whether the action is optimal."""
        best = self.values[:, None]
        return self.q >= best - TIE * abs(best)

    @cached_property
    def policy(self) -> Ints:
        """An optimal action for each state: of equally good ones, the quickest to win.

        At γ 1 on firm ice, pacing is worth as much as winning, and `argmax` would pace for ever.
        """
        wins = np.where(self.best_actions, self.world.step_means[..., 0], -np.inf)
        policy: Ints = _best_q(self.world, wins, USUAL_GAMMA, 1e-6).argmax(axis=1)
        return policy

    @cached_property
    def score(self) -> Score:
        return score_policy(self.world, self.policy)


@dataclass(frozen=True)
class Ceiling:
    """The most that any play can get within the step limit, each figure on its own."""

    win_rate: float
    mean_return: float


def solve(world: World, gamma: float = USUAL_GAMMA, tolerance: float = TOLERANCE) -> Solution:
    q = _best_q(world, world.step_means[..., 1], gamma, tolerance)
    if not np.isfinite(q).all():
        raise NoOptimum
    return Solution(world, gamma, q)


def yardstick(world: World, gamma: float) -> Solution:
    """The optimum for a discount or, where that has none, for the usual discount."""
    try:
        return solve(world, gamma)
    except NoOptimum:
        return solve(world)


def ceiling(world: World) -> Ceiling:
    wins, rewards = world.step_means[..., 0], world.step_means[..., 1]
    win_rate = _most(world, wins)
    return Ceiling(win_rate, win_rate if np.array_equal(wins, rewards) else _most(world, rewards))


def _most(world: World, amount: Floats) -> float:
    if world.max_steps:
        values, _ = _iterate(world, amount, 1.0, world.max_steps, 0.0, in_place=False)
    else:
        values = _best_q(world, amount, 1.0, TOLERANCE).max(axis=1)
    starts = world.model.starts
    most = float(starts[starts > 0] @ values[starts > 0])
    return float(f"{most:.12g}") if math.isfinite(most) else most


def _best_q(world: World, reward: Floats, gamma: float, tolerance: float) -> Floats:
    values, settled = _iterate(world, reward, gamma, MOST_SWEEPS, tolerance, in_place=True)
    # At γ 1 value iteration can settle on values that no policy attains.
    if gamma == 1 or not settled:
        values = _improve_policy(world, reward, gamma, values)
    return look_ahead(world, reward, gamma, values)


def _iterate(
    world: World, reward: Floats, gamma: float, most_sweeps: int, tolerance: float, in_place: bool
) -> tuple[Floats, bool]:
    from lakegame.exact.sweeps import iterate_values

    model, values = world.model, np.zeros(world.states)
    next_state, weight = model.next_state.astype(np.uint32), gamma * model.goes_on
    reward, into = np.ascontiguousarray(reward), values if in_place else values.copy()
    for portion in portions(most_sweeps, next_state.size):
        if iterate_values(next_state, weight, reward, values, into, portion, tolerance):
            return values, True
    return values, False


def look_ahead(world: World, reward: Floats, gamma: float, values: Floats) -> Floats:
    model = world.model
    ahead = np.where(model.goes_on > 0, values[model.next_state], 0.0)
    with np.errstate(invalid="ignore"):
        return reward + gamma * model.expected(ahead)


def _improve_policy(world: World, reward: Floats, gamma: float, values: Floats) -> Floats:
    """Policy iteration, from a guess at the values."""
    from lakegame.exact.unlimited import totals

    def worth(policy: Ints, discount: float) -> Floats:
        earned = reward[states, policy][:, None]
        return totals(Chain.following(world, policy), earned, discount)[:, 0]

    # Just short of 1, every policy has a finite value, and so can be improved on.
    states, discount = np.arange(world.states), min(gamma, ALMOST_ONE)
    policy = look_ahead(world, reward, discount, values).argmax(axis=1)
    tried = set()
    while (key := policy.tobytes()) not in tried:
        tried.add(key)
        q = look_ahead(world, reward, discount, worth(policy, discount))
        best = q.max(axis=1)
        better = best - q[states, policy] > 1e-12 * abs(best) + 1e-15 * abs(best).max()
        policy = np.where(better, q.argmax(axis=1), policy)
    return worth(policy, gamma)
