"""Notes one run's steps and what they change, at little cost to the script."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.analysis.check.recording import CHANGE, STEP, CallSite, LineTrace, TableFacts
from lakegame.analysis.check.spying.finding import FoundTable
from lakegame.analysis.check.spying.listener import Listener
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.own_worlds import OwnWorld
from lakegame.analysis.check.spying.tracing import Tracer
from lakegame.worlds.world import World

TRACES = {"start": 20, "win": 6, "end": 3, "telling": 30}
"""How many steps of each kind are traced in each loop. A telling step joins two states of
different value. Other steps are traced too, less and less often."""
NEW_FOR = 4
"""How many times a state is met before its row is sure to have been made."""
WATCHED_EDGES, WATCHED_STRAYS = 40, 500
"""The whole table is read after so many first and last steps, and after so many other cells."""


class Chunk(NamedTuple):
    """What is new in a run."""

    steps: NDArray[Any]
    changes: NDArray[Any]
    firsts: list[tuple[int, int, int, float]]
    """Table, state, action and value, for rows that the script made as it went."""
    traces: list[LineTrace]
    sites: list[CallSite]
    texts: dict[str, str]
    states: list[str]
    actions: list[str]
    """Those of a world of its own, as it would write them."""


class Recorder:
    """Only a step's own cell is read, until the script shows that it writes others too."""

    def __init__(
        self, listener: Listener, own: OwnCode, world: World | OwnWorld, found: list[FoundTable]
    ) -> None:
        self._listener, self._own, self.world = listener, own, world
        self.count = self.change_count = self.learner = 0
        """`learner` is the index of the table that changed first."""
        self._next_trace = self._site = self._sent_states = self._after = 0
        self.follow(found)
        self._steps: list[tuple[int, int, float, int, bool, bool, bool, int]] = []
        self._changes: list[tuple[int, int, int, int, float]] = []
        self._firsts: list[tuple[int, int, int, float]] = []
        self._traces: list[LineTrace] = []
        self._episode: list[tuple[int, int]] = []
        self._sites: dict[CallSite, int] = {}
        self._traced: dict[object, Counter[str]] = {}
        self._edges = self._strays = 0
        self._met, self._tried = Counter[int](), set[tuple[int, int]]()
        self._sent_files: set[str] = set()
        self.tracer: Tracer | None = None
        self._is_over = self._is_astray = False
        """Whether the latest step ended a game, and whether it came after the end of one."""
        self._lags = self._waits = False
        """Whether it updates a step late, and whether at the episode's end."""
        self._period = self._usual_period()
        facts = [
            TableFacts(
                name, t.values, t.blank(0), t.precision, t.has_rows, t.whole_numbers, t.shares_rows
            )
            for name, _, t, *_ in found
        ]
        parts = (world.name, world.rules, world.model) if isinstance(world, World) else None
        listener.send("run", parts, world.name, tuple(facts))

    def follow(self, found: list[FoundTable]) -> None:
        self.found, self._tables = found, list(enumerate(each.table for each in found))
        self._grows = any(each.table.grows for each in found)

    def has(self, found: FoundTable) -> bool:
        return any(found.holder is each.holder for each in self.found)

    def _usual_period(self) -> int:
        table = self.found[0].table
        cells = len(table.rows) * len(table.rows[0])
        return max(cells // 100, 32) if table.is_array else max(cells, 500)

    def begin(self, site: CallSite) -> None:
        """The steps from here on come from there."""
        if site.loop not in self._traced:
            self._traced[site.loop], self._edges = Counter(), 0
        self._quota = self._traced[site.loop]
        self._site = self._sites.setdefault(site, len(self._sites))

    def add(
        self,
        state: int,
        action: int,
        reward: float,
        after: int,
        over: bool,
        first: bool,
        resumed: bool,
    ) -> None:
        if first or len(self._episode) > 100_000:
            self._episode = []
        self._episode.append((state, action))
        self._steps.append((state, action, reward, after, over, first, resumed, self._site))
        self.count += 1
        self._is_astray = self._is_over and not first
        self._after, self._is_over = after, over
        quota, kind = self._quota, "start"
        if over:
            kind = "win" if reward > 0 else "end"
        elif quota["telling"] < TRACES["telling"] and self.change_count:
            rows = self._tables[self.learner][1].rows
            kind = "telling" if max(rows[state]) != max(rows[after]) else kind
        if quota[kind] < TRACES[kind] or self.count >= self._next_trace:
            quota[kind] += 1
            if self.count >= self._next_trace:
                self._next_trace = self.count + 1 + self.count // 4
            self._trace(state, action, after)

    def _take_firsts(self, coming: tuple[int, ...]) -> None:
        """A dict's row is made when it is first needed, and may start at any values.

        So in a state that is new, the value of a move that was never taken is its first.
        """
        latest = self._episode[-1]
        self._tried.add(latest)
        for _, table in self._tables:
            table.grow()
        for state in {latest[0], self._after, *coming}:
            if self._met[state] < NEW_FOR:
                self._met[state] += 1
                for index, table in self._tables:
                    actions = [a for a in range(len(table.rows[0])) if table.is_blank(state, a)]
                    untried = [a for a in actions if (state, a) not in self._tried]
                    made = {a: table.take(state, a) for a in untried}
                    if any(made.values()) and latest[0] == state and latest[1] in actions:
                        made[latest[1]] = table.take(*latest)  # It was made in its own update.
                    self._firsts += [(index, state, a, v) for a, v in made.items() if v is not None]

    def settle(self, ended: bool, thorough: bool, coming: tuple[int, ...]) -> None:
        """Take in whatever has changed since the latest step. `coming` is the next one's states."""
        episode = self._episode
        if self.tracer:
            self._traces.append(self.tracer.stop())
            self.tracer, thorough = None, True
        if not episode:
            return
        if self._grows:
            self._take_firsts(coming)
        if ended or len(episode) == 1 or self._is_astray:
            self._edges += 1
            thorough |= self._edges <= WATCHED_EDGES or (self._is_astray and not self._strays)
        self._take(
            episode if ended and self._waits else episode[-2:] if self._lags else episode[-1:]
        )
        if thorough or not self.count % self._period or 0 < self._strays < WATCHED_STRAYS:
            self._take_strays(ended)

    def _take(self, cells: list[tuple[int, int]]) -> None:
        for state, action in cells:
            for index, table in self._tables:
                if (new := table.take(state, action)) is not None:
                    self._changes.append((self.count - 1, index, state, action, new))
                    self.learner = self.learner if self.change_count else index
                    self.change_count += 1

    def _take_strays(self, ended: bool) -> None:
        try:
            strays = {cell for _, table in self._tables for cell in table.strays()}
        except (TypeError, ValueError, LookupError):  # It now holds something that is no value.
            return
        if self._grows:
            self._period = self._usual_period()
        if not strays:
            return
        if strays <= set(self._episode[-2:]):
            self._lags = True
        elif ended and strays <= set(self._episode):
            self._waits = True
        else:
            self._strays += 1
            if self._tables[0][1].is_array:
                self._period = 1
        self._take(sorted(strays))

    def _trace(self, state: int, action: int, after: int) -> None:
        """It watches the cells that a right or a wrong update would write to."""
        watched = {self._episode[0], *self._episode[-2:], (self._episode[0][0], action)}
        if not self._grows or self._met[after] >= NEW_FOR:
            watched.add((after, action))
        cells = [(t, s, a, t.rows[s][a]) for _, t in self._tables for s, a in watched]

        frames = self._own.frames()

        def written() -> float | None:
            for found in self.found:  # `Q = Q + change` writes to a new array.
                held = found.held(frames)
                is_plain = found.table.is_array and found.table.q is found.holder
                if is_plain and isinstance(held, np.ndarray) and held.shape == found.holder.shape:
                    found.table.q = held
            try:
                changed = (t for t, s, a, old in cells if t.read(s, a) != old and old == old)
                return next((table.read(state, action) for table in changed), None)
            except (TypeError, ValueError, LookupError):  # A row is being made.
                return None

        self.tracer = Tracer(self._own, self.count - 1, written)

    def flush(self) -> None:
        """Between a `settle` and the next step."""
        files = {place.file for trace in self._traces for place in trace.lines}
        files |= {site.reset.file for site in self._sites if site.reset}
        texts = {file: self._own.text(file) for file in files - self._sent_files}
        self._sent_files |= files
        states, actions = [], []
        if isinstance(self.world, OwnWorld):
            states = list(map(repr, self.world.states[self._sent_states :]))
            actions, self._sent_states = list(map(repr, self.world.actions)), len(self.world.states)
        steps, changes = np.array(self._steps, STEP), np.array(self._changes, CHANGE)
        sites = list(self._sites)
        self._listener.send(
            "steps",
            Chunk(steps, changes, self._firsts, self._traces, sites, texts, states, actions),
        )
        self._steps, self._changes, self._firsts, self._traces = [], [], [], []
