"""What was seen of one run of a script: its steps, and each change of its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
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
        ("first", "?"),  # Of its episode, or since steps in another environment.
        ("resumed", "?"),  # The second of those.
        ("site", "u2"),  # Its index among the run's sites.
    ]
)
# `step` is the index of the latest step when the change was made.
CHANGE = np.dtype(
    [("step", "i4"), ("table", "u1"), ("state", "u2"), ("action", "u1"), ("new", "f8")]
)


class CodeLine(NamedTuple):
    file: str
    line: int


class CallSite(NamedTuple):
    """Where in the script an episode was begun."""

    loop: tuple[CodeLine, ...]
    """The calls that led to its first step, the innermost first."""
    reset: CodeLine | None
    """The latest reset before it."""
    same_seed: CodeLine | None
    """The line that gave it the same seed as the loop's episode before."""


class LineTrace(NamedTuple):
    """The script's own lines, from one step to the next."""

    step: int
    lines: list[CodeLine]
    write: int | None
    """The index of the line that changed the table."""
    wrote: float
    """The value of the step's own cell just after that."""
    numbers: dict[CodeLine, Mapping[str, float]]
    """The variables that each line could see, just after it ran."""


class TableFacts(NamedTuple):
    name: str
    first: Floats
    blank: float
    """The value of a cell that it does not have yet."""
    precision: float
    has_rows: bool
    """Whether `q[state]` is a list or an array."""
    whole_numbers: bool
    shares_rows: bool


@dataclass(frozen=True, eq=False)
class Recording:
    world: World | None
    """None if it has no transition table."""
    world_name: str
    states: Sequence[object]
    actions: Sequence[object]
    """What the script calls each state and action."""
    tables: tuple[TableFacts, ...]
    """Whatever might be the Q-table, the likeliest first."""
    steps: NDArray[Any]
    changes: NDArray[Any]
    sites: tuple[CallSite, ...]
    traces: tuple[LineTrace, ...]

    @cached_property
    def loops(self) -> Ints:
        """For each step, a number for the loop of the script that took it."""
        known = [site.loop for site in self.sites]
        numbers: Ints = np.array([known.index(loop) for loop in known])[self.steps["site"]]
        return numbers

    def site_of(self, step: int) -> CallSite:
        site: CallSite = self.sites[self.steps["site"][step]]
        return site

    def parts(self) -> list["Recording"]:
        """One for each loop that changes values, where such loops come one after another."""
        changed = self.loops[self.changes["step"]]
        order = changed[np.flatnonzero(np.diff(changed, prepend=-1))].tolist()
        if len(order) < 2 or len(set(order)) < len(order):
            return [self]
        cuts = [int((self.loops == loop).argmax()) for loop in order[1:]]
        if cuts != sorted(cuts):
            return [self]
        return [self._part(*ends) for ends in pairwise([0, *cuts, len(self.steps)])]

    def _part(self, start: int, end: int) -> "Recording":
        states, when = np.arange(len(self.states)), self.changes["step"]
        tables = tuple(
            table._replace(first=self.rows(index, states, start))
            for index, table in enumerate(self.tables)
        )
        changes = self.changes[(start <= when) & (when < end)]
        changes["step"] -= start
        traces = tuple(
            t._replace(step=t.step - start) for t in self.traces if start <= t.step < end
        )
        steps = self.steps[start:end]
        return replace(self, tables=tables, steps=steps, changes=changes, traces=traces)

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

    @property
    def max_steps(self) -> int:
        return self.world.max_steps if self.world else 0

    @cached_property
    def tries(self) -> Ints:
        """By state and action: how often it was taken."""
        cells = self.steps["state"].astype(np.int64) * len(self.actions) + self.steps["action"]
        return np.bincount(cells, minlength=self.table.first.size).reshape(len(self.states), -1)

    @cached_property
    def goes_somewhere(self) -> Flags:
        """By state and action: the moves that a mask allows, such as Taxi's `action_mask`."""
        if self.world is None:
            return np.ones(self.table.first.shape, bool)
        model, states = self.world.model, np.arange(len(self.states))
        goes = model.expected(model.next_state != states[:, None, None]) > 0
        allowed: Flags = goes | ~goes.any(axis=1, keepdims=True)
        return allowed

    @cached_property
    def starts(self) -> Ints:
        """Each episode's first step."""
        return np.union1d([0], np.flatnonzero(self.steps["first"]))

    @cached_property
    def ends(self) -> Ints:
        """Each episode's last step, where it has ended."""
        ends = self.starts[1:] - 1
        out_of_time = 0 < self.max_steps <= len(self.steps) - self.starts[-1]
        ended = len(self.steps) and (self.steps["terminated"][-1] or out_of_time)
        return np.append(ends, len(self.steps) - 1) if ended else ends

    def start_of(self, steps: Ints) -> Ints:
        found: Ints = self.starts[np.searchsorted(self.starts, steps, "right") - 1]
        return found

    def is_cut(self, steps: Ints) -> Flags:
        """Whether time had run out, by the world's limit or by the script's own."""
        last = self.start_of(steps + 1) > steps
        last = (last | (steps == len(self.steps) - 1)) & ~np.isin(steps, self._paused)
        if limit := self.max_steps:
            last |= steps - self.start_of(steps) + 1 >= limit
        cut: Flags = last & ~self.steps["terminated"][steps]
        return cut

    @cached_property
    def _paused(self) -> Ints:
        """The steps whose episode went on after a game in another environment."""
        by_loop = np.argsort(self.loops, kind="stable")
        paused: Ints = by_loop[:-1][self.steps["resumed"][by_loop[1:]]]
        return paused

    def rows(self, tables: Any, states: Any, before: Any) -> Floats:
        """For each table and state, its values before any change that followed that step."""
        keys, values = self._history
        actions = np.arange(len(self.actions))
        tables, states, before = (
            np.asarray(each, np.int64)[..., None] for each in (tables, states, before)
        )
        cells = (tables * len(self.states) + states) * len(actions) + actions
        found: Floats = values[np.searchsorted(keys, (cells << 32) + before + 1) - 1]
        return found

    def mean_rows(self, states: Any, before: Any) -> Floats:
        """What the agent acts on."""
        rows: Floats = np.mean([self.rows(table, states, before) for table in self.used], axis=0)
        return rows

    def q_after(self, steps: int) -> Floats:
        return self.mean_rows(np.arange(len(self.states)), steps)

    @cached_property
    def _history(self) -> tuple[Ints, Floats]:
        """Every value that each cell has had, ordered by cell and then by time."""
        changes = self.changes
        first = np.concatenate([table.first.ravel() for table in self.tables])
        cells = changes["table"].astype(np.int64) * len(self.states) + changes["state"]
        cells = cells * len(self.actions) + changes["action"]
        keys = np.concatenate([np.arange(len(first)) << 32, (cells << 32) + changes["step"] + 1])
        order = np.argsort(keys, kind="stable")
        return keys[order], np.concatenate([first, changes["new"]])[order]
