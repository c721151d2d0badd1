"""A rectangle of styled characters: a board, a chart or a timeline."""

from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment

from lakegame.render.boards.grid import Grid
from lakegame.render.look import Ink, Look
from lakegame.render.text import Line, length, spans


class Canvas:
    """Whatever is drawn outside it is cut off."""

    def __init__(self, width: int, height: int, background: str = "page") -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        self.background = background
        blank = Ink("text", background)
        self.characters = [[" "] * self.width for _ in range(self.height)]
        self.inks = [[blank] * self.width for _ in range(self.height)]
        self.grid: Grid | None = None
        """Where the cells are, if this is a board."""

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
            x = self.put(x, y, span.text, span.ink)
        return x

    def centre(self, y: int, line: Line | str) -> None:
        self.write((self.width - length(line)) // 2, y, line)

    def right(self, y: int, line: Line | str, margin: int = 0) -> None:
        self.write(self.width - margin - length(line), y, line)

    def ground_at(self, x: int, y: int) -> str:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return (self.inks[y][x].background if inside else None) or self.background

    def is_free(self, x: int, y: int, width: int) -> bool:
        """Whether something can be drawn there with no number under it."""
        under = self.characters[y][max(x, 0) : x + width] if 0 <= y < self.height else []
        return not any(character.isalnum() or character in ".-←↑↓→" for character in under)

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        for row in range(other.height):
            self._place(x, y + row, other.characters[row], other.inks[row])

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
