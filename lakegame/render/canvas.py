"""A rectangle of styled characters, and the parts of it that answer the mouse."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from lakegame.render.look import Ink, Look
from lakegame.render.text import Line, length, spans, wrap


class Zone(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    kind: str
    """`key` gives a command, `point` a number, `track` a share and `board` a cell."""
    name: str = ""
    number: int = 0
    first_cell: tuple[int, int] = (0, 0)
    cell_size: tuple[int, int] = (1, 1)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def share(self, x: int) -> float:
        return min(max((x - self.x) / max(self.width - 1, 1), 0), 1)

    def cell(self, x: int, y: int) -> tuple[int, int]:
        (row, column), (width, height) = self.first_cell, self.cell_size
        return row + (y - self.y) // height, column + (x - self.x) // width


class Canvas:
    """Whatever is drawn outside it is cut off."""

    def __init__(self, width: int, height: int, background: str = "page") -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        self.background = background
        blank = Ink("text", background)
        self.characters = [[" "] * self.width for _ in range(self.height)]
        self.inks = [[blank] * self.width for _ in range(self.height)]
        self.zones: list[Zone] = []

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.characters)

    def put(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Write in one ink, and return where the text ends."""
        cells = list(text) if text.isascii() and text.isprintable() else _cells(text)
        if ink.background is None:
            ink = Ink(ink.colour, self.background, ink.bold)
        self._place(x, y, cells, [ink] * len(cells))
        return x + len(cells)

    def write(self, x: int, y: int, line: Line | str) -> int:
        for span in spans(line):
            start, x = x, self.put(x, y, span.text, span.ink)
            if span.key:
                self.zones.append(Zone(start, y, x - start, 1, "key", span.key))
        return x

    def centre(self, y: int, line: Line | str) -> None:
        self.write((self.width - length(line)) // 2, y, line)

    def right(self, y: int, line: Line | str, margin: int = 0) -> None:
        self.write(self.width - margin - length(line), y, line)

    def paragraphs(self, y: int, lines: Iterable[Line | str], margin: int = 0) -> int:
        """Write wrapped lines downwards, and return the next free row."""
        for line in lines:
            for part in wrap(line, self.width - 2 * margin):
                self.write(margin, y, part)
                y += 1
        return y

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        for row in range(other.height):
            self._place(x, y + row, other.characters[row], other.inks[row])
        for zone in other.zones:
            self.zones.append(zone._replace(x=zone.x + x, y=zone.y + y))

    def segments(self, y: int, look: Look) -> list[Segment]:
        row, result, start = self.characters[y], [], 0
        for ink, run in groupby(self.inks[y]):
            end = start + len(list(run))
            result.append(Segment("".join(row[start:end]), look.style(ink)))
            start = end
        return result

    def _place(self, x: int, y: int, characters: list[str], inks: list[Ink]) -> None:
        if not 0 <= y < self.height:
            return
        if x < 0 or x + len(characters) > self.width:
            seen = slice(max(-x, 0), max(self.width - x, 0))
            characters, inks, x = characters[seen], inks[seen], max(x, 0)
        end = x + len(characters)
        self.characters[y][x:end], self.inks[y][x:end] = characters, inks


def _cells(text: str) -> list[str]:
    """One entry for each column. Control characters in a file's name must not reach a terminal."""
    if text.isprintable() and max(text, default="") < "\u2e80" and cell_len(text) == len(text):
        return list(text)
    cells: list[str] = []
    for character in text:
        character = character if character.isprintable() else "?"
        if (width := cell_len(character)) == 0 and cells:
            cells[-1] += character
        elif width:
            cells += [character, ""][:width]
    return cells
