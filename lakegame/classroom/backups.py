"""Bellman backups to work by hand.

A backup works from any estimates. These come from short runs of Q-learning, so each sheet differs.
"""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lakegame.base.errors import InputError
from lakegame.base.numerals import exact_chance
from lakegame.classroom.worksheets import TOO_FEW, as_printed, as_typed
from lakegame.training.run import Run
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

TABLES_TRIED, STATES_TRIED = 400, 8


class PrintedOutcome(NamedTuple):
    chance: str
    """As it is printed, such as 0.8 or 1/3."""
    reward: Decimal
    next_state: int
    value: Decimal | None
    """None where the game ends."""


class Backup(NamedTuple):
    state: int
    gamma: Decimal
    outcomes: tuple[tuple[PrintedOutcome, ...], ...]
    """By action."""

    @property
    def sums(self) -> list[Fraction]:
        return [sum(map(self._share, outcomes), Fraction()) for outcomes in self.outcomes]

    @property
    def answer(self) -> Fraction:
        return max(self.sums)

    def _share(self, outcome: PrintedOutcome) -> Fraction:
        worth = outcome.reward + self.gamma * (outcome.value or 0)
        return Fraction(outcome.chance) * Fraction(worth)


def draw_backups(
    world: World, students: int, problems: int, seed: int, gamma: float
) -> list[list[Backup]]:
    used: set[tuple[Fraction, ...]] = set()
    dice = np.random.default_rng(seed)
    sheets = []
    for _ in range(students):
        run = Run(world, alpha=0.5, gamma=gamma, epsilon=0.5, seed=int(dice.integers(2**62)))
        run.advance(2_000_000, until="reward")
        sheets.append([_draw(run, dice, used) for _ in range(problems)])
    return sheets


def _draw(run: Run, dice: np.random.Generator, used: set[tuple[Fraction, ...]]) -> Backup:
    """One whose actions differ, and which is on no other sheet."""
    for _ in range(TABLES_TRIED):
        run.advance(int(dice.integers(20, 200)))
        values = run.q.max(axis=1)
        for state in dice.choice(np.flatnonzero(run.tries.any(axis=1)), STATES_TRIED).tolist():
            backup = _backup(run.world, run.settings.gamma, values, state)
            sums = tuple(backup.sums)
            if sums not in used and len(set(sums)) > 1 and abs(max(sums)) >= 0.01:
                used.add(sums)
                return backup
    raise InputError(TOO_FEW)


def _backup(world: World, gamma: float, values: Floats, state: int) -> Backup:
    def outcomes(action: int) -> tuple[PrintedOutcome, ...]:
        return tuple(
            PrintedOutcome(
                exact_chance(move.chance),
                as_typed(move.reward),
                move.next_state,
                None if move.terminated else as_printed(values[move.next_state]),
            )
            for move in world.moves(state, action)
        )

    return Backup(state, as_typed(gamma), tuple(map(outcomes, range(world.actions))))
