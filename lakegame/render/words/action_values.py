"""One state's values, as numbers and as dots on a scale."""

from collections.abc import Sequence
from typing import NamedTuple

from lakegame.numerals import fitted
from lakegame.render.text import Line, Span, badge, length, muted, strong, tint
from lakegame.render.values import Values
from lakegame.worlds.world import World

LEAST_SPREAD = 0.02
"""The scale covers at least this share of the best value, so that a hair does not look a mile."""


class StateValues(NamedTuple):
    world: World
    values: Values
    state: int
    chosen: int | None = None
    updated: bool = False
    """Whether the chosen action's value has just been learned."""
    chances: Sequence[float] = ()


def meaning_lines(world: World, state: int, width: int) -> list[Line]:
    """The state in words. Its number of lines is the same for all of a world's states."""
    meaning = world.kind.describe(state)
    return [[muted(line)] for line in (meaning.split("; ", 1) if width < 60 else [meaning])]


def value_lines(shown: StateValues, width: int) -> list[Line]:
    """Dots, not bars: the scale runs from the worst value to the best, and need not start at 0."""
    world, values, state, chosen, updated, chances = shown
    title: Line = [strong(values.name), muted(" · "), f"state {state}"]
    if chances and width - length(title) > 6:
        title = [*title, muted("chance".rjust(width - length(title)))]
    lines = [title, *meaning_lines(world, state, width)]

    row, tried = values.q[state].tolist(), values.tried[state].tolist()
    best = values.best_of(row) if len(values.best_of(row)) < world.actions else ()
    high = max(row)
    low = min(*row, high - LEAST_SPREAD * abs(high))
    label_width = max(len(str(action)) for action in world.kind.actions)
    tags = ("best", "tied", "new ", "    ") if width >= 38 else ("*", "=", "·", " ")
    digits = 6 if width >= 38 else 5
    scale = max(width - label_width - digits - len(tags[0]) - 4 - (4 if chances else 0), 2)
    for action, name in enumerate(world.kind.actions):
        tag = tags[3] if tried[action] else tags[2]
        if action in best:
            tag = tags[0] if len(best) == 1 else tags[1]
        colour = "good" if action in best else "accent" if tried[action] else "muted"
        share = (row[action] - low) / (high - low) if best else None
        label, number = str(name).ljust(label_width), fitted(row[action], digits)
        lines.append([
            tint("updated", f"▸{label} ", bold=True) if action == chosen else f" {label} ",
            *_dot(share, scale, colour),
            " " * (1 + digits - len(number)),
            badge("updated", number) if action == chosen and updated else number,
            tint("good" if action in best else "muted", f" {tag}"),
            muted(f"{100 * chances[action]:3.0f}%" if chances else ""),
        ])  # fmt: skip
    axis = _axis(low, high, scale + 2) if best else ""
    return [*lines, [muted(" " * (label_width + 1) + axis)]]


def _dot(share: float | None, width: int, colour: str) -> list[Span]:
    if share is None:
        return [tint("track", "┄" * width)]
    # Only the best reaches the end, however near the next one is.
    place = width - 1 if share >= 1 else min(round(share * (width - 1)), width - 2)
    rest = width - 1 - place
    return [tint("track", "┄" * place), tint(colour, "●"), tint("track", "┄" * rest)]


def _axis(low: float, high: float, width: int) -> str:
    digits = min((width - 1) // 2, 5)
    left, right = fitted(low, digits), fitted(high, digits)
    return left + right.rjust(width - len(left))
