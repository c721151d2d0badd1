"""The usual wrong ways to write the update, and the values that each would give."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check.updates import Updates
from lakegame.learners.table import corrected
from lakegame.worlds.model import Floats

Formula = Callable[[Updates, Floats, float, float], Floats]
"""The new values, from what the next states are worth, α and γ."""


def targets(u: Updates, future: Floats, gamma: float) -> Floats:
    return np.where(u.terminated, u.reward, u.reward + gamma * future)


def towards(u: Updates, target: Floats, alpha: float) -> Floats:
    return np.asarray(corrected(u.old, target, alpha))  # type: ignore[arg-type]


def right(u: Updates, future: Floats, alpha: float, gamma: float) -> Floats:
    return towards(u, targets(u, future, gamma), alpha)


def with_future(wrong: Callable[[Updates], Floats]) -> Formula:
    return lambda u, _, alpha, gamma: right(u, wrong(u), alpha, gamma)


class Mistake(NamedTuple):
    kind: str
    cause: str
    """`{q}`, `{state}` and the like stand for the script's own names."""
    formula: Formula
    part: str
    """Where it is written: in the `future`, the `target`, or the `sum` that uses α."""
    needs_settings: bool = False
    """Whether it is the right rule at some other α or γ, so that these must be known."""


MISTAKES = (
    Mistake("wrong-row", "the maximum is over the wrong row: that of {state}, not of {next_state}",
            with_future(lambda u: u.row.max(axis=1)), "future"),
    Mistake("one-cell", "it takes one cell of {next_row}, that of {action}, and not the best",
            with_future(lambda u: u.next_row[np.arange(len(u)), u.action]), "future"),
    Mistake("max-from-zero", "the maximum starts at 0, so it cannot be negative",
            with_future(lambda u: np.maximum(u.best, 0)), "future"),
    Mistake("argmax", "it uses argmax, the best action's number, in place of max",
            with_future(lambda u: u.next_row.argmax(axis=1)), "future"),
    Mistake("min", "it uses the worst next value in place of the best",
            with_future(lambda u: u.next_row.min(axis=1)), "future"),
    Mistake("sum", "it adds up the next values, in place of taking the best",
            with_future(lambda u: u.next_row.sum(axis=1)), "future"),
    Mistake("no-future", "a term is missing: the future, {gamma} times the next state's value",
            lambda u, f, a, g: towards(u, u.reward, a), "target"),
    Mistake("no-reward", "a term is missing: the reward",
            lambda u, f, a, g: towards(u, targets(u, f, g) - u.reward, a), "target"),
    Mistake("no-gamma", "a term is missing: {gamma}",
            lambda u, f, a, g: right(u, f, a, 1), "target", needs_settings=True),
    Mistake("future-subtracted", "the future is taken from the reward, not added to it",
            lambda u, f, a, g: right(u, -f, a, g), "target"),
    Mistake("bracket", "a bracket is misplaced: {gamma} multiplies only the future, not `- {cell}`",
            lambda u, f, a, g: towards(u, targets(u, f, g) + (1 - g) * u.old, a), "target"),
    Mistake("no-error", "a term is missing: `- {cell}` inside the brackets, or the (1 - {alpha})",
            lambda u, f, a, g: u.old + a * targets(u, f, g), "sum"),
    Mistake("no-old-value", "a term is missing: the old value; use += or add {cell}",
            lambda u, f, a, g: a * (targets(u, f, g) - u.old), "sum"),
    Mistake("old-value-lost", "a term is missing, or inside a bracket: (1 - {alpha}) * {cell}",
            lambda u, f, a, g: a * targets(u, f, g), "sum", needs_settings=True),
    Mistake("old-value-twice", "the old value is added twice: use = here, not +=",
            lambda u, f, a, g: u.old + right(u, f, a, g), "sum"),
    Mistake("no-alpha", "a term is missing: {alpha}",
            lambda u, f, a, g: targets(u, f, g), "sum", needs_settings=True),
    Mistake("no-brackets", "the brackets are missing, so {alpha} multiplies only the reward",
            lambda u, f, a, g: targets(u, f, g) - (1 - a) * u.reward, "sum", needs_settings=True),
    Mistake("blend-swapped", "{alpha} and 1 - {alpha} are swapped",
            lambda u, f, a, g: right(u, f, 1 - a, g), "sum", needs_settings=True),
    Mistake("rates-swapped", "{alpha} and {gamma} are swapped",
            lambda u, f, a, g: right(u, f, g, a), "sum", needs_settings=True),
    Mistake("sign", "the error has the wrong sign",
            lambda u, f, a, g: right(u, f, -a, g), "sum"),
)  # fmt: skip
FUTURE_KEPT = Mistake(
    "future-kept",
    "the future is kept after the end; when the game is over, the target is just the reward",
    lambda u, f, a, g: towards(u, u.reward + g * f, a),
    "target",
)
TIME_OUT = Mistake(
    "time-out",
    "the future is dropped on a time-out; only `terminated` should drop it",
    lambda u, f, a, g: right(u, np.where(u.truncated, 0, f), a, g),
    "target",
)
# On a lake, several mistakes can give the same values. Then the code tells which it is.
SIGNS = {"min": r"\bmin\(", "sum": r"\bsum\(", "bracket": r"{gamma} \* \(.* - "}


def likeliest_first(code: str, gamma: str) -> list[Mistake]:
    """For an update that is written like this, and calls γ by that name."""
    signs = {kind: sign.replace("{gamma}", re.escape(gamma)) for kind, sign in SIGNS.items()}
    return sorted(MISTAKES, key=lambda m: not (m.kind in signs and re.search(signs[m.kind], code)))


USUAL_NAMES = {
    "q": "q",
    "cell": "q[state, action]",
    "next_row": "q[next_state]",
    **{name: name for name in ("state", "action", "reward", "next_state", "alpha", "gamma")},
}
