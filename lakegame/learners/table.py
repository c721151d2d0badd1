"""The Q-table, and the few things that every learner does with it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lakegame.learners.dice import Dice
from lakegame.learners.rule import rule

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Records = NDArray[Any]

NO_ACTION = -1
NO_DICE = Dice(np.uint64(0), 0)
UPDATE = np.dtype(
    [
        *((name, "i4") for name in ("state", "action", "source", "source_action", "kind")),
        *((name, "?") for name in ("terminated", "turned")),
        *((name, "f8") for name in ("reward", "future", "target", "alpha", "trace", "old", "new")),
    ],
    align=True,
)


class Transition(NamedTuple):
    """One step in the world: S, A, R, S′ and A′."""

    state: int
    action: int
    reward: float
    next_state: int
    terminated: bool = False
    """The game is over, so nothing comes after it."""
    truncated: bool = False
    """Time ran out. The game could have gone on, so the next state still has a value."""
    next_action: int = NO_ACTION
    """What the agent will do next, for a learner that chooses ahead."""
    dice: Dice = NO_DICE


class Target(NamedTuple):
    """What a value should be, and the parts that this came from."""

    value: float
    reward: float
    future: float
    source: int
    """The state that `future` is a value of."""
    source_action: int
    terminated: bool


class Change(NamedTuple):
    """What was done to one value."""

    state: int
    action: int
    kind: int
    """The learner's own: it picks the words that explain the update."""
    old: float
    new: float
    alpha: float
    trace: float
    turned: bool
    """Whether the state's best actions changed."""


class Table(NamedTuple):
    """The values, with what is kept beside them. Change values only through `set_q`."""

    q: Floats
    actions: tuple[int, ...]
    """0, 1, 2 and so on. As a tuple, their number is known to the compiler."""
    tries: Ints
    """By state and action: in the steps before this one."""
    greedy: NDArray[np.uint16]
    """What `best_actions` last found for each state, or 0 if a value has changed since."""
    changed_at: Ints
    """The step that last changed each value; 0 if none has."""
    updates: Records
    update_count: Ints
    now: int
    recording: bool
    """Whether this step's updates are wanted. Most steps are never looked at."""

    @classmethod
    def of(cls, values: ArrayLike, most_updates: int = 1000) -> "Table":
        """A table to call a learner on by hand."""
        q = np.array(values, float)
        counts = np.zeros(q.shape, np.int64)
        updates, count = np.zeros(most_updates, UPDATE), np.zeros(1, np.int64)
        actions, greedy = tuple(range(q.shape[1])), np.zeros(len(q), np.uint16)
        return cls(q, actions, counts, greedy, counts.copy(), updates, count, 1, True)


@rule
def recalled(
    state: int, action: int, reward: float, next_state: int, terminated: bool = False
) -> Transition:
    """A step from memory. Compiled code cannot leave out any of a named tuple's fields."""
    return Transition(state, action, reward, next_state, terminated, False, NO_ACTION, NO_DICE)


@rule
def max_q(table: Table, state: int) -> float:
    """max over a of Q(state, a)."""
    best: float = table.q[state, 0]
    for action in range(1, len(table.actions)):
        best = max(best, table.q[state, action])
    return best


@rule
def td_target(
    step: Transition, gamma: float, future: float, future_action: int = NO_ACTION
) -> Target:
    """R + γ × future, where `future` is what the learner thinks the next state is worth."""
    value = step.reward if step.terminated else step.reward + gamma * future
    # Numba needs every target's fields to have the same types.
    source = int(np.int64(step.next_state))
    return Target(value, step.reward, future, source, future_action, step.terminated)


@rule
def corrected(value: float, target: float, alpha: float) -> float:
    """The value, with a share α of its error corrected."""
    return value + alpha * (target - value)


@rule
def move_towards(
    table: Table, state: int, action: int, target: Target, alpha: float, kind: int = 0
) -> None:
    """Q(S, A) ← Q(S, A) + α × (target − Q(S, A))."""
    old = table.q[state, action]
    new = corrected(old, target.value, alpha)
    turned = set_q(table, state, action, new)
    record(table, Change(state, action, kind, old, new, alpha, 1.0, turned), target)
    # Finding the best actions here is faster than doing it at the next choice.
    best_actions(table, state)


@rule
def set_q(table: Table, state: int, action: int, value: float) -> bool:
    """In a recorded step, says whether that changes the state's best actions."""
    if value == table.q[state, action]:
        return False
    before = best_actions(table, state) if table.recording else 0
    table.q[state, action] = value
    table.changed_at[state, action] = table.now
    table.greedy[state] = 0
    return table.recording and best_actions(table, state) != before


@rule
def best_actions(table: Table, state: int) -> int:
    """One bit for each action that has the state's best value."""
    bits = int(np.int64(table.greedy[state]))
    if not bits:
        best = max_q(table, state)
        for action in range(len(table.actions)):
            bits |= int(table.q[state, action] >= best) << action
        table.greedy[state] = bits
    return bits


@rule
def record(table: Table, change: Change, target: Target) -> None:
    """Add to the step's list of updates."""
    if table.recording and table.update_count[0] < len(table.updates):
        update = table.updates[table.update_count[0]]
        table.update_count[0] += 1
        update["state"], update["action"], update["kind"] = change.state, change.action, change.kind
        update["old"], update["new"], update["turned"] = change.old, change.new, change.turned
        update["alpha"], update["trace"] = change.alpha, change.trace
        update["target"], update["reward"] = target.value, target.reward
        update["future"], update["terminated"] = target.future, target.terminated
        update["source"], update["source_action"] = target.source, target.source_action
