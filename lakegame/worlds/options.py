"""The world options, which are the same in commands, in the app and in Python."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from lakegame.base.errors import InputError, choice, number, whole_number
from lakegame.worlds.model import Model
from lakegame.worlds.rules import MOST_REWARD, MOST_STEPS, STRONGEST_WIND, Rules
from lakegame.worlds.world import KINDS


class WorldOptions(TypedDict, total=False):
    """None leaves an option as the world has it. Text is read as on the command line."""

    slippery: bool | None
    success_rate: float | str | None
    rewards: Sequence[float] | str | None
    wind: Sequence[int] | str | None
    rainy: bool | None
    start: int | Sequence[int] | str | None
    max_steps: int | str | None


def rules_with(rules: Rules, options: WorldOptions) -> Rules:
    """Check the options against this kind of world, and apply them."""
    kind = KINDS[rules.kind](rules)
    allowed = kind.options | {"start", "max_steps"}
    for name, value in options.items():
        harmless = name in WorldOptions.__annotations__ and (value is None or value is False)
        if name not in allowed and not harmless:
            names = ", ".join(sorted(allowed))
            raise InputError(
                f"{kind.title} has no option {name}. It takes: {names}.".replace("_", "-")
            )

    switch = options.get("rainy" if "rainy" in allowed else "slippery")
    if switch not in (None, True, False):
        raise InputError(f"slippery and rainy must be True or False, not {switch!r}.")
    if (rate := options.get("success_rate")) is not None:
        rules = replace(rules, success_rate=_read_rate(rate))
        if switch is False and rules.slippery:
            raise InputError("A success rate below 1 means slipping, which was switched off.")
    elif switch is not None and switch != rules.slippery:
        rules = replace(rules, success_rate=kind.usual_success_rate if switch else 1.0)

    if (rewards := options.get("rewards")) is not None:
        rules = replace(rules, rewards=_read_rewards(rewards))
    if (wind := options.get("wind")) is not None:
        rules = replace(rules, wind=_read_wind(wind, kind.columns))
    if (limit := options.get("max_steps")) is not None:
        rules = replace(rules, max_steps=whole_number("max-steps (0: none)", limit, 0, MOST_STEPS))
    if (start := options.get("start")) is not None:
        state = kind.read_state(start)
        if kind.is_over(state):
            raise InputError(f"Play cannot start in state {state} ({kind.describe(state)}).")
        rules = replace(rules, start=state)
    return rules


def checked_rules(stored: dict[str, Any], table: Model) -> Rules:
    """Rules from a file, held to the same limits as typed ones."""
    edge = stored["edge_reward"]
    rules = Rules(
        choice("A world's kind", stored["kind"], KINDS),
        max_steps=0,
        tiles=tuple(map(str, stored["tiles"])),
        rewards=_read_rewards(stored["rewards"]),
        exits=tuple(map(read_reward, stored.get("exits", ()))),
        edge_reward=None if edge is None else read_reward(edge),
    )
    options: Any = {name: stored[name] for name in ("start", "max_steps")}
    if rules.kind == "plain":
        columns = whole_number("columns", stored["columns"], 0, len(table.chance))
        sampled = bool(stored["sampled_starts"])
        rules = replace(rules, table=table, columns=columns, sampled_starts=sampled)
    else:
        options["success_rate"] = stored["success_rate"]
    options["wind"] = stored.get("wind") or None
    return rules_with(rules, options)


def _read_rate(rate: float | str) -> float:
    if isinstance(rate, str) and "/" in rate:
        above, below = (number("success-rate's part", part, 1, 1000) for part in rate.split("/", 1))
        rate = above / below
    return number("success-rate", rate, 0, 1)


def _read_rewards(rewards: object) -> tuple[float, float, float]:
    parts = rewards.strip("()[] ").split(",") if isinstance(rewards, str) else rewards
    if not isinstance(parts, Iterable) or len(parts := list(parts)) != 3:
        raise InputError(f"rewards must be GOAL,HOLE,STEP such as 1,-1,0, not {rewards}.")
    goal, hole, step = map(read_reward, parts)
    return goal, hole, step


def read_reward(reward: object) -> float:
    return number("A reward", reward, -MOST_REWARD, MOST_REWARD)


def _read_wind(wind: object, columns: int) -> tuple[int, ...]:
    parts = re.split(r"[\s,;]+", wind.strip("()[] ,")) if isinstance(wind, str) else wind
    if not isinstance(parts, Iterable):
        parts = [parts]
    pushes = tuple(whole_number("A column's wind", part, 0, STRONGEST_WIND) for part in parts)
    if any(pushes) and len(pushes) != columns:
        raise InputError(
            f"wind needs a number for each of the {columns} columns, not {len(pushes)}."
        )
    return pushes if any(pushes) else ()
