"""The other things that a board can show in place of Q-values."""

import numpy as np

from lakegame.exact.solving import Solution
from lakegame.numerals import brief_count, fitted
from lakegame.render.boards.scene import Overlay
from lakegame.worlds.model import Floats, Ints


def overlay_for(name: str, q: Floats, tries: Ints, truth: Solution | None) -> Overlay | None:
    """None for the values themselves, and until the truth that an overlay needs is known."""
    if name == "state value":
        best = q.max(axis=1)
        return Overlay(name, best, lambda state, width: fitted(best[state], width))
    if name == "policy":
        return Overlay(name, q.max(axis=1), arrows=True)
    if name == "visits":
        visits = tries.sum(axis=1)
        return Overlay(name, visits, lambda state, _: brief_count(visits[state]), counts=True)
    if name == "error" and truth:
        error, everywhere = abs(q - truth.q).max(axis=1), truth.world.playable
        return Overlay(name, error, lambda state, width: fitted(error[state], width), everywhere)
    if name == "mistakes" and truth:
        return _mistakes(q, truth)
    return None


def _mistakes(q: Floats, truth: Solution) -> Overlay:
    chosen, everywhere = q.argmax(axis=1), truth.world.playable
    wrong = ~truth.best_actions[np.arange(len(chosen)), chosen] & everywhere
    symbols = [action.symbol for action in truth.world.kind.actions]

    def correction(state: int, _: int) -> str:
        return f"{symbols[chosen[state]]}✗{symbols[truth.policy[state]]}" if wrong[state] else "✓"

    return Overlay("mistakes", wrong, correction, everywhere, verdicts=True)
