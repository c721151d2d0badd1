"""How much the return differs from one episode to the next, exactly."""

import math

import numpy as np

from lakegame.exact.chain import Chain
from lakegame.exact.portions import portions
from lakegame.worlds.model import Floats

NOISE = 1e-11
"""A variance below this share of the mean square is only rounding."""


def std_return(chain: Chain, starts: Floats, steps: int, mean: float) -> float:
    """Within so many steps, or 0 for no limit. It is infinite where the `mean` return is."""
    if not math.isfinite(mean):
        return math.inf
    square = _mean_square(chain, starts, steps) if steps else _endless_mean_square(chain, starts)
    variance = square - mean**2
    return float(f"{math.sqrt(variance):.10g}") if variance > NOISE * square else 0.0


def _mean_square(chain: Chain, starts: Floats, steps: int) -> float:
    from lakegame.exact.sweeps import add_up_squares

    here, there, total = np.zeros((len(starts), 2)), np.zeros((len(starts), 2)), np.zeros(1)
    here[:, 0] = starts
    arrays = (chain.next_state.astype(np.uint32), chain.chance, chain.goes_on, chain.reward)
    for portion in portions(steps, 2 * chain.next_state.size):
        if add_up_squares(arrays, portion, here, there, total):
            break
    return float(total[0])


def _endless_mean_square(chain: Chain, starts: Floats) -> float:
    """(reward + rest)² = reward² + 2 × reward × rest + rest², and so on for the rest."""
    from lakegame.exact.unlimited import totals

    earned = (chain.chance * chain.reward).sum(axis=1, keepdims=True)
    values = totals(chain, earned)[:, 0]
    rest = np.where(np.isfinite(values), values, 0)[chain.next_state]
    added = chain.chance * chain.reward**2 + 2 * chain.goes_on * chain.reward * rest
    squares = totals(chain, added.sum(axis=1, keepdims=True))[:, 0]
    return float(starts[starts > 0] @ squares[starts > 0])
