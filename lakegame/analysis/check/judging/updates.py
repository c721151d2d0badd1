"""Many updates side by side, each with the values that it could have used."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from lakegame.analysis.check.recording import CHANGE, Recording
from lakegame.worlds.model import Flags, Floats, Ints

MOST_SEARCHED = 500_000
FIRST, SPREAD, ENDINGS = 1500, 1000, 300
"""How many updates are judged: the first ones, others over the whole run, and episodes' last."""


@dataclass(frozen=True)
class Updates:
    step: Ints
    table: Ints
    state: Ints
    action: Ints
    reward: Floats
    next_state: Ints
    next_action: Ints
    terminated: Flags
    truncated: Flags
    row: Floats
    next_row: Floats
    other_row: Floats
    """The next state's in the other table of a pair."""
    new: Floats
    precision: Floats

    def __len__(self) -> int:
        return len(self.step)

    def __getitem__(self, which: Any) -> "Updates":
        return Updates(*(getattr(self, field.name)[which] for field in fields(self)))

    @cached_property
    def old(self) -> Floats:
        return self.row[np.arange(len(self)), self.action]

    @cached_property
    def slack(self) -> Floats:
        """How far rounding can move a new value."""
        ahead = abs(np.nan_to_num(self.next_row, neginf=0)).max(axis=1)  # −inf bars an action.
        size = abs(self.old) + abs(self.new) + abs(self.reward) + ahead
        slack: Floats = self.precision * size + 1e-36
        return slack

    def matches(self, values: Floats) -> Flags:
        return abs(values - self.new) <= self.slack

    # What each learner takes the next state to be worth

    @cached_property
    def best(self) -> Floats:
        best: Floats = self.next_row.max(axis=1)
        return best

    @property
    def taken(self) -> Floats:
        return self.next_row[np.arange(len(self)), self.next_action]

    @property
    def doubled(self) -> Floats:
        doubled: Floats = self.other_row[np.arange(len(self)), self.next_row.argmax(axis=1)]
        return doubled

    @property
    def going_on(self) -> "Updates":
        return self[~(self.terminated | self.truncated)]


def updates_of(recording: Recording, changes: Any, steps: Ints) -> Updates:
    """Each of these changes, as learned from the step beside it."""
    taken, when = recording.steps[steps], changes["step"].astype(np.int64)
    table = changes["table"].astype(np.int64)
    following = recording.steps["action"][np.minimum(steps + 1, len(recording.steps) - 1)]
    other = sum(recording.used) - table if len(recording.used) == 2 else table
    return Updates(
        steps,
        table,
        taken["state"].astype(np.int64),
        taken["action"].astype(np.int64),
        taken["reward"],
        taken["next_state"].astype(np.int64),
        following.astype(np.int64),
        taken["terminated"],
        recording.is_cut(steps),
        recording.rows(table, taken["state"], when),
        recording.rows(table, taken["next_state"], when),
        recording.rows(other, taken["next_state"], when),
        changes["new"],
        np.full(len(steps), recording.table.precision),
    )


def is_own(recording: Recording, changes: Any, lag: int) -> Flags:
    """Whether each change is of the cell of the step so many before it."""
    taken = recording.steps[np.maximum(changes["step"] - lag, 0)]
    own: Flags = (taken["state"] == changes["state"]) & (taken["action"] == changes["action"])
    return own


def at_steps(recording: Recording, steps: Ints) -> Updates:
    """What became of each step's own cell, even if it did not change."""
    changes, learned = np.zeros(len(steps), CHANGE), recording.learned
    changes["step"], changes["table"] = steps, recording.used[0]
    if len(recording.used) == 2:
        at = np.minimum(np.searchsorted(learned["step"], steps), len(learned) - 1)
        changes["table"] = learned["table"][at]
    rows = recording.rows(changes["table"], recording.steps["state"][steps], steps + 1)
    changes["new"] = rows[np.arange(len(steps)), recording.steps["action"][steps]]
    return updates_of(recording, changes, steps)


def first_learning(recording: Recording) -> Updates:
    """Every step of the first episodes that changed something, whether it did so or not.

    On a lake, some mistakes show only in the values that fail to change.
    """
    learned = recording.learned[:FIRST]
    steps = np.arange(min(int(learned["step"][-1]) + 1, MOST_SEARCHED))
    steps = steps[np.isin(recording.start_of(steps), recording.start_of(learned["step"]))]
    return at_steps(recording, steps[:FIRST])


def first_writes(recording: Recording) -> Updates:
    """The first write after each traced step, for a loop that goes on to change other values."""
    traces = [trace for trace in recording.traces if trace.write is not None]
    updates = at_steps(recording, np.array([trace.step for trace in traces], np.int64))
    return replace(updates, new=np.array([trace.wrote for trace in traces]))


def sample(recording: Recording, lag: int) -> Updates:
    changes = recording.learned[is_own(recording, recording.learned, lag)]
    if lag:  # At an episode's end such a loop makes two updates at once, which may be of one cell.
        changes = changes[~np.isin(changes["step"], recording.ends) & (changes["step"] >= lag)]
    count, steps = len(changes), changes["step"].astype(np.int64) - lag
    spread = np.linspace(0, count - 1, min(SPREAD, count)).astype(int)
    endings = np.flatnonzero(np.isin(steps, recording.ends))[:ENDINGS]
    picked = np.unique(np.concatenate([np.arange(min(FIRST, count)), spread, endings]))
    updates = updates_of(recording, changes[picked], steps[picked])
    # Once values have overflowed, nothing can be told from them.
    return updates[(abs(updates.new) < 1e30) & (abs(updates.next_row.max(axis=1)) < 1e30)]
