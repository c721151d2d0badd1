"""What commands print: JSON, or a page with a score between random and optimal play."""

import json
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress
from rich.segment import Segment, Segments

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import Score
from lakegame.numerals import mean, percent
from lakegame.render.boards.board import paint_board
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import PRINTED
from lakegame.render.plain import in_ascii
from lakegame.render.text import Line, as_text, length, muted, strong, tint
from lakegame.render.values import Values
from lakegame.storage.preferences import remembered
from lakegame.worlds.world import World

PATIENCE = 0.5


def yardsticks(world: World, gamma: float | None) -> dict[str, Any]:
    """What every score stands beside, for JSON."""
    standards = standards_of(world)
    solution = standards.solution(gamma)
    return {
        "world": world.name,
        "random": asdict(standards.random),
        "optimal": asdict(solution.score) | {"gamma": solution.gamma},
        "ceiling": asdict(standards.ceiling),
    }


def finding_as_json(finding: Finding) -> dict[str, Any]:
    return {name: getattr(finding, name) for name in ("cause", "evidence", "fix", "kind", "alarm")}


def print_json(result: dict[str, Any]) -> None:
    def finite(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: finite(part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return [finite(part) for part in value]
        return None if isinstance(value, float) and not math.isfinite(value) else value

    click.echo(json.dumps(finite(result), allow_nan=False))


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Appears only in a terminal, and only if the work lasts."""
    console, began = Console(stderr=True), time.perf_counter()
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task(label, total=total)

    def report(done: int) -> None:
        bar.update(task, completed=done)
        if time.perf_counter() - began > PATIENCE:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


class Page:
    """Standard output, in colour where that is a terminal."""

    def __init__(self) -> None:
        self._console = Console()
        self.width = min(max(self._console.width, 60), 100)
        self._ascii = remembered().ascii
        self.raised = bool(self._console.color_system) and not (
            self._console.no_color or self._ascii
        )

    def show(self, canvas: Canvas) -> None:
        for y in range(canvas.height):
            *segments, last = canvas.segments(y, PRINTED) or [Segment("")]
            if not (last.style and last.style.bgcolor):
                last = Segment(last.text.rstrip(), last.style)
            self._print([*segments, last, Segment.line()])

    def say(self, *lines: Line | str) -> None:
        for line in lines:
            self._print(as_text(line, PRINTED).render(self._console, end="\n"))

    def paragraph(self, line: Line | str) -> None:
        """Wrapped and indented."""
        for part in as_text(line, PRINTED).wrap(self._console, self.width - 3):
            part.rstrip()
            self._print([Segment("  "), *part.render(self._console, end="\n")])

    def _print(self, segments: Iterable[Segment]) -> None:
        if self._ascii:
            segments = [each._replace(text=in_ascii(each.text)) for each in segments]
        self._console.print(Segments(segments), crop=False, end="")

    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)
    ) -> None:
        """Columns as wide as they need; those not in `left` are aligned to the right."""
        rows = [header, *rows]
        widths = [max(length(row[column]) for row in rows) for column in range(len(header))]
        for index, row in enumerate(rows):
            gaps = (" " * (width - length(cell)) for cell, width in zip(row, widths, strict=True))
            cells = [
                c + gap if n in left else gap + c
                for n, (c, gap) in enumerate(zip(row, gaps, strict=True))
            ]
            text = "   ".join(cells)
            self.say([text if index else strong(text)])

    def heading(self, world: World, notes: Sequence[str] = ()) -> None:
        self.say([strong(world.title), muted(f" ({world.name}: {world.variation})")], *notes)

    def board(self, scene: Scene) -> None:
        rows = scene.world.kind.rows
        height = 17 if rows <= 8 else min(rows, 40)
        self.show(paint_board(scene, self.width, height, self.raised))

    def policy(self, world: World, values: Values, flagged: Sequence[int] = ()) -> None:
        """The best actions on the board. Taxi's depend on the fare, so one is picked."""
        focus = flagged[0] if flagged else int(world.model.starts.argmax())
        self.board(Scene(world, values, focus, flagged=flagged))
        if world.kind.other_parts:
            self.say([muted(f"Shown for: {world.kind.describe(focus).partition('; ')[2]}.")])

    def scores(self, columns: dict[str, Score], world: World, gamma: float | None) -> None:
        standards = standards_of(world)
        solution, most = standards.solution(gamma), standards.ceiling
        columns = columns | {"random": standards.random, "optimal": solution.score}
        rows = [
            ["wins", *(percent(score.win_rate, 2) for score in columns.values())],
            ["return", *(mean(score.mean_return) for score in columns.values())],
            ["steps", *(mean(score.mean_steps) for score in columns.values())],
            ["penalties", *(mean(score.mean_penalties) for score in columns.values())],
            ["reward per move", *(mean(score.reward_per_move, 3) for score in columns.values())],
        ]
        top = f"{percent(most.win_rate, 2)} wins, return {mean(most.mean_return)}"
        self.say("")
        self.table(["", *(name.rjust(9) for name in columns)], rows)
        self.say(
            "",
            [muted(f"Exact means for one episode. Optimal is best at γ {solution.gamma:g}.")],
            [muted(f"The ceiling for any play is {top}.")],
        )

    def findings(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            colour, sign = ("bad", "!") if finding.alarm else ("good", "✓")
            self.say("", [tint(colour, f"{sign} {finding.cause}", bold=True)])
            self.paragraph(finding.evidence)
            if finding.alarm:
                self.paragraph([strong("Fix: "), finding.fix])
