"""One state's values, as numbers and as bars from zero."""

from typing import NamedTuple

from lakegame.base.numerals import fitted
from lakegame.render.text import Line, Span, badge, muted, strong, tint
from lakegame.render.values import Values
from lakegame.worlds.world import World

DIGITS, MOST_DIGITS = 5, 7
BEST, UNTRIED = " best", "not tried"


class StateValues(NamedTuple):
    world: World
    values: Values
    state: int
    chosen: int | None = None
    updated: bool = False
    """Whether the chosen action's value has just been learned."""


def value_lines(shown: StateValues, spaced: bool, width: int) -> list[Line]:
    world, values, state, chosen, updated = shown
    about = world.kind.describe(state).partition("; ")[2] or "what each move is worth there"
    lines: list[Line] = [[strong(f"{values.name} · state {state}")], [muted(about)]]
    row, tried = values.q[state].tolist(), values.tried[state].tolist()
    best = values.best_of(row) if len(values.best_of(row)) < world.actions else ()
    low, high = min(*row, 0), max(*row, 0)
    label_width = max(len(str(action)) for action in world.kind.actions) + 1
    digits = _digits_that_tell_the_best(row, best)
    room = max(width - label_width - digits - len(BEST) - 1, 2)
    for action, name in enumerate(world.kind.actions):
        colour = "good" if action in best else "bad" if row[action] < 0 else "dim"
        bar = _bar(row[action], low, high, room, colour)
        if not tried[action] and room >= len(UNTRIED):
            bar = [muted(UNTRIED.ljust(room))]
        label, text = str(name).ljust(label_width), fitted(row[action], digits, digits - 2)
        number = tint("good", text, bold=True) if action in best else Span(text)
        lines += [[]] * spaced
        lines.append([
            tint("updated", label, bold=True) if action == chosen else label,
            *bar,
            " " * (1 + digits - len(text)),
            badge("updated", text) if action == chosen and updated else number,
            tint("good", BEST if action in best else ""),
        ])  # fmt: skip
    return lines


def _digits_that_tell_the_best(row: list[float], best: tuple[int, ...]) -> int:
    for digits in range(DIGITS, MOST_DIGITS):
        texts = [fitted(value, digits, digits - 2) for value in row]
        if not best or texts.count(texts[best[0]]) <= len(best):
            return digits
    return MOST_DIGITS


def _bar(value: float, low: float, high: float, width: int, colour: str) -> list[Span | str]:
    """Losses go to the left of zero, and gains to its right."""
    if not value:
        return [" " * width]
    zero = min(max(round(width * -low / (high - low)), low < 0), width - (high > 0))
    room, end = (width - zero, high) if value > 0 else (zero, low)
    # A value below the best always gets a shorter bar, however close it is.
    is_behind = 0 < value < high * (1 - 1e-9)
    cells = max(min(round(room * value / end), room - is_behind), 1)
    start = zero if value > 0 else zero - cells
    return [" " * start, tint(colour, "▇" * cells), " " * (width - start - cells)]
