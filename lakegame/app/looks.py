"""Our looks, as Textual's themes and filters."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from lakegame.render.look import Look, look_for
from lakegame.render.plain import in_ascii


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=in_ascii(segment.text)) for segment in segments]


class NoControls(LineFilter):
    """Escape codes in a file's name, or pasted into a field, must not reach the terminal."""

    _CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each
            if each.text.isprintable()
            else each._replace(text=each.text.translate(self._CONTROLS))
            for each in segments
        ]


ASCII = AsciiOnly()
NO_CONTROLS = NoControls()


def styles_beside(source: str) -> str:
    """A module's `.tcss`. As `CSS_PATH` it would have all styles parsed again, on a key press."""
    return Path(source).with_suffix(".tcss").read_text("utf-8")


def theme_name(light: bool, projector: bool) -> str:
    return f"{'light' if light else 'dark'}-{'projector' if projector else 'desk'}"


def is_touch(app: App[Any]) -> bool:
    """Whether there are buttons beside the game, and no keys."""
    return app.has_class("-touch")


def look_of(app: App[Any]) -> Look:
    shade, _, use = app.theme.partition("-")
    return look_for(shade == "light", use == "projector", _has_few_colours(app))


def themes(app: App[Any]) -> Iterator[Theme]:
    for light, projector in product((False, True), repeat=2):
        colour = look_for(light, projector, _has_few_colours(app)).colour
        yield Theme(
            name=theme_name(light, projector),
            dark=not light,
            primary=colour("accent"),
            accent=colour("updated"),
            foreground=colour("text"),
            background=colour("page"),
            surface=colour("panel"),
            panel=colour("track"),
            success=colour("good"),
            error=colour("bad"),
            variables={
                "text-muted": colour("muted"),
                "text-disabled": colour("muted"),
                "block-cursor-foreground": colour("on:accent"),
                "block-cursor-blurred-foreground": colour("on:accent"),
                "block-cursor-blurred-background": colour("accent"),
                "block-cursor-blurred-text-style": "bold",
                "button-color-foreground": colour("on:accent"),
                "input-selection-background": colour("track"),
                "scrollbar": colour("dim"),
                "scrollbar-background": colour("panel"),
            },
        )


def _has_few_colours(app: App[Any]) -> bool:
    return app.console.color_system != "truecolor"
