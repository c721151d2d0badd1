"""Findings about a table that was learned under other rules than those it is played with."""

from typing import Any

from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.origins import Origin
from lakegame.worlds.world import World

# In the order in which they give the finding its name.
KINDS = {"order": "action-order", "mask": "mask", "slips": "other-ice"}


def other_rules(checkup: Checkup) -> Finding | None:
    origin = checkup.origin
    if origin is None or not origin.differences:
        return None
    if origin.differences == {"mask"} and (origin.policy(checkup.evidence) == checkup.policy).all():
        return None
    found = [name for name in KINDS if name in origin.differences]
    how = ", ".join(_how(name, origin) for name in found if name != "order")
    cause = f"The table fits play {how}"
    if "order" in found:
        cause = "The table fits another action order" + (f", {how}" if how else "")

    evidence = " ".join(_clue(name, origin, checkup.world) for name in found)
    evidence += f" Played so, it {checkup.said(origin.score(checkup.evidence))}."
    evidence += f" As it is played here, it {checkup.said(checkup.score)}."
    fix = " ".join(_fix(name, origin, checkup.world) for name in found)
    remedy: dict[str, Any] | None = None
    if found == ["slips"]:
        remedy = {"success_rate": origin.world.rules.success_rate}
    return Finding(KINDS[found[0]], cause, evidence, fix, remedy)


def _how(difference: str, origin: Origin) -> str:
    return "with action_mask" if difference == "mask" else _slips(origin.world)


def _slips(world: World) -> str:
    return world.kind.slips[world.rules.slippery]


def _clue(difference: str, origin: Origin, given: World) -> str:
    names = [action.name for action in given.kind.actions]
    match difference:
        case "order":
            return f"Its columns read as {', '.join(names[a] for a in origin.fit.order)}."
        case "mask":
            return "It has no values for the actions that the mask bars."
    return f"Its values fit the rules {_slips(origin.world)}."


def _fix(difference: str, origin: Origin, given: World) -> str:
    rules = origin.world.rules
    match difference:
        case "order":
            columns = [origin.fit.order.index(action) for action in range(given.actions)]
            return f"Put the columns in Gymnasium's order, with q = q[:, {columns}]."
        case "mask":
            return (
                'Choose only among the actions in info["action_mask"] when it plays, '
                "or set the others to -inf before saving."
            )
    switch = "rainy" if "rainy" in given.kind.options else "slippery"
    flag = f"--{switch}" if rules.slippery else f"--no-{switch}"
    return (
        f"Play it with is_{switch}={rules.slippery} ({flag}), or train again with this world's own."
    )
