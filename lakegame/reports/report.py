"""What reports are made of. A terminal and a notebook each lay these parts out their own way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import Score
from lakegame.numerals import mean, percent
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.text import Line, muted, strong, tint
from lakegame.render.values import Values
from lakegame.worlds.world import World


class Report(ABC):
    width: int
    """In characters."""
    raised: bool
    """Whether there are colours for cells to cast shadows in."""

    @abstractmethod
    def say(self, *lines: Line | str) -> None: ...

    @abstractmethod
    def paragraph(self, line: Line | str) -> None:
        """Wrapped and indented."""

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

    def heading(self, world: World, notes: Sequence[str] = ()) -> None:
        self.say([strong(world.title), muted(f" ({world.name}: {world.variation})")], *notes)

    def policy(self, world: World, values: Values, flagged: Sequence[int] = ()) -> None:
        """The best actions on the board. Taxi's depend on the fare, so one is picked."""
        focus = flagged[0] if flagged else int(world.model.starts.argmax())
        self.board(Scene(world, values, focus, flagged=flagged), shown_for(world, focus))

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
            self.say("", [tint(colour, f"{sign} {finding.cause}", bold=True)])
            self.paragraph(finding.evidence)
            if finding.alarm:
                self.paragraph([strong("Fix: "), finding.fix])


def shown_for(world: World, focus: int) -> str:
    """Which of a cell's states the board shows, where a cell has several."""
    if not world.kind.other_parts:
        return ""
    return f"Shown for: {world.kind.describe(focus).partition('; ')[2]}."
