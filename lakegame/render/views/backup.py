"""An action's value, written out as the sum over its outcomes."""

from lakegame.numerals import fitted, percent, plain
from lakegame.render.text import Line, Span, joined, muted, strong, tint
from lakegame.worlds.kind import MOVES
from lakegame.worlds.model import Floats
from lakegame.worlds.world import Move, World


def backup_line(
    world: World, gamma: float, values: Floats, state: int, action: int, best: bool
) -> Line:
    moves = world.moves(state, action)
    worths = [
        move.reward + (0 if move.terminated else gamma * values[move.next_state]) for move in moves
    ]
    total = sum(move.chance * worth for move, worth in zip(moves, worths, strict=True))
    head = f"{world.kind.actions[action].symbol} {fitted(total, 5):>5}"
    outcomes = (_outcome(world, move, worth) for move, worth in zip(moves, worths, strict=True))
    return [
        tint("good", head, bold=True) if best else strong(head),
        " = ",
        *joined(outcomes, " + "),
    ]


def backup_note(gamma: float, value: str) -> Line:
    return [muted(f"Each outcome: chance × (reward + {plain(gamma)} × {value} there)")]


def _outcome(world: World, move: Move, worth: float) -> Line:
    if move.action >= MOVES:
        return [muted(f"{plain(move.reward)}, then {fitted(worth - move.reward, 5)}")]
    symbol = world.kind.actions[move.went].symbol
    place: Span = muted(f"{symbol} to {move.next_state}".ljust(8))
    if move.won:
        place = tint("good", f"{symbol} goal  ")
    elif move.penalty:
        place = tint("bad", f"{symbol} {world.kind.hazard:6}")
    elif move.next_state == move.state:
        place = muted(f"{symbol} wall  ")
    return [f"{percent(move.chance):>3} ", place, f" {fitted(worth, 5):5}"]
