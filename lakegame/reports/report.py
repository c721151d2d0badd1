"""What reports are made of. A terminal and a notebook each lay these parts out their own way."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.standards import standards_of
from lakegame.base.numerals import headline, mean, measure_verb, percent
from lakegame.exact.route import likeliest_route, shown_start
from lakegame.exact.scoring import Score
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.chart import AXIS, Chart, paint_chart
from lakegame.render.text import Line, muted, spans, strong, tint
from lakegame.render.values import Values
from lakegame.worlds.world import World

CHART_HEIGHT = 12


class Report(ABC):
    width: int
    """In characters."""
    paint: Callable[[Scene, int, int], Canvas]
    """Draws a board, with art where there is colour for it."""
    ascii_only = False

    @abstractmethod
    def say(self, *lines: Line | str) -> None: ...

    @abstractmethod
    def paragraph(self, line: Line | str, indented: bool = True) -> None:
        """Wrapped."""

    @abstractmethod
    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)
    ) -> None:
        """The columns that are not in `left` are aligned to the right."""

    @abstractmethod
    def show(self, canvas: Canvas, title: Line | str = "") -> None: ...

    @abstractmethod
    def board(self, scene: Scene, caption: str = "") -> None: ...

    def note(self, *lines: str) -> None:
        self.say(*([muted(line)] for line in lines))

    def answer(self, *sentences: Line) -> None:
        """What the reader came for, which goes first."""
        for sentence in sentences:
            bold = [span._replace(ink=span.ink._replace(bold=True)) for span in spans(sentence)]
            self.paragraph(bold, indented=False)
        self.say("")

    def heading(self, world: World, notes: Sequence[str] = ()) -> None:
        self.say([strong(world.title), muted(f" ({world.name}: {world.variation})")], *notes)

    def chart(self, chart: Chart, title: Line, key: Line = ()) -> None:
        width = min(self.width, 64)
        canvas = Canvas(width, CHART_HEIGHT + bool(key))
        canvas.paste(0, 0, paint_chart(chart, width, CHART_HEIGHT, ascii_only=self.ascii_only))
        canvas.write(AXIS, CHART_HEIGHT, key)
        self.show(canvas, title)

    def policy(self, world: World, values: Values, flagged: Sequence[int] = ()) -> None:
        """The best actions on the board. Taxi's depend on the fare, so one is picked."""
        start = shown_start(world)
        focus = flagged[0] if flagged else start
        route = route_of(world, values, focus if world.kind.other_parts else start)
        scene = Scene(world, values, focus, flagged=flagged)
        scene.route = list(filter(scene.shows, route))
        self.board(scene, shown_for(world, focus))

    def scores(
        self, columns: dict[str, Score], world: World, gamma: float | None, spread: bool = False
    ) -> None:
        """Beside random and optimal play. `spread` adds the return's standard deviation."""
        standards = standards_of(world)
        solution, most = standards.solution(gamma), standards.ceiling
        columns = columns | {"random": standards.random, "optimal": solution.score}
        scores = columns.values()
        rows = [
            ["wins", *(percent(score.win_rate, 2) for score in scores)],
            ["return", *(mean(score.mean_return) for score in scores)],
            ["steps", *(mean(score.mean_steps) for score in scores)],
            ["penalties", *(mean(score.mean_penalties) for score in scores)],
            ["reward per move", *(mean(score.reward_per_move, 3) for score in scores)],
        ]
        if spread:
            rows.insert(2, ["std of return", *(mean(score.std_return) for score in scores)])
        top = f"{percent(most.win_rate, 2)} wins, return {mean(most.mean_return)}"
        self.say("")
        self.table(["", *(name.rjust(9) for name in columns)], rows)
        self.say("")
        self.note(
            f"Exact means for one episode. Optimal is best at γ {solution.gamma:g}.",
            f"The ceiling for any play is {top}.",
        )
        if not most.win_rate:
            self.say([tint("bad", "No play can win here.", bold=True)])

    def findings(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            colour, sign = ("bad", "!") if finding.alarm else ("good", "✓")
            self.say([tint(colour, f"{sign} {finding.cause}", bold=True)])
            self.paragraph(finding.evidence)
            if finding.change or (finding.alarm and finding.fix):
                self.paragraph([strong("Next: "), finding.fix])
            self.say("")


def standing(who: str, score: Score, world: World, gamma: float | None) -> Line:
    """A score beside optimal play's, as a sentence."""
    ours, best = said(score, world), said(standards_of(world).solution(gamma).score, world)
    beside = ", as optimal play does" if ours == best else f"; optimal play {best}"
    return [f"{who} {ours}{beside.removesuffix(' of its games').removesuffix(' a game')}."]


def said(score: Score, world: World) -> str:
    measure, value = world.kind.measure, score.headline(world)
    if not math.isfinite(value):
        return "can go round in a loop for ever"
    unit = "of its games" if measure == "win_rate" else "a game"
    return f"{measure_verb(measure)} {headline(measure, value)} {unit}"


def route_of(world: World, values: Values, start: int) -> list[int]:
    """A table that has learned nothing has none."""
    return likeliest_route(world, values.q.argmax(axis=1), start) if values.learned.any() else []


def shown_for(world: World, focus: int) -> str:
    """Which of a cell's states the board shows, where a cell has several."""
    if not world.kind.other_parts:
        return ""
    return f"Shown for: {world.kind.describe(focus).partition('; ')[2]}."
