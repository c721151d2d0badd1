"""Why an action is the best: what it leads to."""

from collections import Counter
from typing import NamedTuple

from lakegame.base.numerals import figure, signed
from lakegame.exact.solving import Solution
from lakegame.worlds.world import Move

OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


class Reason(NamedTuple):
    text: str
    named: tuple[int, ...] = ()
    """The states that it speaks of."""


def why_best(truth: Solution, state: int, best: int) -> Reason:
    world, kind = truth.world, truth.world.kind
    others = [a for a in range(world.actions) if not truth.best_actions[state, a]]
    if not world.has_choices:
        return Reason("There is no other action.")
    if not others:
        return Reason("No reason: all actions are equally good.")
    moves = world.moves(state, best)
    risks = world.step_means[state, :, 3]
    risky = [action for action in kind.moves if risks[action] > 0]
    safest = bool(risky) and [best] == [action for action in kind.moves if action not in risky]
    only_safe = f"It alone cannot end in a {kind.hazard}."
    slips = any(move.slipped for move in moves)
    if slips and moves[0].next_state == state and not moves[0].slipped:
        back = kind.actions[kind.action_for(OPPOSITE[kind.actions[best].key]) or 0].symbol
        why = only_safe if safest else f"So it rules out {back}, and slips do the moving."
        return Reason(f"Into the wall, on purpose: a move never slips backwards. {why}")
    if safest:
        return Reason(only_safe)

    tied = [kind.actions[a].symbol for a in range(world.actions) if a not in (best, *others)]
    rival = max(others, key=lambda action: truth.q[state, action])
    rival_moves = world.moves(state, rival)
    ours, theirs = _particular(moves, rival_moves), _particular(rival_moves, moves)
    leads, would = ("leads", "leads") if len(moves) == 1 else ("can lead", "would lead")
    outcomes = [_outcome(truth, move) for move in (ours, theirs)]
    if ours.reward != theirs.reward and not any(m.won or m.penalty for m in (ours, theirs)):
        outcomes = [
            f"{_outcome(truth, move)}, for {signed(move.reward)}" for move in (ours, theirs)
        ]
    symbol = kind.actions[rival].symbol
    text = f"It {leads} {outcomes[0]}, where the next best, {symbol}, {would} {outcomes[1]}."
    if tied:
        text = f"{' and '.join(tied)} {'are' if tied[1:] else 'is'} just as good. {text}"
    return Reason(text, (ours.next_state, theirs.next_state))


def _particular(moves: list[Move], others: list[Move]) -> Move:
    """The outcome whose chance differs most in favour of the first action."""
    gains: Counter[tuple[int, float]] = Counter()
    for sign, outcomes in ((1, moves), (-1, others)):
        for move in outcomes:
            gains[move.next_state, move.reward] += sign * round(move.chance * 10**9)
    return max(moves, key=lambda move: gains[move.next_state, move.reward])


def _outcome(truth: Solution, move: Move) -> str:
    if move.won:
        return "to the win"
    if move.penalty:
        return f"to a {truth.world.kind.hazard}"
    if move.next_state == move.state:
        return "nowhere"
    return f"to state {move.next_state}, worth {figure(truth.values[move.next_state])}"
