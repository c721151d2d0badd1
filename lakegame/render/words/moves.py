"""Sentences that several views share."""

from lakegame.base.numerals import a_chance, chance, signed
from lakegame.render.boards.glyphs import painter_of
from lakegame.render.text import Line, Span, joined, muted, strong, tint
from lakegame.worlds.world import Move, World


def reward(amount: float) -> Span:
    colour = "good" if amount > 0 else "bad" if amount < -1 else "text"
    return tint(colour, signed(amount), bold=amount != 0)


def move_made(world: World, move: Move, who: str, whom: str) -> Line:
    """As in "You chose →, the ice sent you ↓"."""
    kind = world.kind
    line: list[Span | str] = [f"{who} chose ", strong(kind.actions[move.action].symbol)]
    if move.slipped:
        went = kind.actions[move.went].symbol
        line += [", ", tint("updated", f"{kind.slip_cause} sent {whom} {went}", bold=True)]
        line += [] if world.event(move) else [muted(f" ({a_chance(move.chance)})")]
    if event := world.event(move):
        line += [f" and {who.lower()} {event}" if move.slipped else f" and {event}"]
    return [*line, ". Reward ", reward(move.reward), "."]


def slipping(world: World) -> str:
    if not world.rules.slippery:
        return ""
    rate = world.rules.success_rate
    share = f"{chance(rate)} moves".replace("% ", "% of ")
    straight = f"only {share} go straight; the rest" if rate else "all moves"
    return f"Mind {world.kind.slip_cause}: {straight} slip sideways."


def board_key(world: World) -> Line:
    symbols = painter_of(world).key_for(world)
    return joined(([symbol, muted(f" {meaning}")] for symbol, meaning in symbols), "   ")
