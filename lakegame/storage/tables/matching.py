"""Which world a table is for."""

import re
from typing import Any, NamedTuple

from lakegame.base.errors import InputError
from lakegame.catalog import refuse_old_taxi
from lakegame.storage.tables.found import Found
from lakegame.worlds.named import NAMED
from lakegame.worlds.rules import MOST_STEPS
from lakegame.worlds.table import size_of
from lakegame.worlds.world import KINDS

SHAPES = {"lake": (16, 4), "cliff": (48, 4), "lake8": (64, 4), "taxi": (500, 6)}
_TEXTBOOK = {name: KINDS[each.rules.kind](each.rules) for name, each in NAMED.items() if each.title}
TEXTBOOK_SHAPES = {name: (kind.states, len(kind.actions)) for name, kind in _TEXTBOOK.items()}
"""These are taken only where a table has just their size."""
EVERY_SHAPE = SHAPES | TEXTBOOK_SHAPES


class Described(NamedTuple):
    """The world that a saved model's `env_id`, `map_name` and so on describe."""

    name: str
    options: dict[str, Any]
    map_known: bool = True
    ice_known: bool = True


def gymnasium_world(found: Found) -> Described:
    about = found.about
    env_id = str(about["env_id"]).lower()
    known = re.sub(r"-(4x4|8x8|no_slippery).*", "", env_id)  # The course's repositories add these.
    refuse_old_taxi(known)
    name = next(
        (n for n, named in NAMED.items() if re.fullmatch(named.gymnasium_id or n, known)), None
    )
    if name is None:
        raise InputError(f"is for {env_id[:40]!r}, which is not known here. Give --world.")
    # The step limit follows the id, not the map; the user's own loop may have cut it shorter.
    limit, own_limit = NAMED[name].rules.max_steps, about.get("max_steps")
    if isinstance(own_limit, int | float) and 1 <= own_limit < (limit or MOST_STEPS):
        limit = int(own_limit)
    options: dict[str, Any] = {"max_steps": limit}
    if not KINDS[NAMED[name].rules.kind].played_both_ways:
        if "slippery" in env_id:
            options["slippery"] = True
        return Described(name, options)

    # The course adds `map_name` on upload, and then `slippery` only if the ice is firm.
    uploaded = "map_name" in about or known != env_id
    said = about.get("slippery", about.get("is_slippery"))
    if said is None:
        options["slippery"] = "no_slippery" not in env_id
    else:
        options["slippery"] = str(said).lower() not in ("false", "no", "0", "0.0")
    size = re.search("4x4|8x8", env_id + str(about.get("map_name")))
    if size is None:
        name = _lake_for(found)
    elif size[0] == "8x8":
        name = "lake8"
    return Described(name, options, size is not None, uploaded or said is not None)


def _lake_for(found: Found) -> str:
    rows = len(found.q)
    for name in ("lake", "lake8"):
        states = SHAPES[name][0]
        if rows == states or (found.sparse and rows < states):
            return name
    raise InputError(
        f"is for a Frozen Lake, but its table is {size_of(found.q.shape)}, which fits neither the "
        "4×4 nor the 8×8 map.\nGive --world, with a map file."
    )


def world_for_policy(found: Found) -> str:
    rows = len(found.q)
    for name, (states, _) in SHAPES.items():
        if rows == states:
            return name
    if found.sparse and rows < SHAPES["lake"][0]:
        return "lake"
    for name, (states, _) in TEXTBOOK_SHAPES.items():
        if rows == states and not found.sparse:
            return name
    sizes = ", ".join(f"{name} {states}" for name, (states, _) in EVERY_SHAPE.items())
    raise InputError(
        f"holds a policy for {rows:,} states, which fits no named world ({sizes}).\n"
        "Give --world, with a name or a map file."
    )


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
    # In any larger world an agent soon meets a state past 15, so this is the small lake.
    fitting = exact or (larger[:1] if shape[:1] <= (16,) else larger)
    fitting = [name for name in fitting if SHAPES[name][1] == shape[1]] or fitting
    if textbook := [name for name, size in TEXTBOOK_SHAPES.items() if shape == size]:
        fitting = [name for name in fitting if SHAPES[name][1] == shape[1]] + textbook
    if len(fitting) == 1:
        return fitting[0]
    if shape[::-1] in EVERY_SHAPE.values():
        raise InputError(f"The table is {size_of(shape)}, so it looks transposed: use q.T.")
    sizes = ", ".join(f"{name} {size_of(EVERY_SHAPE[name])}" for name in fitting or EVERY_SHAPE)
    problem = "could be for more than one world" if fitting else "fits no named world"
    raise InputError(
        f"The table is {size_of(shape)}, which {problem} ({sizes}).\n"
        "Give --world, with a name or a map file."
    )
