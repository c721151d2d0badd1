"""The usual wrong ways to write the update, and the values that each would give."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check.judging.updates import Updates
from lakegame.worlds.model import Floats

Formula = Callable[[Updates, Floats, float, float], Floats]
"""The new values, from what the next states are worth, α and γ."""


def targets(u: Updates, future: Floats, gamma: float) -> Floats:
    return np.where(u.terminated, u.reward, u.reward + gamma * future)


def towards(u: Updates, target: Floats, alpha: float | Floats) -> Floats:
    return u.old + alpha * (target - u.old)


def right(u: Updates, future: Floats, alpha: float | Floats, gamma: float) -> Floats:
    return towards(u, targets(u, future, gamma), alpha)


def with_future(wrong: Callable[[Updates], Floats]) -> Formula:
    return lambda u, _, alpha, gamma: right(u, wrong(u), alpha, gamma)


class Mistake(NamedTuple):
    kind: str
    cause: str
    """`{q}`, `{state}` and the like stand for the script's own names."""
    formula: Formula
    needs_settings: bool = False
    """Whether it is the right rule at some other α or γ, so that these must be known."""


IN_THE_TARGET = (
    Mistake("wrong-row", "the maximum is over the wrong row: that of {state}, not of {next_state}",
            with_future(lambda u: u.row.max(axis=1))),
    Mistake("one-cell", "it takes one cell of {next_row}, that of {action}, and not the best",
            with_future(lambda u: u.next_row[np.arange(len(u)), u.action])),
    Mistake("max-from-zero", "the maximum starts at 0, so it cannot be negative",
            with_future(lambda u: np.maximum(u.best, 0))),
    Mistake("argmax", "it uses argmax, the best action's number, in place of max",
            with_future(lambda u: u.next_row.argmax(axis=1))),
    Mistake("min", "it uses the worst next value in place of the best",
            with_future(lambda u: u.next_row.min(axis=1))),
    Mistake("sum", "it adds up the next values, in place of taking the best",
            with_future(lambda u: u.next_row.sum(axis=1))),
    Mistake("no-future", "a term is missing: the future, {gamma} times the next state's value",
            lambda u, f, a, g: towards(u, u.reward, a)),
    Mistake("no-reward", "a term is missing: the reward",
            lambda u, f, a, g: towards(u, targets(u, f, g) - u.reward, a)),
    Mistake("no-gamma", "a term is missing: {gamma}",
            lambda u, f, a, g: right(u, f, a, 1), needs_settings=True),
    Mistake("gamma-added", "{gamma} is added to the future, which it should multiply",
            lambda u, f, a, g: towards(u, u.reward + g + f, a), needs_settings=True),
    Mistake("future-subtracted", "the future is taken from the reward, not added to it",
            lambda u, f, a, g: right(u, -f, a, g)),
    Mistake("bracket", "a bracket is misplaced: {gamma} multiplies only the future, not `- {cell}`",
            lambda u, f, a, g: towards(u, targets(u, f, g) + (1 - g) * u.old, a)),
)  # fmt: skip
MISTAKES = (
    *IN_THE_TARGET,
    Mistake("no-error", "a term is missing: `- {cell}` inside the brackets, or the (1 - {alpha})",
            lambda u, f, a, g: u.old + a * targets(u, f, g)),
    Mistake("best-as-old", "it takes the best value of {state} for the old one, in place of {cell}",
            lambda u, f, a, g: (1 - a) * u.row.max(axis=1) + a * targets(u, f, g)),
    Mistake("best-as-old", "it takes the best value of {state} for the old one, in place of {cell}",
            lambda u, f, a, g: u.old + a * (targets(u, f, g) - u.row.max(axis=1))),
    Mistake("no-old-value", "a term is missing: the old value; use += or add {cell}",
            lambda u, f, a, g: a * (targets(u, f, g) - u.old)),
    Mistake("old-value-lost", "a term is missing, or inside a bracket: (1 - {alpha}) * {cell}",
            lambda u, f, a, g: a * targets(u, f, g), needs_settings=True),
    Mistake("old-value-twice", "the old value is added twice: use = here, not +=",
            lambda u, f, a, g: u.old + right(u, f, a, g)),
    Mistake("two-forms", "it has both (1 - {alpha}) and `- {cell}`, and needs only one of them",
            lambda u, f, a, g: right(u, f, a, g) - a * u.old, needs_settings=True),
    Mistake("no-alpha", "a term is missing: {alpha}",
            lambda u, f, a, g: targets(u, f, g), needs_settings=True),
    Mistake("no-brackets", "the brackets are missing, so {alpha} multiplies only the reward",
            lambda u, f, a, g: targets(u, f, g) - (1 - a) * u.reward, needs_settings=True),
    Mistake("blend-swapped", "{alpha} and 1 - {alpha} are swapped",
            lambda u, f, a, g: right(u, f, 1 - a, g), needs_settings=True),
    Mistake("rates-swapped", "{alpha} and {gamma} are swapped",
            lambda u, f, a, g: right(u, f, g, a), needs_settings=True),
    Mistake("sign", "the error has the wrong sign",
            lambda u, f, a, g: right(u, f, -a, g)),
)  # fmt: skip
DOUBLE_MISTAKES = (
    Mistake("wrong-row", "the argmax is over the wrong row: that of {state}, not of {next_state}",
            with_future(lambda u: u.other_row[np.arange(len(u)), u.row.argmax(axis=1)])),
    Mistake("own-table", "each table values its own best action, which is Q-learning twice",
            with_future(lambda u: u.best)),
)  # fmt: skip
FUTURE_KEPT = Mistake(
    "future-kept",
    "the future is kept after the end; when the game is over, the target is just the reward",
    lambda u, f, a, g: towards(u, u.reward + g * f, a),
)
MATTERS = 0.1
"""A future after the end matters if it is this share of the largest reward."""


def harmless_endings(
    u: Updates, future: Floats, alpha: float, gamma: float, largest_reward: float
) -> dict[str, Floats]:
    """The other ways to learn from an episode's last step, each under what is said of it.

    Each has the values that it gives, and NaN where it does not apply.
    """
    is_small = u.terminated & (abs(future) <= MATTERS * largest_reward)
    return {
        "It takes a time-out for an end, which lowers some values a little.": np.where(
            u.truncated, towards(u, u.reward, alpha), np.nan
        ),
        "At an episode's end it sets the value to the reward outright.": np.where(
            u.terminated | u.truncated, u.reward, np.nan
        ),
        "It adds a future after the end, which is harmless while that is near 0.": np.where(
            is_small, FUTURE_KEPT.formula(u, future, alpha, gamma), np.nan
        ),
    }


USUAL_NAMES = {
    "cell": "q[state, action]",
    "next_row": "q[next_state]",
    **{name: name for name in ("state", "action", "reward", "next_state", "alpha", "gamma")},
}
