"""The worlds that have a name."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lakegame.worlds.lake import LARGE_MAP, SMALL_MAP, lake_rules
from lakegame.worlds.lake_model import lake_model
from lakegame.worlds.model import GymnasiumTable, Model
from lakegame.worlds.rules import Rules


class Named(NamedTuple):
    rules: Rules
    about: str
    gymnasium_id: str = ""
    """A pattern that matches the id in every version that tutorials use."""
    gamma: float | None = None
    """The discount that its textbook uses."""
    title: str = ""
    """For one that is not Gymnasium's."""


def _textbook_lake(rows: str, **rules: Any) -> Rules:
    return replace(lake_rules([row.split() for row in rows.split("/")]), **rules)


FOUR_BY_THREE = _textbook_lake(
    "F F F +1 / F # F -1 / S F F F", success_rate=0.8, rewards=(1.0, 0.0, -0.04)
)
CHASM = "# -100 -100 -100 -100 -100 #"
BRIDGE = _textbook_lake(f"{CHASM} / +1 S F F F F +10 / {CHASM}", success_rate=0.8)
WINDY = Rules(
    "lake",
    max_steps=0,
    tiles=(*["FFFFFFFFFF"] * 3, "SFFFFFFGFF", *["FFFFFFFFFF"] * 3),
    rewards=(-1.0, -1.0, -1.0),
    wind=(0, 0, 0, 1, 1, 1, 2, 2, 1, 0),
)
MAZE = Rules(
    "lake",
    max_steps=0,
    tiles=("FFFFFFF#G", "FF#FFFF#F", "SF#FFFF#F", "FF#FFFFFF", "FFFFF#FFF", "FFFFFFFFF"),
)


def _random_walk() -> Rules:
    """Sutton and Barto's example 6.2."""
    table: GymnasiumTable = {end: {0: [(1, end, 0, True)]} for end in (0, 6)}
    for state in range(1, 6):
        table[state] = {0: [(0.5, to, to == 6, to in (0, 6)) for to in (state - 1, state + 1)]}
    return Rules("plain", 0, table=Model.read(table, np.eye(7)[3]))


def _casino() -> Rules:
    """After van Hasselt, 2010: a firm lake, whose steps pay by the toss of a coin."""
    lake = lake_model(Rules("lake", 0, tiles=("FFG", "FFF", "SFF"), rewards=(5, 0, 0)))
    table = lake.table()
    for row in table.values():
        for action, [(_, to, _, ended)] in row.items():
            if not ended:
                row[action] = [(0.5, to, -12, False), (0.5, to, 10, False)]
    return Rules("plain", 100, table=Model.read(table, lake.starts), columns=3)


NAMED = {
    "lake": Named(lake_rules(SMALL_MAP), "Frozen Lake, 4×4", "frozenlake(-v[01])?"),
    "lake8": Named(lake_rules(LARGE_MAP), "Frozen Lake, 8×8", "frozenlake8x8(-v[01])?"),
    "taxi": Named(Rules("taxi", 200), "Fetch a passenger", "taxi-v[34]"),
    "cliff": Named(Rules("cliff", 0), "Walk along a cliff", "cliffwalking(slippery)?(-v[01])?"),
    "lake-tutorial": Named(
        Rules("lake", 100, tiles=SMALL_MAP, rewards=(1.0, -1.0, 0.0), edge_reward=-1.0),
        "Firm, with penalties",
    ),
    "taxi-tutorial": Named(Rules("taxi", 0), "Taxi, no step limit"),
    "four-by-three": Named(FOUR_BY_THREE, "Two exits, one rock", gamma=1.0, title="The 4×3 world"),
    "bridge": Named(BRIDGE, "+1 near, +10 far", gamma=0.9, title="The bridge"),
    "windy": Named(WINDY, "Wind pushes you up", gamma=1.0, title="The windy gridworld"),
    "maze": Named(MAZE, "Dyna's maze", gamma=0.95, title="The Dyna maze"),
    "random-walk": Named(_random_walk(), "No choices: predict", gamma=1.0, title="The random walk"),
    "casino": Named(_casino(), "Steps pay by luck", gamma=0.95, title="The casino"),
}
