"""What `run`, `solve` and `score` all print: a score between random and optimal play."""

import json
import math
from dataclasses import asdict, dataclass
from typing import Any, Self

import click
from rich.console import Console
from rich.segment import Segment, Segments

from lakegame.exact.scoring import Score, score_random
from lakegame.exact.solving import Ceiling, Solution, ceiling
from lakegame.figures import mean, percent
from lakegame.game.values import Values
from lakegame.paint.board import paint_board
from lakegame.paint.canvas import Canvas
from lakegame.paint.look import PRINTED
from lakegame.paint.scene import Scene
from lakegame.paint.text import Line, length, muted, strong
from lakegame.worlds.world import World


@dataclass(frozen=True)
class Yardsticks:
    solution: Solution
    random: Score
    ceiling: Ceiling

    @classmethod
    def of(cls, solution: Solution) -> Self:
        return cls(solution, score_random(solution.world), ceiling(solution.world))

    def as_json(self) -> dict[str, Any]:
        return {
            "world": self.solution.world.name,
            "random": asdict(self.random),
            "optimal": asdict(self.solution.score) | {"gamma": self.solution.gamma},
            "ceiling": asdict(self.ceiling),
        }


def print_json(result: dict[str, Any]) -> None:
    def finite(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: finite(part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return [finite(part) for part in value]
        return None if isinstance(value, float) and not math.isfinite(value) else value

    click.echo(json.dumps(finite(result), allow_nan=False))


class Page:
    """Standard output, in colour where that is a terminal."""

    def __init__(self) -> None:
        self._console = Console()
        self.width = min(max(self._console.width, 60), 100)

    def show(self, canvas: Canvas) -> None:
        for y in range(canvas.height):
            *segments, last = canvas.segments(y, PRINTED) or [Segment("")]
            if not (last.style and last.style.bgcolor):
                last = Segment(last.text.rstrip(), last.style)
            self._console.print(Segments([*segments, last, Segment.line()]), crop=False, end="")

    def say(self, *lines: Line | str) -> None:
        for line in lines:
            canvas = Canvas(length(line), 1)
            canvas.write(0, 0, line)
            self.show(canvas)

    def heading(self, world: World) -> None:
        self.say([strong(world.title), muted(f" ({world.name}: {world.variation})")])

    def board(self, scene: Scene) -> None:
        raised = self._console.color_system is not None and not self._console.no_color
        rows = scene.world.layout.rows
        height = 17 if rows <= 8 else min(rows, 40)
        self.show(paint_board(scene, self.width, height, raised))

    def policy(self, world: World, values: Values) -> None:
        """The best actions on the board. Taxi's depend on the fare, so one is picked."""
        start = int(world.model.starts.argmax())
        self.board(Scene(world, values, start))
        if world.states > world.layout.rows * world.layout.columns:
            self.say([muted(f"Shown for: {world.layout.describe(start).partition('; ')[2]}.")])

    def scores(self, columns: dict[str, Score], sticks: Yardsticks) -> None:
        columns = columns | {"random": sticks.random, "optimal": sticks.solution.score}
        self.say("", [" " * 16, *(strong(f"{name:>12}") for name in columns)])
        for name, field, decimals in (
            ("wins", "win_rate", 2),
            ("return", "mean_return", 2),
            ("steps", "mean_steps", 2),
            ("penalties", "mean_penalties", 2),
            ("reward per move", "reward_per_move", 3),
        ):
            show = percent if field == "win_rate" else mean
            cells = (f"{show(getattr(score, field), decimals):>12}" for score in columns.values())
            self.say([muted(f"{name:16}"), *cells])
        most, gamma = sticks.ceiling, sticks.solution.gamma
        top = f"{percent(most.win_rate, 2)} wins, return {mean(most.mean_return)}"
        self.say(
            "",
            [muted(f"Exact means for one episode. Optimal is the best policy at γ {gamma:g}.")],
            [muted(f"The ceiling for any play is {top}.")],
        )
