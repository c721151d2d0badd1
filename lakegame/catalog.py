"""The worlds by name."""

import re
from dataclasses import replace
from os import PathLike
from os.path import lexists
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np
from gymnasium import Env

from lakegame.errors import InputError, whole_number
from lakegame.exact.solving import solve
from lakegame.worlds.adopt import adopt
from lakegame.worlds.lake import LARGE_MAP, LONGEST_SIDE, SMALL_MAP, lake_rules
from lakegame.worlds.maps import read_map
from lakegame.worlds.options import WorldOptions, with_options
from lakegame.worlds.rules import MOST_STEPS, Rules
from lakegame.worlds.table import size_of
from lakegame.worlds.world import World

WorldLike = World | str | PathLike[str] | Env[Any, Any]
MOST_SEED = 2**63 - 1
HOLE_SHARE = 0.1


class Named(NamedTuple):
    rules: Rules
    about: str
    gymnasium_id: str = ""
    """A pattern that matches the id in every version that tutorials use."""


NAMED = {
    "lake": Named(lake_rules(SMALL_MAP), "Frozen Lake, 4×4", "frozenlake(-v[01])?"),
    "lake8": Named(lake_rules(LARGE_MAP), "Frozen Lake, 8×8", "frozenlake8x8(-v[01])?"),
    "taxi": Named(Rules("taxi", 200), "Fetch a passenger", "taxi-v[1-4]"),
    "cliff": Named(Rules("cliff", 0), "Walk along a cliff", "cliffwalking(slippery)?(-v[01])?"),
    "lake-tutorial": Named(
        Rules("lake", 100, tiles=SMALL_MAP, rewards=(1.0, -1.0, 0.0), edge_reward=-1.0),
        "Firm ice, with penalties",
    ),
    "taxi-tutorial": Named(Rules("taxi", 0), "Taxi with no step limit"),
}
SHAPES = {"lake": (16, 4), "cliff": (48, 4), "lake8": (64, 4), "taxi": (500, 6)}


def make_world(world: WorldLike = "lake", **options: Unpack[WorldOptions]) -> World:
    """A world from a name, a map file, a Gymnasium id or environment, or another world."""
    if isinstance(world, str | PathLike):
        name, rules = _look_up(world) if isinstance(world, str) else _from_file(Path(world))
        return World(name, with_options(rules, options))
    if isinstance(world, Env):
        world = adopt(world)
    if not isinstance(world, World):
        raise InputError(
            f"A world is a name or a Gymnasium environment, not a {type(world).__name__}."
        )
    rules = with_options(world.rules, options)
    if rules == world.rules:
        return world
    if not world.edited:
        return World(world.name, rules)
    if replace(rules, max_steps=world.max_steps) != world.rules:
        raise InputError("This world has a table of its own, so only max-steps can be changed.")
    return World(world.name, rules, world.model)


def named_world(given: str, longest_side: int = LONGEST_SIDE) -> tuple[str, Rules] | None:
    """The usual name and the rules of a world, however the name is spelled."""
    word = given.strip().lower()
    for name, named in NAMED.items():
        if word == name or (word and re.fullmatch(named.gymnasium_id, word)):
            return name, with_options(named.rules, {"slippery": "slippery" in word or None})
    if match := re.fullmatch(r"random:([^:]+)(?::([^:]+))?", word):
        size = whole_number("A random lake's size", match[1], 2, longest_side)
        seed = whole_number("A random lake's seed", match[2] or 0, 0, MOST_SEED)
        return f"random:{size}:{seed}", random_lake(size, seed)
    return None


def _look_up(given: str) -> tuple[str, Rules]:
    if known := named_world(given):
        return known
    if lexists(given):
        return _from_file(Path(given))
    raise InputError(
        f"There is no world and no file {given!r}.\n"
        f"Use {', '.join(NAMED)}, random:SIZE[:SEED], a Gymnasium id or a map file."
    )


def gymnasium_world(about: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The name and options that a saved model's `env_id`, `map_name` and so on describe."""
    env_id = str(about["env_id"]).lower()
    name = next(
        (
            n
            for n, named in NAMED.items()
            if named.gymnasium_id and re.match(named.gymnasium_id, env_id)
        ),
        None,
    )
    if name is None:
        raise InputError(f"is for {env_id[:40]!r}, which is not known here. Give --world.")
    # The step limit follows the id, not the map; the user's own loop may have cut it shorter.
    limit, own_limit = NAMED[name].rules.max_steps, about.get("max_steps")
    if isinstance(own_limit, int) and 0 < own_limit < (limit or MOST_STEPS):
        limit = own_limit
    options: dict[str, Any] = {"max_steps": limit}
    if NAMED[name].rules.kind == "lake":
        name = "lake8" if "8x8" in env_id + str(about.get("map_name")) else name
        said = about.get("slippery", about.get("is_slippery", "no_slippery" not in env_id))
        options["slippery"] = bool(said)
    elif "slippery" in env_id:
        options["slippery"] = True
    return name, options


def world_for_shape(
    shape: tuple[int, ...], fewer_rows: bool = False, fewer_columns: bool = False
) -> str:
    """The only named world that a table can be for. A dict may lack its last rows and columns."""
    exact = [name for name, size in SHAPES.items() if shape == size]
    larger = [
        name
        for name, (states, actions) in SHAPES.items()
        if fewer_rows
        and shape[0] <= states
        and (shape[1] == actions or (fewer_columns and shape[1] < actions))
    ]
    # An agent anywhere else soon leaves the first 16 states, so only the small lake stays in them.
    fitting = exact or (larger[:1] if shape[:1] <= (16,) else larger)
    fitting = [name for name in fitting if SHAPES[name][1] == shape[1]] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if shape[::-1] in SHAPES.values():
        raise InputError(f"The table is {size_of(shape)}, so it looks transposed: use q.T.")
    sizes = ", ".join(f"{name} {size_of(SHAPES[name])}" for name in fitting or SHAPES)
    problem = "could be for more than one world" if fitting else "fits no named world"
    raise InputError(
        f"The table is {size_of(shape)}, which {problem} ({sizes}).\n"
        "Give --world, with a name or a map file."
    )


def _from_file(path: Path) -> tuple[str, Rules]:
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
        if solve(World("random", rules)).score.win_rate >= 0.5:
            return rules
