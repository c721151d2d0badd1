"""The other things that a board can show in place of each cell's best action and value."""

import numpy as np

from lakegame.base.numerals import brief_count
from lakegame.exact.solving import Solution
from lakegame.render.boards.scene import Overlay
from lakegame.worlds.model import Floats, Ints


def overlay_for(name: str, q: Floats, tries: Ints, truth: Solution | None) -> Overlay | None:
    """None for the values themselves, and until the truth that an overlay needs is known."""
    if name == "state value":
        return Overlay(name, q.max(axis=1))
    if name == "policy":
        return Overlay("best value", q.max(axis=1), arrows=True, numbers=False)
    if name == "visits":
        visits = tries.sum(axis=1)
        return Overlay(name, visits, visits > 0, label=lambda state: brief_count(visits[state]))
    if name == "error" and truth:
        return Overlay(name, abs(q - truth.q).max(axis=1), truth.world.playable)
    if name == "mistakes" and truth:
        return _mistakes(q, truth)
    return None


def _mistakes(q: Floats, truth: Solution) -> Overlay:
    chosen, everywhere = q.argmax(axis=1), truth.world.playable
    wrong = ~truth.best_actions[np.arange(len(chosen)), chosen] & everywhere
    symbols = [action.symbol for action in truth.world.kind.actions]

    def correction(state: int) -> str:
        return f"{symbols[chosen[state]]}✗{symbols[truth.policy[state]]}" if wrong[state] else "✓"

    return Overlay("mistakes", wrong, everywhere, label=correction, verdicts=True)
