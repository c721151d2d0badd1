"""Which world a table is for."""

import re
from typing import Any

from lakegame.catalog import NAMED
from lakegame.errors import InputError
from lakegame.worlds.rules import MOST_STEPS
from lakegame.worlds.table import size_of
from lakegame.worlds.world import KINDS

SHAPES = {"lake": (16, 4), "cliff": (48, 4), "lake8": (64, 4), "taxi": (500, 6)}


def gymnasium_world(about: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The name and options that a saved model's `env_id`, `map_name` and so on describe."""
    env_id = str(about["env_id"]).lower()
    known = re.sub(r"-(4x4|8x8|no_slippery).*", "", env_id)  # The course's repositories add these.
    name = next(
        (n for n, named in NAMED.items() if re.fullmatch(named.gymnasium_id or n, known)), None
    )
    if name is None:
        raise InputError(f"is for {env_id[:40]!r}, which is not known here. Give --world.")
    # The step limit follows the id, not the map; the user's own loop may have cut it shorter.
    limit, own_limit = NAMED[name].rules.max_steps, about.get("max_steps")
    if isinstance(own_limit, int) and 0 < own_limit < (limit or MOST_STEPS):
        limit = own_limit
    options: dict[str, Any] = {"max_steps": limit}
    if KINDS[NAMED[name].rules.kind].on_ice:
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
