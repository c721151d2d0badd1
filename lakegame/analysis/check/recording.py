"""What was seen of one run of a script: its steps, and each change of its tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.world import World

STEP = np.dtype(
    [
        ("state", "u2"),
        ("action", "u1"),
        ("reward", "f8"),
        ("next_state", "u2"),
        ("terminated", "?"),
        ("first", "?"),  # Of its episode.
    ]
)
# `step` is the index of the latest step when the change was made.
CHANGE = np.dtype(
    [("step", "i4"), ("table", "u1"), ("state", "u2"), ("action", "u1"), ("new", "f8")]
)


class CodeLine(NamedTuple):
    file: str
    line: int


class Trace(NamedTuple):
    """The script's own lines, from one step to the next."""

    step: int
    calls: tuple[CodeLine, ...]
    """Those that led to the step, the innermost first."""
    lines: list[CodeLine]
    write: int | None
    """The index of the line that changed the table."""
    numbers: dict[str, float]
    """Its variables, by the names that they had then."""


class TableFacts(NamedTuple):
    name: str
    first: Floats
    precision: float
    tiny: float
    whole_numbers: bool
    shares_rows: bool


@dataclass(frozen=True, eq=False)
class Recording:
    world: World
    tables: tuple[TableFacts, ...]
    """Whatever might be the Q-table, the likeliest first."""
    steps: NDArray[Any]
    changes: NDArray[Any]
    traces: tuple[Trace, ...]

    @cached_property
    def used(self) -> tuple[int, ...]:
        """The table that learns, or the two that take turns."""
        changes = self.changes
        changed = np.flatnonzero(np.bincount(changes["table"], minlength=1)).tolist()
        if len(changed) == 2:
            first, second = (changes["step"][changes["table"] == table] for table in changed)
            if not np.isin(first[:2000], second[:2000]).any():
                return tuple(changed)
        return (changed[0] if changed else 0,)

    @property
    def table(self) -> TableFacts:
        return self.tables[self.used[0]]

    @cached_property
    def learned(self) -> NDArray[Any]:
        """The changes of those."""
        return self.changes[np.isin(self.changes["table"], self.used)]

    @cached_property
    def starts(self) -> Ints:
        """Each episode's first step."""
        return np.union1d([0], np.flatnonzero(self.steps["first"]))

    @cached_property
    def ends(self) -> Ints:
        """Each episode's last step, where it has ended."""
        ends = self.starts[1:] - 1
        out_of_time = 0 < self.world.max_steps <= len(self.steps) - self.starts[-1]
        ended = len(self.steps) and (self.steps["terminated"][-1] or out_of_time)
        return np.append(ends, len(self.steps) - 1) if ended else ends

    def start_of(self, steps: Ints) -> Ints:
        found: Ints = self.starts[np.searchsorted(self.starts, steps, "right") - 1]
        return found

    def is_cut(self, steps: Ints) -> Flags:
        """Whether time had run out, by the world's limit or by the script's own."""
        last = self.start_of(steps + 1) > steps
        last |= steps == len(self.steps) - 1
        if limit := self.world.max_steps:
            last |= steps - self.start_of(steps) + 1 >= limit
        cut: Flags = last & ~self.steps["terminated"][steps]
        return cut

    def rows(self, tables: Any, states: Any, before: Any) -> Floats:
        """For each table and state, its values before any change that followed that step."""
        keys, values = self._history
        world, actions = self.world, np.arange(self.world.actions)
        tables, states, before = (
            np.asarray(each, np.int64)[..., None] for each in (tables, states, before)
        )
        cells = (tables * world.states + states) * world.actions + actions
        found: Floats = values[np.searchsorted(keys, (cells << 32) + before + 1) - 1]
        return found

    def mean_rows(self, states: Any, before: Any) -> Floats:
        """What the agent acts on."""
        rows: Floats = np.mean([self.rows(table, states, before) for table in self.used], axis=0)
        return rows

    def q_after(self, steps: int) -> Floats:
        return self.mean_rows(np.arange(self.world.states), steps)

    @cached_property
    def _history(self) -> tuple[Ints, Floats]:
        """Every value that each cell has had, ordered by cell and then by time."""
        changes, world = self.learned, self.world
        first = np.concatenate([table.first.ravel() for table in self.tables])
        cells = changes["table"].astype(np.int64) * world.states + changes["state"]
        cells = cells * world.actions + changes["action"]
        keys = np.concatenate([np.arange(len(first)) << 32, (cells << 32) + changes["step"] + 1])
        order = np.argsort(keys, kind="stable")
        return keys[order], np.concatenate([first, changes["new"]])[order]
