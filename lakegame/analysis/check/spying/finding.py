"""Finding a script's Q-table among its variables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.own_worlds import OwnWorld
from lakegame.analysis.check.spying.watched import OwnTable, Watched
from lakegame.base.errors import InputError
from lakegame.worlds.world import World

MOST_TABLES = 5
LIKELY = re.compile(r"(^|_)q($|[_\dabfmtvs])|table|value", re.IGNORECASE)
UNLIKELY = re.compile(
    r"count|visit|polic|trace|elig|return|prob|(?<!q_)reward|mask|model|prev|copy|^[enz]($|_)", re.I
)


class FoundTable(NamedTuple):
    name: str
    holder: Any
    """The object itself. What is watched may be a view of it."""
    table: Watched
    code: CodeType | None
    """The function whose local variable leads to it; None for a global."""
    path: tuple[Any, ...]
    home: dict[str, Any]

    def moved_to(self, new: "FoundTable") -> "FoundTable":
        self.table.q = new.table.q
        return new._replace(table=self.table)

    def is_still_there(self, frames: list[FrameType]) -> bool:
        return self.held(frames) is self.holder

    def held(self, frames: list[FrameType]) -> Any:
        """What its variable holds now."""
        thing: Any = self.home
        if self.code:
            thing = next((frame.f_locals for frame in frames if frame.f_code is self.code), None)
        try:
            for key in self.path:
                thing = (
                    thing[key]
                    if hasattr(type(thing), "keys") or isinstance(key, int)
                    else vars(thing)[key]
                )
        except (LookupError, TypeError):
            return None
        return thing


def find_tables(own: OwnCode, frames: list[FrameType], world: World | OwnWorld) -> list[FoundTable]:
    """The likeliest first: by name, and then by nearness to the step."""
    things: dict[int, tuple[str, Any, tuple[Any, ...]]] = {}
    scopes = [(frame.f_code, frame.f_locals, frame) for frame in frames]
    for code, names, frame in [*scopes, *((None, frame.f_globals, frame) for frame in frames)]:
        owner = None if names is frame.f_globals else code
        for path, thing in _reachable(own, dict(names), (), depth=2):
            name = ".".join(key for key in path if isinstance(key, str))
            if not UNLIKELY.search(name.rpartition(".")[2]):
                things.setdefault(id(thing), (name, thing, (owner, path, frame.f_globals)))
    # A notebook holds its earlier cells' tables too.
    in_use = {name for frame in frames for name in frame.f_code.co_names}
    for likely in (True, False):
        found = [
            FoundTable(name, thing, table, *place)
            for name, thing, place in things.values()
            if _is_likely(name) == likely
            for table in _as_tables(thing, world, likely)
        ]
        if found:
            break
    return sorted(found, key=lambda t: t.code is None and t.path[0] not in in_use)[:MOST_TABLES]


def _is_likely(name: str) -> bool:
    return bool(LIKELY.search(name.rpartition(".")[2]))


def _reachable(
    own: OwnCode, names: dict[Any, Any], path: tuple[Any, ...], depth: int
) -> Iterator[tuple[tuple[Any, ...], Any]]:
    for name, thing in names.items():
        if isinstance(name, str) and name.startswith("__"):
            continue
        if isinstance(thing, np.ndarray | list | dict):
            yield (*path, name), thing
        inner: dict[Any, Any] = own.attributes(thing)
        if type(thing) in (list, tuple) and len(thing) == 2:
            inner = dict(enumerate(thing))
        elif type(thing) is dict and len(thing) < 12:
            inner = {key: each for key, each in thing.items() if isinstance(key, str)}
        if depth:
            yield from _reachable(own, inner, (*path, name), depth - 1)


def _as_tables(thing: Any, world: World | OwnWorld, likely: bool) -> list[Watched]:
    if isinstance(thing, dict) and not likely and not _has_rows_or_pairs(thing):
        return []
    if isinstance(world, OwnWorld):
        with suppress(InputError):
            return [OwnTable(thing, world)] if likely or _is_blank(thing) else []
        return []
    views, states, actions = [thing], world.states, world.actions
    if isinstance(thing, np.ndarray):
        if thing.shape == (2, states, actions):
            views = list(thing)
        elif thing.shape == (actions, states) != (states, actions):
            views = [thing.T]
        elif thing.ndim > 2 and thing.shape[-1] == actions and thing.size == states * actions:
            views = [thing.reshape(states, actions)]
    elif isinstance(thing, list) and len(thing) != states:
        return []
    with suppress(InputError):
        return [Watched(view, states, actions) for view in views]
    return []


def _is_blank(thing: Any) -> bool:
    """With no known shape to go by, this tells a table from a map or a list of rewards."""
    with suppress(TypeError, ValueError):
        values = np.array(list(thing.values()) if isinstance(thing, dict) else thing)
        return values.dtype.kind == "f" and np.ptp(values) == 0
    return False


def _has_rows_or_pairs(table: dict[Any, Any]) -> bool:
    rows = (list, dict, np.ndarray)
    return any(isinstance(key, tuple) or isinstance(row, rows) for key, row in table.items())


def is_same_table(new: FoundTable, old: FoundTable, rebinds: bool) -> bool:
    """Whether it is the run's own table, or a copy that has taken its place.

    A script `rebinds` if it makes a new table in mid-episode, as `Q = Q + change` does.
    """
    if new.holder is old.holder:
        return True
    before, now = old.table.values, new.table.values
    if (not rebinds and np.ptp(now) == 0) or new.table.is_array != old.table.is_array:
        return False
    if rebinds and new.path == old.path and np.ptp(now) > 0:
        return True
    return bool(np.count_nonzero(before != now[: len(before), : before.shape[1]]) <= 1)


def was_wiped(found: FoundTable) -> bool:
    """As `Q[:] = 0` or `Q.clear()` does between two runs."""
    table = found.table
    if isinstance(table.q, dict):
        return len(table.q) <= 1 and len(table.strays()) > 2
    if not table.is_array or table.q.item(0, 0) != table.q.item(1, 1):
        return False
    return not np.count_nonzero(table.q != table.q.item(0, 0)) and len(table.strays()) > 2
