"""What the spy has reported of a user's code, put together."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lakegame.analysis.check.recording import CHANGE, STEP, Recording, TableFacts, Trace
from lakegame.analysis.check.written import Written
from lakegame.base.errors import InputError
from lakegame.worlds.world import World

USUAL_STEPS, MOST_STEPS = 2_000_000, 10_000_000
FOLLOWED = "Frozen Lake, Taxi and Cliff Walking from Gymnasium"


@dataclass
class Arrivals:
    """One run's recording, as it comes in."""

    world: World
    tables: tuple[TableFacts, ...]
    chunks: list[tuple[Any, Any, list[Trace]]] = field(default_factory=list)
    steps: int = 0
    changes: int = 0

    def so_far(self) -> Recording:
        chunks = list(self.chunks)
        steps = np.concatenate([np.zeros(0, STEP), *(chunk[0] for chunk in chunks)])
        changes = np.concatenate([np.zeros(0, CHANGE), *(chunk[1] for chunk in chunks)])
        traces = tuple(trace for chunk in chunks for trace in chunk[2])
        return Recording(self.world, self.tables, steps, changes, traces)


class Observed:
    def __init__(self, name: str, texts: dict[str, str]) -> None:
        self.name, self.texts = name, texts
        self.runs: list[Arrivals] = []
        self.notes: list[str] = []
        self.failure = self.cut_short = ""
        self.written: Written | None = None
        """The files that a script wrote, once it has ended."""
        self._refusal: str | None = None
        self._unknown, self._steps = "", 0

    @property
    def was_followed(self) -> bool:
        return any(run.steps for run in self.runs)

    @property
    def ending(self) -> str:
        """What to say if it was cut short."""
        return f"The script was cut short: {self.cut_short}."

    def name_of(self, file: str) -> str:
        """What the user calls one of the files in `texts`."""
        return file

    def take(self, kind: Any, *parts: Any) -> None:
        match kind, *parts:
            case "run", world, tables:
                self.runs.append(Arrivals(World(*world), tables))
            case "steps", steps, changes, traces, texts:
                run, self.texts = self.runs[-1], self.texts | texts
                run.chunks.append((steps, changes, traces))
                run.steps, run.changes = run.steps + len(steps), run.changes + len(changes)
            case "note", text:
                self.notes.append(text)
            case "count", steps:
                self._steps = steps
            case "unknown", name:
                self._unknown = name
            case "refusal", why:
                self._refusal, self.cut_short = why, "it went on to another kind of environment"
            case "cut", why:
                self.cut_short = why
            case "end", failure:
                self.failure = failure

    def refuse_if_nothing_was_followed(self) -> None:
        """Once it has ended."""
        if self.was_followed:
            return
        if self.failure:
            raise InputError(
                f"{self.name} failed before it learned anything.\n{self.failure.rstrip()}"
            )
        if self._refusal:
            raise InputError(f"This environment cannot be followed. {self._refusal}")
        if self._unknown and not self._steps:
            raise InputError(f"{self._unknown} cannot be followed, only {FOLLOWED}.")
        if not self._steps:
            ended = f"was cut short ({self.cut_short})" if self.cut_short else "ended"
            raise InputError(
                f"{self.name} {ended} with no step in an environment that can be followed: "
                f"{FOLLOWED}."
            )
        raise InputError(
            f"{self.name} took {self._steps:,} steps, but no Q-table was found among its "
            "variables. A table is an array, a list of rows or a dict, by state number and action."
        )
