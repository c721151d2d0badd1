"""Sliders and other tracks."""

from lakegame.game.sliders import SLIDERS, Sliders
from lakegame.numerals import plain
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.text import badge, muted, strong, tint


def paint_track(canvas: Canvas, x: int, y: int, width: int, share: float, name: str) -> None:
    knob = round(share * (width - 1))
    done, rest = "━" * knob, "─" * (width - 1 - knob)
    canvas.write(x, y, [tint("accent", done), strong("●"), tint("track", rest)])
    canvas.zones.append(Zone(x, y, width, 1, "track", name))


def paint_sliders(
    canvas: Canvas, y: int, sliders: Sliders, scheduled: list[str], words: bool = False
) -> None:
    """The `scheduled` ones move by themselves as training goes on."""
    roomy = canvas.width >= 38
    for row, (name, value) in enumerate(sliders.values().items(), y):
        slider = SLIDERS[name]
        label = f"{slider.symbol} {slider.word:9}" if roomy else slider.symbol
        number = f"{value:.3f}" if value >= 0.001 or not value else plain(value, 1)
        if slider.stops[-1] > 1:
            number = plain(value, 3)
        if words:
            label, number = f"{slider.word:8}", f"{value:>5.3g}"
        held = sliders.held == name
        heading = badge("accent", f"▸{label}") if held else strong(f" {label}")
        x = canvas.write(
            0, row, [heading, f" {number:5}", muted("↘ " if name in scheduled else "  ")]
        )
        paint_track(canvas, x, row, canvas.width - x, slider.share(value), name)
