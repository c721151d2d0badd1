"""Our looks, for Textual's own widgets."""

from collections.abc import Iterator
from itertools import product

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from lakegame.render.look import look_for
from lakegame.render.plain import in_ascii


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=in_ascii(segment.text)) for segment in segments]


class NoControls(LineFilter):
    """Escape codes in a file's name, or pasted into a field, must not reach the terminal."""

    _CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(self._CONTROLS)) for each in segments]


ASCII = AsciiOnly()
NO_CONTROLS = NoControls()


def theme_name(light: bool, projector: bool) -> str:
    return "lakegame" + "-light" * light + "-projector" * projector


def themes() -> Iterator[Theme]:
    for light, projector in product((False, True), repeat=2):
        colour = look_for(light, projector).colour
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
            variables={"block-cursor-foreground": colour("on:accent")},
        )
