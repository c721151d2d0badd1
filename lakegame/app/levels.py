"""The designed levels, the endless random lakes, and the lake of the day."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lakegame.catalog import random_lake
from lakegame.worlds.lake import lake_rules
from lakegame.worlds.named import NAMED
from lakegame.worlds.options import rules_with
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World

HOLE_SHARE, SUCCESS_RATE = 0.22, 0.8
HINTED_STARS = 2


@dataclass(frozen=True)
class Task:
    """What a coach level asks for, and what the coach may change."""

    goal: str
    lesson: str
    """The title of the one that a win leads to."""
    learning: dict[str, Any]
    practice: int
    """The steps that the pupil takes by itself."""
    within: int
    """The step limit of the real game."""
    says: list[dict[str, Any]]
    """Its excuses. It gives the first `text` that fits: by a part of the game's `ending`, and by
    ranges of the sliders, of its `wins` in practice and of random play's chance to find a `way`.
    """
    stars: Sequence[int] = (50, 75, 90)
    """The percentage of games that must meet the goal, for each star."""
    pupils: str = "penguins"
    page: int = 0
    """Where the lesson opens."""
    steer: int = 0
    """So many steps."""
    brush: str = ""
    strokes: int = 0
    sliders: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Level:
    id: str
    name: str
    about: str
    rules: Rules
    taught: str = ""
    task: Task | None = field(default=None, compare=False)
    """None where you walk it yourself."""

    @cached_property
    def world(self) -> World:
        return World(self.name, self.rules)


@cache
def designed() -> tuple[Level, ...]:
    text = Path(__file__).with_suffix(".toml").read_text("utf-8")
    return tuple(map(_read, tomllib.loads(text)["level"]))


def _read(entry: dict[str, Any]) -> Level:
    rules = NAMED["taxi"].rules
    if "map" in entry:
        rules = lake_rules([row.split() if " " in row else row for row in entry["map"]])
    options: Any = {name: entry.get(name) for name in ("start", "wind", "rewards")}
    rules = rules_with(rules, options | {"success_rate": entry.get("straight")})
    task = Task(**entry["coach"]) if "coach" in entry else None
    return Level(entry["id"], entry["name"], entry["about"], rules, entry.get("taught", ""), task)


@cache
def endless(number: int) -> Level:
    rules = _drawn(min(4 + (number + 1) // 2, 8), number)
    return Level(f"endless-{number}", f"Endless lake {number}", "They never run out.", rules)


@cache
def of_the_day(day: date) -> Level:
    about = f"Everyone gets this lake on {day.isoformat()}."
    return Level(f"day-{day.isoformat()}", "Lake of the day", about, _drawn(6, day.toordinal()))


def next_endless(stars: dict[str, int]) -> Level:
    number = 1
    while stars.get(f"endless-{number}"):
        number += 1
    return endless(number)


def next_unwon(stars: dict[str, int]) -> Level:
    unwon = [each for each in designed() if not stars.get(each.id)]
    return unwon[0] if unwon else next_endless(stars)


def after(level: Level, stars: dict[str, int]) -> Level:
    later = designed()[designed().index(level) + 1 :] if level in designed() else ()
    return later[0] if later else next_endless(stars | {level.id: 1})


def _drawn(size: int, seed: int) -> Rules:
    return random_lake(size, seed, HOLE_SHARE, SUCCESS_RATE)
