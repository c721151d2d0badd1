"""What the spy has reported of a user's code, put together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.analysis.check.recording import CodeLine, Recording, TableFacts
from lakegame.analysis.check.spying.recorder import Chunk
from lakegame.analysis.check.written import Written
from lakegame.worlds.world import World

MORE_THAN_A_TRIAL = 5000
"""Steps. Many scripts play a few random games before they make their table."""
NO_TABLE = (
    "no Q-table was found among its variables. A table is an array, a list of rows or a dict, by "
    "state and action. For a linear or neural agent, lakegame.score, show and doctor take a "
    "function from a state to its action values."
)


@dataclass
class Arrivals:
    """One run's recording, as it comes in."""

    world: World | None
    world_name: str
    tables: tuple[TableFacts, ...]
    chunks: list[Chunk] = field(default_factory=list)
    steps: int = 0
    changes: int = 0

    def so_far(self) -> Recording:
        """It must have taken a step."""
        chunks, world = list(self.chunks), self.world
        steps = np.concatenate([chunk.steps for chunk in chunks])
        changes = np.concatenate([chunk.changes for chunk in chunks])
        changes = _without_summaries(changes)
        states: Sequence[object] = [name for chunk in chunks for name in chunk.states]
        actions: Sequence[object] = chunks[-1].actions
        if world:
            states, actions = range(world.states), range(world.actions)
        firsts = np.zeros((len(self.tables), len(states), len(actions)))
        for first, table in zip(firsts, self.tables, strict=True):
            first[:] = table.blank
            first[: len(table.first), : table.first.shape[1]] = table.first
        for index, state, action, value in (each for chunk in chunks for each in chunk.firsts):
            firsts[index, state, action] = value
        # A world of its own numbers things as they come, and not as its table has them.
        by_state, by_action = _in_order(states), _in_order(actions)
        for records in (steps, changes):
            records["action"] = np.argsort(by_action)[records["action"]]
            records["state"] = np.argsort(by_state)[records["state"]]
        steps["next_state"] = np.argsort(by_state)[steps["next_state"]]
        firsts = firsts[:, by_state][:, :, by_action]
        return Recording(
            world,
            self.world_name,
            [states[n] for n in by_state],
            [actions[n] for n in by_action],
            tuple(t._replace(first=f) for t, f in zip(self.tables, firsts, strict=True)),
            steps,
            changes,
            tuple(chunks[-1].sites),
            tuple(trace for chunk in chunks for trace in chunk.traces),
        )


def _without_summaries(changes: NDArray[Any]) -> NDArray[Any]:
    """A table that is filled in at once, such as the mean of Double Q's two, does not learn."""
    tables = np.unique(changes["table"])
    steps = np.array([len(np.unique(changes["step"][changes["table"] == t])) for t in tables])
    learners = tables[100 * steps >= steps.max(initial=0)]
    return changes if len(learners) == len(tables) else changes[np.isin(changes["table"], learners)]


def _in_order(names: Sequence[object]) -> list[int]:
    """Shorter names come first, so that 9 is before 10."""
    return sorted(range(len(names)), key=lambda n: (len(str(names[n])), str(names[n])))


class Failure(NamedTuple):
    text: str
    """Its traceback."""
    place: CodeLine | None
    holds_reset_pair: bool
    """Whether a variable there holds all that `reset` gave, and not only the state."""


class Observed:
    def __init__(self, name: str, texts: dict[str, str]) -> None:
        self.name, self.texts = name, texts
        self.runs: list[Arrivals] = []
        self.notes: list[str] = []
        self.failure: Failure | None = None
        self.cut_short = self.unreadable = ""
        self.written: Written | None = None
        """The files that a script wrote, once it has ended."""
        self._unknown, self._steps = "", 0

    @property
    def was_followed(self) -> bool:
        return any(run.steps for run in self.runs)

    @property
    def has_a_board(self) -> bool:
        """With no transition table, that is known only once it has ended."""
        return any(run.steps and run.world for run in self.runs)

    @property
    def ending(self) -> str:
        """What to say if it was cut short."""
        return f"The script was cut short: {self.cut_short}."

    def name_of(self, file: str) -> str:
        """What the user calls one of the files in `texts`."""
        return file

    def take(self, kind: Any, *parts: Any) -> None:
        match kind, *parts:
            case "run", world, name, tables:
                self.runs.append(Arrivals(world and World(*world), name, tables))
            case "steps", chunk:
                run, self.texts = self.runs[-1], self.texts | chunk.texts
                run.chunks.append(chunk)
                run.steps += len(chunk.steps)
                run.changes += len(chunk.changes)
            case "note", text if text not in self.notes:
                self.notes.append(text)
            case "count", steps:
                self._steps = steps
            case "unknown", why:
                self._unknown = self._unknown or why
            case "refusal", why:
                self._unknown, self.cut_short = why, "it went on to a world that cannot be followed"
            case "cut", why:
                self.cut_short = why
            case "failure", *about:
                self.failure = self.failure or Failure(*about)

    @property
    def why_not_followed(self) -> str:
        """Once it has ended with no run. It is empty if its failure is all that is known."""
        if self.unreadable:
            return self.unreadable
        if self._unknown and not self._steps:
            return f"Its world cannot be followed. {self._unknown}"
        if self._steps > MORE_THAN_A_TRIAL or (
            self._steps and not (self.failure or self.cut_short)
        ):
            return f"It took {self._steps:,} steps, but {NO_TABLE}"
        if self.cut_short:
            return f"It was cut short before it learned anything: {self.cut_short}."
        if self.failure:
            return ""
        return (
            "It ended with no step in a world. A world is a Gymnasium environment, or a class of "
            "its own with a reset and a step."
        )
