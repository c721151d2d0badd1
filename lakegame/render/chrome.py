"""The top and bottom lines of the screen."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from lakegame.game.mode import Command, distinct
from lakegame.game.session import TABS, Session
from lakegame.numerals import brief_count, fitted
from lakegame.render.canvas import Canvas
from lakegame.render.look import HEAT_LEVELS, Ink
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, badge, first_that_fits, joined, length, muted

WAYS_OUT = ("escape", "m", "w", "?")
KEY_SIGNS = {
    "left": "←",
    "up": "↑",
    "down": "↓",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


def paint_header(canvas: Canvas, session: Session, title: Line, scene: Scene) -> None:
    x = 0
    for number, name in enumerate(TABS, 1):
        label = f"{number} {name.capitalize()}"
        chip = Span(f" {label} ", Ink("muted"), str(number))
        x = canvas.write(
            x,
            0,
            [
                badge("accent", f"[{label}]")
                if name == session.tab and not session.activity
                else chip
            ],
        )
    if session.what_if:
        x = canvas.write(x + 1, 0, [badge("updated", " WHAT IF ", "t")]) - 1
    x = canvas.write(x + 2, 0, title)
    canvas.right(0, first_that_fits(canvas.width - x - 2, *_legends(scene), ""), margin=1)


def _legends(scene: Scene) -> Iterable[Line]:
    """From the fullest to the shortest."""
    overlay = scene.overlay
    name = overlay.name if overlay else "best value"
    if overlay and overlay.verdicts:
        yield [badge("bad", " ✗ "), f" {int(overlay.amounts.sum()):,} ", Span(name, key="o")]
        return
    if scene.scale[0] != scene.scale[1]:
        counts = overlay and overlay.counts
        low, high = (brief_count(end) if counts else fitted(end, 4) for end in scene.scale)
        signs = "" if overlay else "· untried   + tied   "
        for lead, cells in ((f"{signs}{name} ", 12), (f"{name.split()[-1]} ", 6), ("", 5)):
            levels = (round(cell * (HEAT_LEVELS - 1) / (cells - 1)) for cell in range(cells))
            ramp = [Span("█", Ink(f"heat{level}")) for level in levels]
            yield [Span(lead, Ink("muted"), "o"), f"{low} ", *ramp, f" {high}"]
    if overlay:
        yield [muted(name)]


def paint_footer(canvas: Canvas, commands: Sequence[Command], most: int) -> None:
    """As many keys as fit, in their order. Those that lead elsewhere are always on the right."""
    ways_out = [c for key in WAYS_OUT for c in distinct(commands) if c.key == key]
    leaving = any(command.key == "escape" and command.hint for command in ways_out)
    ways_out = [command for command in ways_out if not (leaving and command.key in ("m", "w"))]
    if canvas.width < 100 and len(list(_entries(commands))) > 12:
        ways_out = [command for command in ways_out if command.key != "w"]
    commands = [command for command in distinct(commands) if command.key not in WAYS_OUT]
    tail = joined(_entries(ways_out), "  ")
    canvas.right(0, tail, margin=1)
    x = 1
    for entry in list(_entries(commands))[:most]:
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
