"""Choosing an action: mostly the best known one, and sometimes another."""

import math
from typing import NamedTuple

import numpy as np

from lakegame.learners.dice import SIDES, Dice, choice_rolls, one_of
from lakegame.learners.rule import rule
from lakegame.learners.table import Table, best_actions, max_q


class Rates(NamedTuple):
    """The settings as they stand for one step."""

    alpha: float
    """For this step's own state and action. `alpha_for` gives it for any other."""
    gamma: float
    epsilon: float = 0.0
    temperature: float = 0.0
    """Above 0, softmax takes the place of ε."""
    random_ties: bool = True
    visits: float = 0.0
    """Above 0, α goes by each pair's tries."""
    own: tuple[float, ...] = ()
    """The learner's own settings, in the order in which it declares them."""


@rule
def alpha_for(table: Table, state: int, action: int, rates: Rates) -> float:
    if rates.visits > 0:
        tries: int = table.tries[state, action]
        return rates.visits / (rates.visits + tries)
    return rates.alpha


@rule
def choose(table: Table, state: int, rates: Rates, dice: Dice) -> int:
    if rates.temperature > 0:
        return softmax(table, state, rates.temperature, dice)
    return epsilon_greedy(table, state, rates, dice)


@rule
def epsilon_greedy(table: Table, state: int, rates: Rates, dice: Dice) -> int:
    """With chance ε any action, and otherwise a best one (Sutton and Barto, 2.2)."""
    roll, pick = choice_rolls(dice)
    any_action = one_of(len(table.actions), pick)
    best_action = greedy_action(table, state, pick if rates.random_ties else 0)
    return any_action if roll < rates.epsilon * SIDES else best_action


@rule
def softmax(table: Table, state: int, temperature: float, dice: Dice) -> int:
    """Each action with a chance in proportion to exp(Q / T) (2.8)."""
    best = max_q(table, state)
    left = choice_rolls(dice)[0] / SIDES * _total_weight(table, state, best, temperature)
    for action in range(len(table.actions)):
        left -= _weight(table.q[state, action], best, temperature)
        if left < 0:
            return action
    return greedy_action(table, state, 0)  # Only rounding gets here.


@rule
def softmax_chance(table: Table, state: int, action: int, temperature: float) -> float:
    best = max_q(table, state)
    weight = _weight(table.q[state, action], best, temperature)
    return weight / _total_weight(table, state, best, temperature)


@rule
def mean_q(table: Table, state: int, rates: Rates) -> float:
    """The state's values, each weighted by its chance of being chosen."""
    total = 0.0
    if rates.temperature > 0:
        for action in range(len(table.actions)):
            total += (
                softmax_chance(table, state, action, rates.temperature) * table.q[state, action]
            )
        return total
    for action in range(len(table.actions)):
        total += table.q[state, action]
    each_at_random = rates.epsilon * (1 / len(table.actions))
    return (1 - rates.epsilon) * max_q(table, state) + each_at_random * total


# For each set of tied actions, its members repeated to fill 60 places. Sets of 1 to 6 fit evenly.
_LISTED, _PLACES = 6, 60
_SETS = [[action for action in range(_LISTED) if bits >> action & 1] or [0] for bits in range(64)]
_MEMBERS = np.array([[each[n % len(each)] for n in range(64)] for each in _SETS], np.uint8)


@rule
def greedy_action(table: Table, state: int, roll: int) -> int:
    """An action with the best value. The roll picks among ties, and 0 picks the first."""
    bits = best_actions(table, state)
    if len(table.actions) <= _LISTED:
        return int(_MEMBERS[np.uint8(bits), one_of(_PLACES, roll)])
    tied = 0
    for action in range(len(table.actions)):
        tied += bits >> action & 1
    to_skip = one_of(tied, roll)
    for action in range(len(table.actions)):
        to_skip -= bits >> action & 1
        if to_skip < 0:
            return action
    return 0  # Only a row of NaN has no best action.


@rule
def _weight(value: float, best: float, temperature: float) -> float:
    """Counted from the best value, so that it cannot overflow."""
    return math.exp((value - best) / temperature)


@rule
def _total_weight(table: Table, state: int, best: float, temperature: float) -> float:
    total = 0.0
    for action in range(len(table.actions)):
        total += _weight(table.q[state, action], best, temperature)
    return total
