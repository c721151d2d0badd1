"""An action's value, written out as the sum over its outcomes."""

from lakegame.base.numerals import exact_chance, figure, plain
from lakegame.render.text import Line, Span, joined, muted, strong, tint
from lakegame.render.words.sums import bracketed, printed_terms
from lakegame.worlds.model import Floats
from lakegame.worlds.world import Move, World


def backup_line(
    world: World, gamma: float, values: Floats, state: int, action: int, best: bool
) -> Line:
    moves = world.moves(state, action)
    chances = [move.chance for move in moves]
    worths = [
        move.reward if move.terminated else move.reward + gamma * values[move.next_state]
        for move in moves
    ]

    def mean(*worths: float) -> float:
        return sum(chance * worth for chance, worth in zip(chances, worths, strict=True))

    total = figure(mean(*worths))
    head = f"{world.kind.actions[action].symbol} {total}"
    name = tint("good", head, bold=True) if best else strong(head)
    if len(moves) == 1 and not moves[0].terminated:
        working = _one_step(moves[0], gamma, values, total)
        return [name, f" = {working} ", _place(world, moves[0])]
    outcomes: list[Line] = [
        [_share(move.chance), bracketed(worth), " ", _place(world, move)]
        for move, worth in zip(moves, printed_terms(worths, mean, total), strict=True)
    ]
    return [name, " = ", *joined(outcomes, Span(" + "))]


def unworked_backup_line(
    world: World, gamma: float, values: Floats, state: int, action: int
) -> Line:
    """The same sum, left for the reader."""
    terms = []
    for move in world.moves(state, action):
        value = bracketed(figure(values[move.next_state]))
        ahead = f" + {value}" if gamma == 1 else f" + {plain(gamma)}×{value}"
        terms.append(
            f"{_share(move.chance)}({plain(move.reward)}{'' if move.terminated else ahead})"
        )
    return [strong(f"{world.kind.actions[action].symbol} "), " + ".join(terms)]


def backup_note(gamma: float, value: str) -> Line:
    return [muted(f"Each outcome: chance × (reward + {plain(gamma)} × {value} there)")]


def worked_note(world: World, gamma: float, values: Floats, state: int, action: int) -> Line:
    """How one outcome's worth follows from a value on the board."""
    moves = world.moves(state, action) if world.playable[state] else []
    move = next((move for move in moves if not move.terminated), None)
    if move is None or len(moves) == 1:
        return backup_note(gamma, "last value")
    worth = figure(move.reward + gamma * values[move.next_state])
    working = f": {_one_step(move, gamma, values, worth)} = {worth}"
    return [_place(world, move), muted(f"{working} (reward + γ × last value)")]


def _one_step(move: Move, gamma: float, values: Floats, result: str) -> str:
    """Reward + γ × the value ahead, with enough digits to give the printed result."""
    terms = (move.reward, gamma, values[move.next_state])
    reward, discount, ahead = printed_terms(terms, lambda r, g, v: r + g * v, result, (0, 1))
    return f"{reward} + {discount}×{bracketed(ahead)}"


def _share(chance: float) -> str:
    return "" if chance == 1 else f"{exact_chance(chance)}×"


def _place(world: World, move: Move) -> Span:
    if move.won:
        return tint("good", world.kind.goal)
    if move.penalty:
        return tint("bad", world.kind.hazard)
    if move.next_state == move.state and world.kind.actions[move.action].is_move:
        return muted("wall")
    return tint("source", f"to {move.next_state}")
