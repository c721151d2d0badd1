"""What a board's colours and signs mean."""

from collections.abc import Iterator

from lakegame.base.numerals import brief_count, fitted
from lakegame.render.boards.glyphs import painter_of
from lakegame.render.boards.scene import Scene
from lakegame.render.look import HEAT_LEVELS, Ink
from lakegame.render.text import Line, Span, badge, muted, tint

SIGNS = {
    "◆": "An update, on its way from the cell that it learns from.",
    "●": "A trace: the larger it is, the more that move is updated.",
    "✗": "The agent's choice, and then the optimal one.",
}
FRAMES = {
    "updated": ("updated", "The cell whose value has just been updated."),
    "source": ("source", "The cell that it learned from."),
    "flagged": ("bad", "A cell where something is wrong."),
    "selected": ("accent", "The selected cell."),
}


def heat_scales(scene: Scene) -> Iterator[Line]:
    """From the fullest to the shortest."""
    overlay = scene.overlay
    name = overlay.name if overlay else "value"
    if overlay and overlay.verdicts:
        yield [badge("bad", " ✗ "), f" {int(overlay.amounts.sum()):,} ", Span(name, key="o")]
        return
    if scene.scale[0] != scene.scale[1]:
        low, high = (_end_of_scale(end, scene.decimals) for end in scene.scale)
        for lead, cells in ((f"{name} ", 12), (f"{name.split()[-1]} ", 6), ("", 5)):
            levels = (round(cell * (HEAT_LEVELS - 1) / (cells - 1)) for cell in range(cells))
            ramp = [Span("█", Ink(f"heat{level}")) for level in levels]
            yield [Span(lead, Ink("muted"), "o"), f"{low} ", *ramp, f" {high}"]
    if overlay:
        yield [muted(name)]


def _end_of_scale(amount: float, decimals: int) -> str:
    return brief_count(amount) if 1e5 <= amount < 1e15 else fitted(amount, 5, decimals)


def legend(scene: Scene, drawn: str) -> Iterator[tuple[Span, str]]:
    """Only what is on the board, which was `drawn` with these characters."""
    for symbol, meaning in painter_of(scene.world).key:
        if symbol.text in drawn:
            yield symbol, f"The {meaning}."
    if scene.world.rules.exits:
        yield badge("gain", "+1"), "An exit. It ends the game, and pays its number."
    if scene.world.rules.wind:
        yield tint("accent", "↑2", True), "Wind: a move from this column ends so many rows higher."
    if scene.known.any():
        yield Span("███", Ink("heat18")), "The warmer a cell, the more it is worth."
    if scene.every_value and scene.has_room_for_every_value:
        yield Span(".52"), "Each move's value, on the side that it goes to."
    elif scene.known.any() and not scene.overlay:
        yield Span("→ .52"), "A cell's best move, and its value. Plain cells have learned nothing."
    if len(scene.route) > 1:
        yield badge("route", " → "), "Dark arrows are on its likeliest way to win."
    if scene.also_updated:
        yield Span("███", Ink("glow:heat8")), "Other cells that the same step updated."
    for sign, meaning in SIGNS.items():
        if sign in drawn:
            yield Span(sign), meaning
    for why in dict.fromkeys(scene.frames().values()):
        if why in FRAMES:
            colour, meaning = FRAMES[why]
            yield tint(colour, "[ ]", bold=True), meaning
