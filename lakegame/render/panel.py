"""The Q panel: one state's values as bars and numbers."""

from collections.abc import Sequence

from lakegame.game.values import Values
from lakegame.numerals import fitted
from lakegame.render.canvas import Canvas
from lakegame.render.text import badge, muted, strong, tint
from lakegame.worlds.world import World


def bar(value: float, low: float, high: float, width: int) -> str:
    """A bar from zero, on a scale that includes zero."""
    cells = (width - (low < 0 < high)) / ((high - low) or 1)
    zero = min(-int(low * cells // 1), width)
    whole, half = divmod(max(round(abs(value) * cells * 2), value != 0), 2)
    if value >= 0:
        drawn = " " * zero + "▄" * whole + "▖" * half
    else:
        drawn = ("▗" * half + "▄" * whole).rjust(zero)
    return drawn.ljust(width)[:width]


def paint_values(
    canvas: Canvas,
    y: int,
    world: World,
    values: Values,
    state: int,
    chosen: int | None = None,
    updated: bool = False,
    chances: Sequence[float] = (),
) -> int:
    """Draw the panel from row y on, and return the next free row."""
    kind = world.kind
    canvas.write(0, y, [strong(values.name), muted(" · "), f"state {state}"])
    if chances and canvas.width - len(f"{values.name} · state {state}") > 6:
        canvas.right(y, [muted("chance")])
    y = paint_meaning(canvas, y + 1, world, state)

    row, tried = values.q[state].tolist(), values.tried[state].tolist()
    best = values.best_of(row)
    # Against the whole table a value can be seen to grow, but bars on both sides need the room.
    low = min(*row, 0)
    high = max(*row, 0) if low < 0 else float(values.q.max())
    label_width = max(len(str(action)) for action in kind.actions)
    roomy = canvas.width >= 38
    digits = 6 if roomy else 5
    bar_width = canvas.width - label_width - digits - 8 - 4 * bool(chances) - 2 * roomy
    tags = ("best", "tied", "new ", "    ")
    if bar_width < 5:
        tags, bar_width = ("*", "=", "·", " "), bar_width + 3
    for action, name in enumerate(kind.actions):
        leads = action in best and len(best) < world.actions
        label, number = str(name).ljust(label_width), fitted(row[action], digits)
        colour = "good" if leads else "accent" if tried[action] else "muted"
        best_tag, tied_tag, new_tag, no_tag = tags
        tag = no_tag if tried[action] else new_tag
        if leads:
            tag = best_tag if len(best) == 1 else tied_tag
        is_chosen = action == chosen
        canvas.write(0, y, [
            tint("updated", "▸" if is_chosen else " ", bold=True),
            tint("updated", label, bold=True) if is_chosen else label,
            " ",
            tint(colour, bar(row[action], low, high, bar_width)),
            " " * (1 + digits - len(number)),
            badge("updated", number) if is_chosen and updated else number,
            tint("good" if leads else "muted", f" {tag}"),
        ])  # fmt: skip
        if chances:
            canvas.right(y, [muted(f"{100 * chances[action]:.0f}%")])
        y += 1
    return y


def paint_meaning(canvas: Canvas, y: int, world: World, state: int) -> int:
    """The state in words."""
    meaning = world.kind.describe(state)
    lines = meaning.split("; ", 1) if canvas.width < 60 else [meaning]
    for row, line in enumerate(lines, y):
        canvas.write(0, row, [muted(line)])
    return y + len(lines)
