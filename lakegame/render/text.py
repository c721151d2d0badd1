"""Lines of styled words. Text is never parsed, so a user's text can only ever be text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from lakegame.render.look import Ink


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


def key(name: str) -> Span:
    """A key to press, or to click."""
    return Span(name, Ink("accent", bold=True), name)


def spans(line: Line | str) -> list[Span]:
    parts = [line] if isinstance(line, str) else line
    return [Span(part) if isinstance(part, str) else part for part in parts]


def length(line: Line | str) -> int:
    return sum(cell_len(span.text) for span in spans(line))


def wrap(line: Line | str, width: int) -> list[Line]:
    """Break at spaces."""
    if length(line) <= width:
        return [spans(line)]
    # A word can run across spans, as a stressed number and its full stop do.
    words: list[list[Span]] = [[]]
    for span in spans(line):
        for piece in re.findall(r"\S+|\s+", span.text):
            if words[-1] and words[-1][-1].text.isspace() and not piece.isspace():
                words.append([])
            words[-1].append(span._replace(text=piece))
    lines: list[list[Span]] = [[]]
    for word in words:
        needed = cell_len("".join(piece.text for piece in word).rstrip())
        if lines[-1] and length(lines[-1]) + needed > width:
            lines.append([])
        lines[-1] += word
        while length(lines[-1]) > width + 1 and len(lines[-1]) == 1 < width:  # A long path, say.
            [span] = lines[-1]
            lines[-1:] = [
                [span._replace(text=span.text[:width])],
                [span._replace(text=span.text[width:])],
            ]
    return list(lines)


def joined(parts: Iterable[Line | str], between: Span | str = " · ") -> Line:
    line: list[Span | str] = []
    for part in parts:
        line += [muted(between) if isinstance(between, str) else between, *spans(part)]
    return line[1:]


def with_note(width: int, line: Line, *notes: str) -> Line:
    """A line, followed by the first of the notes that fits."""
    note = next((note for note in notes if length(line) + len(note) <= width), "")
    return [*line, muted(note)]


def first_that_fits(width: int, *lines: Line | str) -> Line:
    return spans(next((line for line in lines if length(line) <= width), lines[-1]))
