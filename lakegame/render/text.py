"""Lines of styled words. Text is never parsed, so a user's text can only ever be text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from lakegame.base.numerals import printable
from lakegame.render.look import Ink, Look


class Span(NamedTuple):
    text: str
    ink: Ink = Ink()
    key: str = ""
    """The command that a click on it gives."""


Line = Sequence[Span | str]


def tint(colour: str, text: str, bold: bool = False) -> Span:
    return Span(text, Ink(colour, bold=bold))


def muted(text: str) -> Span:
    return tint("muted", text)


def strong(text: str) -> Span:
    return tint("text", text, bold=True)


def badge(colour: str, text: str, key: str = "") -> Span:
    return Span(text, Ink(f"on:{colour}", colour, bold=True), key)


def key(name: str, shown: str = "") -> Span:
    """A key to press, or to click."""
    return Span(shown or name, Ink("accent", bold=True), name)


def is_key(span: Span) -> bool:
    """Whether it is a key's own name, and not other words that can be clicked."""
    return bool(span.key) and span == key(span.key)


def spans(line: Line | str) -> list[Span]:
    parts = [line] if isinstance(line, str) else line
    return [Span(part) if isinstance(part, str) else part for part in parts]


def plain_text(line: Line | str) -> str:
    return "".join(span.text for span in spans(line))


def length(line: Line | str) -> int:
    return sum(cell_len(span.text) for span in spans(line))


def joined(parts: Iterable[Line | str], between: Span | str = " · ") -> Line:
    line: list[Span | str] = []
    for part in parts:
        line += [muted(between) if isinstance(between, str) else between, *spans(part)]
    return line[1:]


def as_text(line: Line | str, look: Look) -> Text:
    """For Rich to wrap and print."""
    return Text.assemble(
        *((printable(span.text).replace("\n", "?"), look.style(span.ink)) for span in spans(line))
    )
