"""A lake's tiles as they are written: a letter, `#` for a rock, or a number for an exit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lakegame.worlds.rules import Rules

LETTERS = ("S", "F", "H", "G")
ROCK, EXIT = "#", "E"
NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(E[-+]?[0-9]+)?", re.IGNORECASE)


def is_exit(tile: str) -> bool:
    return NUMBER.fullmatch(tile) is not None


def is_tile(tile: str) -> bool:
    return tile in LETTERS or tile == ROCK or is_exit(tile)


def is_end(tile: str) -> bool:
    """A lake needs one of these."""
    return tile == "G" or is_exit(tile)


def exit_tile(reward: float) -> str:
    return f"{reward + 0.0:+.15g}"


def written_tiles(rules: Rules) -> list[list[str]]:
    exits = map(exit_tile, rules.exits)
    return [[next(exits) if tile == EXIT else tile for tile in row] for row in rules.tiles]


def with_tiles(rules: Rules, rows: Sequence[Sequence[str]]) -> Rules:
    """The same rules on another map, with a step limit that grows with it."""
    exits = {tile for tile in set().union(*rows) if is_exit(tile)}
    return replace(
        rules,
        tiles=tuple("".join(EXIT if tile in exits else tile for tile in row) for row in rows),
        exits=tuple(float(tile) for row in rows for tile in row if tile in exits),
        max_steps=max(100, 25 * max(len(rows), len(rows[0]))),
    )
