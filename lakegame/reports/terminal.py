"""A report on standard output, in colour where that is a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.segment import Segment, Segments

from lakegame.render.art.picture import paint_picture
from lakegame.render.boards.board import paint_board
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import PRINTED
from lakegame.render.plain import in_ascii
from lakegame.render.text import Line, as_text, length, strong
from lakegame.reports.report import Report
from lakegame.storage.preferences import remembered


class TerminalReport(Report):
    def __init__(self) -> None:
        self._console = Console()
        self.width = min(max(self._console.width, 60), 100)
        self.ascii_only = remembered().ascii
        colours = self._console.color_system in ("256", "truecolor") and not self._console.no_color
        self.paint = paint_picture if colours and not self.ascii_only else paint_board

    def say(self, *lines: Line | str) -> None:
        for line in lines:
            self._print(as_text(line, PRINTED).render(self._console, end="\n"))

    def paragraph(self, line: Line | str, indented: bool = True) -> None:
        for part in as_text(line, PRINTED).wrap(self._console, self.width - 3):
            part.rstrip()
            self._print([Segment("  " if indented else ""), *part.render(self._console, end="\n")])

    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)
    ) -> None:
        rows = [header, *rows]
        widths = [max(length(row[column]) for row in rows) for column in range(len(header))]
        for index, row in enumerate(rows):
            cells = []
            for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
                gap = " " * (width - length(cell))
                cells.append(cell + gap if column in left else gap + cell)
            text = "   ".join(cells)
            self.say([text if index else strong(text)])

    def show(self, canvas: Canvas, title: Line | str = "") -> None:
        if title:
            self.say("", title)
        for y in range(canvas.height):
            *segments, last = canvas.segments(y, PRINTED) or [Segment("")]
            if not (last.style and last.style.bgcolor):
                last = Segment(last.text.rstrip(), last.style)
            self._print([*segments, last, Segment.line()])

    def board(self, scene: Scene, caption: str = "") -> None:
        rows = scene.world.kind.rows
        height = 17 if rows <= 8 else min(rows, 40)
        self.say("")
        self.show(self.paint(scene, self.width, height))
        if caption:
            self.note(caption)

    def _print(self, segments: Iterable[Segment]) -> None:
        if self.ascii_only:
            segments = [each._replace(text=in_ascii(each.text)) for each in segments]
        self._console.print(Segments(segments), crop=False, end="")
