"""Notes one run's steps and what they change, at little cost to the script."""

from collections import Counter
from typing import Any

import numpy as np

from lakegame.analysis.check.recording import CHANGE, STEP, TableFacts, Trace
from lakegame.analysis.check.spying.finding import FoundTable
from lakegame.analysis.check.spying.listener import Listener
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.tracing import Tracer
from lakegame.worlds.world import World

FIRST_STEPS = 100
TRACES = {"win": 6, "end": 3, "change": 60}
"""How many steps of each kind are traced, beside the first ones."""
WATCHED_EDGES, WATCHED_STRAYS = 40, 500
"""The whole table is read after so many first and last steps, and after so many other cells."""


class Recorder:
    """Only a step's own cell is read, until the script shows that it writes others too."""

    def __init__(
        self, listener: Listener, own: OwnCode, world: World, found: list[FoundTable]
    ) -> None:
        self._listener, self._own, self.world = listener, own, world
        self.count = self.change_count = 0
        self.follow(found)
        self._steps: list[tuple[int, int, float, int, bool, bool]] = []
        self._changes: list[tuple[int, int, int, int, float]] = []
        self._traces: list[Trace] = []
        self._episode: list[tuple[int, int]] = []
        self._seen, self._sent_files = Counter[str](), set[str]()
        self.tracer: Tracer | None = None
        self._lags = self._waits = False
        """Whether it updates a step late, and whether at the episode's end."""
        cells = world.states * world.actions
        self._period = max(cells // 100, 32) if found[0].table.is_array else max(cells, 500)
        facts = [
            TableFacts(name, t.values, t.precision, t.tiny, t.whole_numbers, t.shares_rows)
            for name, _, t, *_ in found
        ]
        listener.send("run", (world.name, world.rules, world.model), tuple(facts))

    def follow(self, found: list[FoundTable]) -> None:
        self.found, self._tables = found, list(enumerate(each.table for each in found))

    def add(
        self, state: int, action: int, reward: float, after: int, over: bool, first: bool
    ) -> None:
        if first or len(self._episode) > 100_000:
            self._episode = []
        self._episode.append((state, action))
        self._steps.append((state, action, reward, after, over, first))
        self.count = count = self.count + 1
        seen = self._seen
        kind = ("win" if reward else "end") if over else "change" if self.change_count else ""
        milestone = count & (count - 1) == 0
        if count <= FIRST_STEPS or milestone or (kind and seen[kind] < TRACES[kind]):
            seen[kind] += 1
            self._trace(
                {after, self._episode[0][0], *(s for s, _ in self._episode[-2:])},
                milestone or over or seen[kind] < 30,
            )

    def settle(self, ended: bool, thorough: bool = False) -> None:
        """Take in whatever has changed since the latest step."""
        episode, seen = self._episode, self._seen
        if self.tracer:
            self._traces.append(self.tracer.stop())
            self.tracer, thorough = None, True
        if not episode:
            return
        if ended or len(episode) == 1:
            seen["edges"] += 1
            thorough |= seen["edges"] <= WATCHED_EDGES
        self._take(
            episode if ended and self._waits else episode[-2:] if self._lags else episode[-1:]
        )
        if thorough or not self.count % self._period or 0 < seen["strays"] < WATCHED_STRAYS:
            self._take_strays(ended)

    def _take(self, cells: list[tuple[int, int]]) -> None:
        for state, action in cells:
            for index, table in self._tables:
                if (new := table.take(state, action)) is not None:
                    self._changes.append((self.count - 1, index, state, action, new))
                    self.change_count += 1

    def _take_strays(self, ended: bool) -> None:
        try:
            strays = {cell for _, table in self._tables for cell in table.strays()}
        except (TypeError, ValueError, LookupError):  # It now holds something that is no value.
            return
        if not strays:
            return
        if strays <= set(self._episode[-2:]):
            self._lags = True
        elif ended and strays <= set(self._episode):
            self._waits = True
        else:
            self._seen["strays"] += 1
            if self._tables[0][1].is_array:
                self._period = 1
        self._take(sorted(strays))

    def _trace(self, states: set[int], note_numbers: bool) -> None:
        actions = range(self.world.actions)
        cells = [(t, s, a, t.rows[s][a]) for _, t in self._tables for s in states for a in actions]

        def has_written() -> bool:
            try:
                return any(t.read(s, a) != old and old == old for t, s, a, old in cells)
            except (TypeError, ValueError, LookupError):  # A row is being made.
                return False

        self.tracer = Tracer(self._own, self.count - 1, has_written, note_numbers)

    def flush(self) -> None:
        """Between a `settle` and the next step."""
        files = {place.file for trace in self._traces for place in (*trace.calls, *trace.lines)}
        texts: dict[str, Any] = {file: self._own.text(file) for file in files - self._sent_files}
        self._sent_files |= files
        steps, changes = np.array(self._steps, STEP), np.array(self._changes, CHANGE)
        self._listener.send("steps", steps, changes, self._traces, texts)
        self._steps, self._changes, self._traces = [], [], []
