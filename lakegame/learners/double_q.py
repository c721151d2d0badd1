"""Double Q-learning (Sutton and Barto, 6.7)."""

from typing import NamedTuple

import numpy as np

from lakegame.learners.dice import coin_toss
from lakegame.learners.exploring import Rates
from lakegame.learners.learner import Learner, Sizes, Wording
from lakegame.learners.rule import rule
from lakegame.learners.table import (
    Change,
    Floats,
    Table,
    Target,
    Transition,
    corrected,
    record,
    set_q,
    td_target,
)


class Tables(NamedTuple):
    pair: Floats
    """The tables A and B. The agent acts on their mean."""


def memory(q: Floats, sizes: Sizes) -> Tables:
    return Tables(np.stack([q, q]))


@rule
def learn(table: Table, step: Transition, rates: Rates, memory: Tables) -> None:
    """One table picks the best next action, and the other says what that is worth."""
    toss = coin_toss(step.dice)
    this, other = memory.pair[toss], memory.pair[1 - toss]
    target = double_target(this, other, table.actions, step, rates.gamma)

    old = this[step.state, step.action]
    new = this[step.state, step.action] = corrected(old, target.value, rates.alpha)
    turned = set_q(table, step.state, step.action, (new + other[step.state, step.action]) / 2)
    record(table, Change(step.state, step.action, toss, old, new, rates.alpha, 1.0, turned), target)


@rule
def double_target(
    this: Floats, other: Floats, actions: tuple[int, ...], step: Transition, gamma: float
) -> Target:
    """R + γ × the other table's value of the action that this one thinks best in S′."""
    best = 0
    for action in range(1, len(actions)):
        if this[step.next_state, action] > this[step.next_state, best]:
            best = action
    return td_target(step, gamma, other[step.next_state, best], best)


LEARNER = Learner(
    name="double-q",
    title="Double Q",
    about="Of two tables, one picks the best next action and the other says what it is worth.",
    learn=learn,
    wordings=(Wording("B{next}, at A's best", "A"), Wording("A{next}, at B's best", "B")),
    memory=memory,
    # Each table learns from half the steps, and both must meet every action, so it explores more.
    defaults={
        "zeros": {"episodes": 100_000, "alpha": "visits:100"},
        "optimistic": {"episodes": 100_000, "alpha": "0.3:0.003", "epsilon": "1:0.05"},
        "costs": {"episodes": 20_000, "alpha": "0.1:0.01", "epsilon": 0.5},
    },
)
