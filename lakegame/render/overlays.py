"""The other things that a board can show in place of Q-values."""

import numpy as np

from lakegame.game.desk import Desk
from lakegame.game.values import Values
from lakegame.numerals import brief_count, fitted
from lakegame.render.scene import Overlay


def overlay_for(desk: Desk, values: Values) -> Overlay | None:
    """None for Q-values, and for as long as the truth that an overlay needs is not known."""
    name = desk.lens.overlay
    if name == "Q-values" or not desk.ready:
        return None
    best = values.q.max(axis=1)
    if name == "state value":
        return Overlay(name, best, lambda state, width: fitted(best[state], width))
    if name == "policy":
        return Overlay(name, best, arrows=True)
    if name == "visits":
        visits = desk.run.tries.sum(axis=1)
        return Overlay(name, visits, lambda state, _: brief_count(visits[state]), counts=True)

    truth = desk.truth.solution(desk.run.settings.gamma)
    if truth is None:
        return None
    everywhere = desk.world.playable
    if name == "error":
        error = abs(values.q - truth.q).max(axis=1)
        return Overlay(name, error, lambda state, width: fitted(error[state], width), everywhere)

    chosen = values.q.argmax(axis=1)
    wrong = ~truth.best_actions[np.arange(len(chosen)), chosen] & everywhere
    symbols = [action.symbol for action in desk.world.kind.actions]

    def correction(state: int, _: int) -> str:
        return f"{symbols[chosen[state]]}✗{symbols[truth.policy[state]]}" if wrong[state] else "✓"

    return Overlay(name, wrong, correction, everywhere, verdicts=True)
