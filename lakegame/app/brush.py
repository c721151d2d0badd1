"""Painting a lake one tile at a time, in the editor and in coach levels."""

from collections.abc import Callable, Iterator
from functools import partial

from lakegame.app.commands import Command
from lakegame.base.errors import InputError
from lakegame.worlds.kind import ARROWS, Cell, WorldKind
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiles import is_end, with_tiles, written_tiles


def cursor_commands(
    kind: WorldKind, cursor: Cell, move_to: Callable[[Cell], object], hint: str = ""
) -> Iterator[Command]:
    for key, (down, right) in ARROWS.items():
        cell = (cursor[0] + down, cursor[1] + right)
        move = partial(move_to, cell if kind.holds(cell) else cursor)
        yield Command(key, f"Move the brush {key}", move, hint)


def painted(rules: Rules, cell: Cell, tile: str) -> Rules:
    rows = written_tiles(rules)
    rows[cell[0]][cell[1]] = tile
    tiles = set().union(*rows)
    if "S" not in tiles or not any(map(is_end, tiles)):
        needed = "goal or an exit" if "S" in tiles else "start"
        raise InputError(f"A lake needs a {needed}. Paint another one first.")
    return with_tiles(rules, rows)
