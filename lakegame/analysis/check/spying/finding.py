"""Finding a script's Q-table among its variables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.watched import Watched
from lakegame.base.errors import InputError

MOST_TABLES = 3
LIKELY = re.compile(r"(^|_)q($|[_\dabtvs])|table|value", re.IGNORECASE)
UNLIKELY = re.compile(r"count|visit|polic|trace|elig|return|prob|reward|mask|model|^n($|_)", re.I)


class FoundTable(NamedTuple):
    name: str
    holder: Any
    """The object itself. What is watched may be a view of it."""
    table: Watched
    code: CodeType | None
    """The function whose local variable leads to it; None for a global."""
    path: tuple[Any, ...]
    home: dict[str, Any]

    def is_still_there(self, frames: list[FrameType]) -> bool:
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
            return False
        return thing is self.holder


def find_tables(
    own: OwnCode, frames: list[FrameType], states: int, actions: int
) -> list[FoundTable]:
    """The likeliest first: by name, and then by nearness to the step."""
    found: dict[int, list[FoundTable]] = {}
    scopes = [(frame.f_code, frame.f_locals, frame) for frame in frames]
    for code, names, frame in [*scopes, *((None, frame.f_globals, frame) for frame in frames)]:
        owner = None if names is frame.f_globals else code
        for path, thing in _reachable(own, dict(names), (), depth=2):
            name = ".".join(key for key in path if isinstance(key, str))
            if id(thing) not in found and not UNLIKELY.search(name.rpartition(".")[2]):
                tables = _as_tables(thing, states, actions, _is_likely(name))
                found[id(thing)] = [
                    FoundTable(name, thing, table, owner, path, frame.f_globals) for table in tables
                ]
    every = [each for tables in found.values() for each in tables]
    # A notebook holds its earlier cells' tables too.
    in_use = own.words.union(*(frame.f_code.co_names for frame in frames))
    every.sort(key=lambda each: each.code is None and each.path[0] not in in_use)
    return ([each for each in every if _is_likely(each.name)] or every)[:MOST_TABLES]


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


def _as_tables(thing: Any, states: int, actions: int, likely: bool) -> list[Watched]:
    views = [thing]
    if isinstance(thing, np.ndarray):
        if thing.shape == (2, states, actions):
            views = list(thing)
        elif thing.shape == (actions, states) != (states, actions):
            views = [thing.T]
        elif thing.ndim > 2 and thing.shape[-1] == actions and thing.size == states * actions:
            views = [thing.reshape(states, actions)]
    elif (isinstance(thing, list) and len(thing) != states) or (
        isinstance(thing, dict) and not likely and not _has_rows_or_pairs(thing)
    ):
        return []
    with suppress(InputError):
        return [Watched(view, states, actions) for view in views]
    return []


def _has_rows_or_pairs(table: dict[Any, Any]) -> bool:
    rows = (list, dict, np.ndarray)
    return any(isinstance(key, tuple) or isinstance(row, rows) for key, row in table.items())
