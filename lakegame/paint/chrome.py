"""The top and bottom lines of the screen."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from lakegame.figures import fitted
from lakegame.game.mode import Command, distinct
from lakegame.game.session import TABS
from lakegame.paint.canvas import Canvas
from lakegame.paint.look import HEAT_LEVELS, Ink
from lakegame.paint.scene import Scene
from lakegame.paint.text import Line, Span, badge, first_that_fits, joined, length, muted

KEY_SIGNS = {"left": "←", "up": "↑", "down": "↓", "right": "→", "escape": "esc"}


def paint_header(canvas: Canvas, tab: str, title: str, scene: Scene) -> None:
    x = 0
    for number, name in enumerate(TABS, 1):
        label = f"{number} {name.capitalize()}"
        chip = Span(f" {label} ", Ink("muted"), str(number))
        x = canvas.write(x, 0, [badge("accent", f"[{label}]") if name == tab else chip])
    x = canvas.write(x + 2, 0, [Span(title, Ink(bold=True), "w")])
    canvas.right(0, first_that_fits(canvas.width - x - 3, *_legends(scene), ""), margin=1)


def _legends(scene: Scene) -> Iterable[Line]:
    if scene.scale[0] == scene.scale[1]:
        return
    low, high = (fitted(end, 4) for end in scene.scale)
    for name, cells, signs in (("best value ", 12, True), ("value ", 8, False), ("", 6, False)):
        levels = (round(cell * (HEAT_LEVELS - 1) / (cells - 1)) for cell in range(cells))
        ramp = [Span("█", Ink(f"heat{level}")) for level in levels]
        lead = muted("· untried   + tied   " * signs + name)
        yield [lead, f"{low} ", *ramp, f" {high}"]


def paint_footer(canvas: Canvas, commands: Iterable[Command], always: Sequence[Command]) -> None:
    """As many keys as fit, in their order, with the first two of `always` on the right."""
    commands = [*commands, *always[2:]]
    tail = joined(_entries(always[:2]), "  ")
    canvas.right(0, tail, margin=1)
    x = 1
    for entry in _entries(commands):
        if x + length(entry) + 2 >= canvas.width - length(tail):
            break
        x = canvas.write(x, 0, entry) + 2


def _entries(commands: Iterable[Command]) -> Iterable[Line]:
    for hint, group in groupby(distinct(commands), lambda command: command.hint):
        if hint:
            keys = [
                Span(KEY_SIGNS.get(command.key, command.key), Ink("accent", bold=True), command.key)
                for command in group
            ]
            yield [*keys, Span(f" {hint}", Ink("muted"), keys[0].key)]
