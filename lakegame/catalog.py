"""The worlds by name."""

import math
import re
from dataclasses import replace
from os import PathLike
from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np

from lakegame.base.errors import InputError, whole_number
from lakegame.exact.scoring import score_policy
from lakegame.exact.solving import ceiling, solve
from lakegame.worlds.adopt import adopt
from lakegame.worlds.lake import LONGEST_SIDE, lake_rules
from lakegame.worlds.named import NAMED
from lakegame.worlds.options import WorldOptions, rules_with
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World

if TYPE_CHECKING:
    import gymnasium

WorldLike: TypeAlias = "World | str | PathLike[str] | gymnasium.Env[Any, Any]"
MOST_SEED = 2**63 - 1
HOLE_SHARE = 0.1
ENDLESS_LIMIT = 100


def make_world(world: WorldLike = "lake", **options: Unpack[WorldOptions]) -> World:
    """A world from a name, a map file, a saved run, a Gymnasium id or environment, or a world."""
    if isinstance(world, str | PathLike):
        found = _look_up(world) if isinstance(world, str) else _from_file(Path(world))
        if not isinstance(found, World):
            name, rules = found
            return World(name, rules_with(rules, options))
        world = found
    if not isinstance(world, World):
        world = _from_env(world)
    rules = rules_with(world.rules, options)
    if rules == world.rules:
        return world
    if not world.edited:
        return World(world.name, rules)
    if replace(rules, max_steps=world.max_steps) != world.rules:
        raise InputError("This world has a table of its own, so only max-steps can be changed.")
    return World(world.name, rules, world.model)


def _from_env(env: object) -> World:
    import gymnasium

    if not isinstance(env, gymnasium.Env):
        raise InputError(
            f"A world is a name or a Gymnasium environment, not a {type(env).__name__}."
        )
    return _with_an_end(adopt(env))


def _with_an_end(world: World) -> World:
    """A user's table may describe a task that goes on for ever, and episodes need an end."""
    table = world.rules.table
    if table is None or world.max_steps:
        return world
    if table.can_always_end and _is_bounded(world):
        return world
    return World(world.name, replace(world.rules, max_steps=ENDLESS_LIMIT))


def _is_bounded(world: World) -> bool:
    """Whether optimal play ends, and no loop pays so that another discount would prefer it."""
    return max(solve(world).score.mean_steps, ceiling(world).mean_return) < math.inf


def named_world(given: str, longest_side: int = LONGEST_SIDE) -> tuple[str, Rules] | None:
    """The usual name and the rules of a world, however the name is spelled."""
    word = given.strip().lower()
    refuse_old_taxi(word)
    for name, named in NAMED.items():
        if word == name or (word and re.fullmatch(named.gymnasium_id, word)):
            return name, rules_with(named.rules, {"slippery": "slippery" in word or None})
    if match := re.fullmatch(r"random:([^:]+)(?::([^:]+))?", word):
        size = whole_number("A random lake's size", match[1], 2, longest_side)
        seed = whole_number("A random lake's seed", match[2] or 0, 0, MOST_SEED)
        return f"random:{size}:{seed}", random_lake(size, seed)
    return None


def refuse_old_taxi(gymnasium_id: str) -> None:
    if match := re.fullmatch(r"taxi-(v[12])", gymnasium_id.lower()):
        raise InputError(
            f"Taxi-{match[1]} had another map, with no wall in its second row, so its values "
            "differ.\nOnly today's map is here: give taxi or Taxi-v3 as the world."
        )


def _look_up(given: str) -> tuple[str, Rules] | World:
    if known := named_world(given):
        return known
    if lexists(given):
        return _from_file(Path(given))
    raise InputError(
        f"There is no world and no file {given!r}.\n"
        f"Use {', '.join(NAMED)}, random:SIZE[:SEED], a Gymnasium id, a map file or a saved run."
    )


def _from_file(path: Path) -> tuple[str, Rules] | World:
    from lakegame.worlds.maps import read_map
    from lakegame.worlds.saved import holds_run, read_saved_world

    if holds_run(path):
        return read_saved_world(path)
    # With its folder, so that a file cannot pass for a named world.
    return (f"./{path}" if str(path) in NAMED else str(path)), read_map(path)


def random_lake(
    size: int, seed: int, hole_share: float = HOLE_SHARE, success_rate: float = 1 / 3
) -> Rules:
    """A square lake that optimal play wins at least half the time."""
    dice = np.random.default_rng([size, seed])
    holes = round(hole_share * size * size)
    while True:
        tiles = np.full(size * size, "F")
        tiles[1 + dice.choice(size * size - 2, holes, replace=False)] = "H"
        tiles[0], tiles[-1] = "S", "G"
        rules = lake_rules(tuple("".join(row) for row in tiles.reshape(size, size)))
        rules = replace(rules, success_rate=success_rate)
        if _optimal_play_wins_half(World("random", rules)):
            return rules


def _optimal_play_wins_half(world: World) -> bool:
    """A rough solution settles all but the close cases, in a third of the time."""
    rough = score_policy(world, solve(world, tolerance=1e-4).q.argmax(axis=1)).win_rate
    return rough > 0.55 or (rough > 0.45 and solve(world).score.win_rate >= 0.5)
