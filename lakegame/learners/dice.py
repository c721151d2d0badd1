"""Chance. A step's luck depends on the seed and the step's number alone.

So pausing or steering never shifts what comes later, and any step can be taken again.
"""

from typing import NamedTuple

import numpy as np

from lakegame.learners.rule import rule

SIDES = 2**32
"""A roll is a whole number below this."""


class Dice(NamedTuple):
    key: np.uint64
    step: int

    @classmethod
    def of(cls, seed: int, step: int = 0) -> "Dice":
        return cls(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0], step)


@rule
def choice_rolls(dice: Dice) -> tuple[int, int]:
    """Whether to explore, and which action."""
    return _halves(_split_mix(dice.key, 2 * dice.step))


@rule
def world_rolls(dice: Dice) -> tuple[int, int]:
    """How a move comes out, and where the next episode starts."""
    return _halves(_split_mix(dice.key, 2 * dice.step + 1))


@rule
def learner_rolls(dice: Dice, turn: int) -> tuple[int, int]:
    """As many more as a learner wants, one pair for each turn."""
    return _halves(_split_mix(_split_mix(dice.key, -dice.step), turn))


@rule
def coin_toss(dice: Dice) -> int:
    """0 or 1."""
    return world_rolls(dice)[1] & 1


@rule
def one_of(count: int, roll: int) -> int:
    """A number from 0 to count − 1, each as likely as the rest."""
    return (roll * count) >> 32


@rule
def _split_mix(key: np.uint64, count: int) -> np.uint64:
    """The count-th number of the SplitMix64 stream. NumPy's functions overflow without warning."""
    bits = np.add(key, np.multiply(np.uint64(np.int64(count)), np.uint64(0x9E3779B97F4A7C15)))
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), np.uint64(0xBF58476D1CE4E5B9))
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), np.uint64(0x94D049BB133111EB))
    mixed: np.uint64 = bits ^ (bits >> np.uint64(31))
    return mixed


@rule
def _halves(bits: np.uint64) -> tuple[int, int]:
    return int(np.int64(bits >> np.uint64(32))), int(np.int64(bits & np.uint64(SIDES - 1)))
