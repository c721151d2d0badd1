"""Someone's table, matched with the world that it is for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lakegame.analysis.doctor.subject import Adjustment, Subject
from lakegame.base.errors import InputError, number, whole_number
from lakegame.base.reading import reading, refusal
from lakegame.catalog import WorldLike, make_world
from lakegame.storage import runs
from lakegame.storage.tables.actions import places
from lakegame.storage.tables.found import Found
from lakegame.storage.tables.matching import (
    SHAPES,
    gymnasium_world,
    world_for_policy,
    world_for_shape,
)
from lakegame.storage.tables.policies import policy_table
from lakegame.storage.tables.reading import read_any
from lakegame.training.settings import MOST_EPISODES
from lakegame.worlds.model import Floats
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.saved import holds_run
from lakegame.worlds.table import TableLike, numbers_of, table_for
from lakegame.worlds.world import World

USUAL_ROWS = [states for states, _ in SHAPES.values()]


@dataclass
class Opened:
    subject: Subject
    notes: list[str] = field(default_factory=list)
    """What was assumed, for the user to see."""
    ice_unknown: bool = False


def open_array(q: TableLike, world: "WorldLike | None", options: WorldOptions) -> Opened:
    """A table from Python. With no world, its shape says which it is for."""
    notes = []
    if world is None:
        if callable(q):
            raise InputError(
                'A function does not say which world it is for. Give one, as in "lake".'
            )
        world = world_for_shape(numbers_of(q).shape)
        notes.append(f"Assumed {world}, from the table's shape.")
    made = make_world(world, **options)
    return Opened(Subject(made, table_for(made, q)), notes)


class Opener:
    """Opens many tables, and makes each world once."""

    def __init__(self, world: str | None, options: WorldOptions) -> None:
        self._options: Any = {name: value for name, value in options.items() if value is not None}
        self._given = make_world(world, **options) if world else None
        self._ice_given = bool({"slippery", "success_rate"} & self._options.keys())
        if world and holds_run(Path(world)):
            self._ice_given = True
        self._world = lru_cache(self._make_world)

    def open(self, path: Path) -> Opened:
        if holds_run(path):
            return self._open_run(path)
        rows = [self._given.states] if self._given else USUAL_ROWS
        with reading(path, "is damaged or cut off, and cannot be read as a Q-table") as file:
            return self._place(read_any(file, path.suffix.lower(), rows))

    def _open_run(self, path: Path) -> Opened:
        run = runs.load(path)
        try:
            world = self._given or make_world(run.world, **self._options)
            if world.rules == run.world.rules:
                return Opened(Subject.of_run(run))
            return Opened(Subject(world, table_for(world, run.q)))
        except InputError as problem:
            raise refusal(path, str(problem)) from None

    def _place(self, found: Found) -> Opened:
        world, notes, ice_known = self._world_of(found)
        ice_unknown = not ice_known and world.name in SHAPES and world.kind.played_both_ways
        notes += found.notes
        about = found.about
        q = policy_table(found, world) if found.is_policy else _padded(found, world)
        if found.gaps and not found.is_policy:
            notes.append("States with no row in the file count as zeros.")
        if found.headers and len(found.headers) <= world.actions:
            order = places(found.headers, world.kind)
            if order is None:
                notes.append("Its headers are not known names, so Gymnasium's order is assumed.")
            elif order != list(range(world.actions)):
                q, given = np.zeros_like(q), q
                q[:, order] = given[:, : len(order)]
                notes.append("Its columns were put into Gymnasium's order, by their headers.")
        settings = {"gamma": about.get("gamma"), "alpha": about.get("learning_rate")}
        usable = {k: v for k, v in settings.items() if isinstance(v, int | float) and 0 <= v <= 1}
        for name, value in settings.items():
            if value is not None and name not in usable:
                notes.append(f"The file's {name} is not a number from 0 to 1, so it is not used.")
        subject = Subject(world, q, is_policy=found.is_policy)
        return Opened(_with_course_training(subject.knowing(usable), about), notes, ice_unknown)

    def _world_of(self, found: Found) -> tuple[World, list[str], bool]:
        """The world, notes on how it was chosen, and whether its ice is known."""
        if self._given:
            return self._given, [], self._ice_given
        if "env_id" not in found.about:
            if found.is_policy:
                name = world_for_policy(found)
            else:
                name = world_for_shape(found.q.shape, found.sparse, found.short_rows)
            note = f"Assumed {name} from the table's shape; --world says otherwise."
            return self._world(name), [note], self._ice_given

        described = gymnasium_world(found)
        world = self._world(described.name, **described.options)
        ice_known = self._ice_given or described.ice_known
        notes = []
        if not described.map_known:
            notes.append(
                f"The file names Frozen Lake, but no map. Assumed {world.name} from the table's "
                "shape; --world says otherwise."
            )
        if not ice_known:
            notes.append("The file does not say whether the ice was slippery; it is taken to be.")
        if not notes:
            notes.append(f"The file names its world: {world.title}, {world.variation}.")
        return world, notes, ice_known

    def _make_world(self, name: str, **from_file: Any) -> World:
        if "success_rate" in self._options:
            from_file.pop("slippery", None)
        return make_world(name, **from_file | self._options)


def _with_course_training(subject: Subject, about: Mapping[str, Any]) -> Subject:
    """The Hugging Face course's loop uses argmax, and lets ε fall exponentially."""
    try:
        episodes = whole_number("", about["n_training_episodes"], 1, MOST_EPISODES)
        most, least, rate = (
            number("", about[name], 0, 1) for name in ("max_epsilon", "min_epsilon", "decay_rate")
        )
    except (KeyError, InputError):
        return subject
    falling = min(episodes, 6 / rate) if rate else 0  # By then, all but 0.25% of the fall is done.
    adjustments = [
        Adjustment(episode, "epsilon", least + (most - least) * math.exp(-rate * episode))
        for episode in np.unique(np.linspace(0, falling, 40).astype(int)).tolist()[1:]
    ]
    known = {"episodes": episodes, "epsilon": most, "ties": "first", "initial_q": 0}
    return replace(subject.knowing(known), adjustments=adjustments)


def _padded(found: Found, world: World) -> Floats:
    q = found.q
    if found.sparse and q.shape[0] <= world.states and q.shape[1] <= world.actions:
        missing_actions = world.actions - q.shape[1] if found.short_rows else 0
        q = np.pad(q, ((0, world.states - len(q)), (0, missing_actions)))
    return table_for(world, q)
