"""Styled text that wraps. Its keys can be clicked, and its terms explain themselves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.style import Style
from textual.widget import Widget

from lakegame.app.looks import look_of
from lakegame.base.numerals import printable
from lakegame.render.look import Ink, Look
from lakegame.render.text import Line, spans
from lakegame.render.words.terms import meaning_at

if TYPE_CHECKING:
    from lakegame.app.app import LakeGame

Text = Sequence[Line | str]


@dataclass
class KeyClicked(Message):
    key: str


class Lines(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Lines { height: auto; }"

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._make: Callable[[int], Text] = lambda width: ()
        self._made: Text = ()

    def show(self, text: Text | Callable[[int], Text]) -> bool:
        """Take lines, or a way to make them for a width. Say whether they are new."""
        make = text if callable(text) else lambda width: text
        reword = cast("LakeGame", self.app).reword
        self._make = lambda width: reword(make(width))
        width, height = self.size
        before, self._made = self._made, self._make(width)
        if self._made == before:
            return False
        fixed = self.styles.height and not self.styles.height.is_auto
        self.refresh(layout=not fixed and (not width or self._height(self._made, width) != height))
        return True

    def render(self) -> Content:
        return as_content(self._make(self.size.width), look_of(self.app))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height(self._make(width), width)

    def _height(self, text: Text, width: int) -> int:
        if not text or self.styles.text_wrap == "nowrap":
            return len(text)
        return as_content(text, look_of(self.app)).get_height(
            self.styles.get_rules(), max(width, 1)
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (key := event.style.meta.get("key")):
            self.post_message(KeyClicked(key))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if place := event.get_content_offset(self):
            self.tooltip = meaning_at(self.render_line(place.y).text, place.x)


def as_content(text: Text, look: Look) -> Content:
    """Nothing is parsed as markup."""
    parts: list[tuple[str, Style] | str] = []
    for line in text:
        parts += [(printable(span.text), _style(look, span.ink, span.key)) for span in spans(line)]
        parts.append("\n")
    return Content.assemble(*parts[:-1])


@lru_cache(maxsize=1024)
def _style(look: Look, ink: Ink, key: str) -> Style:
    style = Style.from_rich_style(look.style(ink))
    return style + Style.from_meta({"key": key}) if key else style
