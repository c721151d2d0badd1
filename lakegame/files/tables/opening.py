"""Someone's table, matched with the world that it is for."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lakegame.analysis.case import Case
from lakegame.catalog import make_world
from lakegame.files import runs
from lakegame.files.opening import RUN_SUFFIX
from lakegame.files.tables.actions import places
from lakegame.files.tables.found import Found
from lakegame.files.tables.matching import SHAPES, gymnasium_world, world_for_shape
from lakegame.files.tables.reading import read_any
from lakegame.reading import reading
from lakegame.worlds.model import Floats
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.table import table_for
from lakegame.worlds.world import World

USUAL_ROWS = [states for states, _ in SHAPES.values()]


@dataclass
class Opened:
    case: Case
    notes: list[str] = field(default_factory=list)
    """What was assumed, for the user to see."""
    ice_unknown: bool = False


class Opener:
    """Opens many tables, and makes each world once."""

    def __init__(self, world: str | None, options: WorldOptions) -> None:
        self._options: Any = {name: value for name, value in options.items() if value is not None}
        self._given = make_world(world, **options) if world else None
        self._world = lru_cache(self._make_world)

    def open(self, path: Path) -> Opened:
        if path.suffix.lower() == RUN_SUFFIX:
            return self._open_run(path)
        rows = [self._given.states] if self._given else USUAL_ROWS
        with reading(path, "is damaged or cut off, and cannot be read as a Q-table") as file:
            return self._place(read_any(file, path.suffix.lower(), rows))

    def _open_run(self, path: Path) -> Opened:
        run = runs.load(path)
        world = self._given or make_world(run.world, **self._options)
        if world.rules == run.world.rules:
            return Opened(Case.of_run(run))
        return Opened(Case(world, table_for(world, run.q)))

    def _place(self, found: Found) -> Opened:
        notes, about, world = [], found.about, self._given
        ice_known = bool({"slippery", "success_rate"} & self._options.keys())
        if world is None and "env_id" in about:
            name, options = gymnasium_world(about)
            world = self._world(name, **options)
            notes.append(f"The file names its world: {world.title}, {world.variation}.")
            ice_known = True
        elif world is None:
            world = self._world(world_for_shape(found.q.shape, found.sparse, found.short_rows))
            notes.append(f"Assumed {world.name} from the table's shape; --world says otherwise.")
        ice_unknown = not ice_known and world.name in SHAPES and world.layout.on_ice

        q = _padded(found, world)
        if found.gaps:
            notes.append("States with no row in the file count as zeros.")
        if found.headers and len(found.headers) <= world.actions:
            order = places(found.headers, world.layout)
            if order is None:
                notes.append("Its headers are not known names, so Gymnasium's order is assumed.")
            elif order != list(range(world.actions)):
                q, given = np.zeros_like(q), q
                q[:, order] = given[:, : len(order)]
                notes.append("Its columns were put into Gymnasium's order, by their headers.")
        settings = {"gamma": about.get("gamma"), "alpha": about.get("learning_rate")}
        usable = {k: v for k, v in settings.items() if isinstance(v, int | float) and 0 <= v <= 1}
        return Opened(Case(world, q).knowing(usable), notes, ice_unknown)

    def _make_world(self, name: str, **from_file: Any) -> World:
        if "success_rate" in self._options:
            from_file.pop("slippery", None)
        return make_world(name, **from_file | self._options)


def _padded(found: Found, world: World) -> Floats:
    q = found.q
    if found.sparse and q.shape[0] <= world.states and q.shape[1] <= world.actions:
        q = np.pad(
            q, ((0, world.states - len(q)), (0, (world.actions - q.shape[1]) * found.short_rows))
        )
    return table_for(world, q)
