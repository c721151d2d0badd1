"""The actions that a loop took, beside the values that it had to choose by."""

from functools import cached_property
from typing import Any

import numpy as np

from lakegame.worlds.model import Flags, Floats, Ints

MOST_JUDGED = 60_000
FEWEST_CHOICES = 100
"""How many steps chance alone would take off the best action, before ε is measured."""
ENOUGH = 25
"""Times that something should have happened, before its absence means anything."""
SURE = 4
"""Standard deviations."""


class ActionsTaken:
    def __init__(self, rows: Floats, actions: Ints, allowed: Flags | None = None) -> None:
        """`allowed` is for a loop that plays with a mask."""
        self.allowed = np.ones(rows.shape, bool) if allowed is None else allowed
        self.rows, self.actions = np.where(self.allowed, rows, -np.inf), actions
        self.best: Flags = self.rows == self.rows.max(axis=1, keepdims=True)
        self.strayed: Flags = ~self.best[np.arange(len(rows)), actions]
        """Whether it passed over a better action."""
        self.could_stray: Floats = 1 - self.best.sum(axis=1) / self.allowed.sum(axis=1)
        """The chance that a random action would."""

    @cached_property
    def ties_go_first(self) -> bool:
        """Whether the first of tied actions is taken far more often than chance would have it."""
        tied = self.could_stray == 0
        if tied.sum() < FEWEST_CHOICES:
            tied = (self.best.sum(axis=1) > 1) & ~self.strayed
        took_first = self.actions == self.best.argmax(axis=1)
        return beats_chance(took_first[tied], 1 / self.best[tied].sum(axis=1))

    def epsilon(self, which: Any = slice(None), fewest: int = FEWEST_CHOICES) -> float | None:
        """How often it explored in some of its steps, if enough of them tell."""
        strayed, could_stray = self.strayed[which], self.could_stray[which]
        if could_stray.sum() < fewest and self.ties_go_first:
            strayed = (self.actions != self.best.argmax(axis=1))[which]
            could_stray = 1 - 1 / self.allowed[which].sum(axis=1)
        if could_stray.sum() < fewest:
            return None
        return min(float(strayed.sum() / could_stray.sum()), 1.0)

    @property
    def never_drawn(self) -> list[int]:
        """The actions that exploring leaves out, while it takes the others."""
        count = self.rows.shape[1]
        taken, strayed_to = (
            np.bincount(a, minlength=count) for a in (self.actions, self.actions[self.strayed])
        )
        if not taken.all() and (taken >= ENOUGH).sum() >= max(count - 2, 3):
            return [action for action in range(count) if not taken[action]]
        could = (self.allowed & ~self.best)[self.strayed].sum(axis=0)
        missing = (strayed_to == 0) & (could >= ENOUGH * count)
        return np.flatnonzero(missing).tolist() if np.count_nonzero(strayed_to) >= 3 else []


def beats_chance(happened: Flags, chances: Floats) -> bool:
    spread = np.sqrt((chances * (1 - chances)).sum())
    return bool(happened.sum() - chances.sum() > SURE * max(spread, 1))


def exploring_in_words(early: float | None, late: float | None) -> str:
    if early is None or late is None:
        return "Too few steps had a clear best action to tell how much it explores."
    if round(early, 2) == round(late, 2):
        return f"It explored on about {early:.0%} of its steps."
    return f"It explored on about {early:.0%} of its early steps and {late:.0%} of its late ones."
