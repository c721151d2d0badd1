"""Frozen Lake."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from lakegame.base.errors import InputError
from lakegame.base.numerals import signed
from lakegame.worlds.kind import ARROWS, Action
from lakegame.worlds.lake_model import lake_model
from lakegame.worlds.model import Flags, Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiled import Tiled
from lakegame.worlds.tiles import EXIT, ROCK, with_tiles

LONGEST_SIDE = 128
# Gymnasium's two maps.
SMALL_MAP = ("SFFF", "FHFH", "FFFH", "HFFG")
LARGE_MAP = (
    *("SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF"),
    *("FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG"),
)


def lake_rules(rows: Sequence[Sequence[str]]) -> Rules:
    """A slippery lake with these tiles, as they are written."""
    return with_tiles(Rules("lake", 0, Lake.usual_success_rate), rows)


class Lake(Tiled):
    actions = (
        Action("left", "←", "left"),
        Action("down", "↓", "down"),
        Action("right", "→", "right"),
        Action("up", "↑", "up"),
    )
    env_name = "FrozenLakeEnv"
    options = frozenset({"slippery", "success_rate", "rewards", "wind"})
    rewards_are = "anywhere"
    played_both_ways = True
    slips = ("on firm ice", "on slippery ice")
    usual_success_rate = 1 / 3
    measure = "win_rate"
    slip_cause = "the ice"
    hazard = "hole"
    aim = "Cross the ice to the goal, and keep out of the holes."
    tile_names: ClassVar[dict[str, str]] = {
        "S": "start",
        "F": "ice",
        "H": "hole",
        "G": "goal",
        ROCK: "rock",
        EXIT: "exit",
    }

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.tiles = "".join(rules.tiles)
        if "S" not in self.tiles or set(self.tiles) - set(self.tile_names):
            raise InputError("A lake is made of S, F, H, G, rocks and exits, and needs an S.")
        self.rows, self.columns = len(rules.tiles), len(rules.tiles[0])
        self.states = len(self.tiles)
        if any(len(row) != self.columns for row in rules.tiles):
            raise InputError("A lake's rows must all have the same length.")
        if max(self.rows, self.columns) > LONGEST_SIDE:
            raise InputError(f"A lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}.")
        if self.tiles.count(EXIT) != len(rules.exits):
            raise InputError("Each of a lake's exits needs a reward.")
        if rules.exits:
            places = (state for state, tile in enumerate(self.tiles) if tile == EXIT)
            self.exits = dict(zip(places, rules.exits, strict=True))
            self.aim = "Earn as much as you can. Each exit pays its number."
            self.goal = "goal" if "G" in self.tiles else "exit"
            self.hazard = "hole" if "H" in self.tiles else "loss"
        elif rules.wind:
            self.aim = "Reach the goal. The wind pushes you up by the number under the column."
        elif ROCK in self.tiles and "H" not in self.tiles:
            self.aim = "Find the way round the rocks to the goal."
        if rules.exits or (rules.wind and rules.rewards[2] < 0):
            self.measure = "mean_return"

    @classmethod
    def rules_of(cls, env: Any, max_steps: int) -> Rules:
        from lakegame.worlds.lake_env import ExtendedLakeEnv

        if isinstance(env, ExtendedLakeEnv):
            return replace(env.rules, max_steps=max_steps)
        rules = Rules("lake", max_steps, tiles=tuple(row.tobytes().decode() for row in env.desc))
        if set("".join(rules.tiles)) - set("SFHG"):
            raise InputError("Gymnasium's lake is made of the tiles S, F, H and G.")
        tiles = cls(rules).tiles
        paid: dict[str, float] = {}
        for state, tile in enumerate(tiles):
            if tile in "SF":
                for outcomes in env.P[state].values():
                    paid.update((tiles[to], float(reward)) for _, to, reward, _ in outcomes)
        first_move = env.P[tiles.index("S")][0]
        return replace(
            rules,
            success_rate=float(first_move[1][0]) if len(first_move) == 3 else 1.0,
            rewards=(paid.get("G", 1.0), paid.get("H", 0.0), paid.get("F", paid.get("S", 0.0))),
        )

    def make_env(self) -> Any:
        from gymnasium.envs.toy_text import FrozenLakeEnv

        from lakegame.worlds.lake_env import ExtendedLakeEnv

        rules = self.rules
        if rules.extended:
            return ExtendedLakeEnv(rules, self.make_model())
        settings: dict[str, Any] = {
            "desc": [list(row) for row in rules.tiles],  # Strings fail on a one-column map.
            "is_slippery": rules.slippery,
            "success_rate": rules.success_rate,
            "reward_schedule": rules.rewards,
        }
        env: Any = FrozenLakeEnv(**settings)
        if rules.edge_reward is not None:
            env.P = self.make_model().table()
        return env

    def make_model(self) -> Model:
        return lake_model(self.rules)

    @property
    def title(self) -> str:
        ice = "slippery" if self.rules.slippery else "firm"
        if self.rules.wind:
            ice += ", windy"
        name = "Gridworld" if self.rules.extended else "Frozen Lake"
        return f"{name} {self.rows}×{self.columns} · {ice}"

    def is_won(self, state: int) -> bool:
        """An exit is a win if it pays something or, with no goal, if no other exit pays more."""
        if state not in self.exits:
            return super().is_won(state)
        return self.exits[state] > 0 or self.exits[state] == self._best_end

    @cached_property
    def _best_end(self) -> float | None:
        return None if "G" in self.tiles else max(self.exits.values())

    def wins(self, model: Model) -> Flags:
        return self._ends_on("G", [state for state in self.exits if self.is_won(state)], model)

    def penalties(self, model: Model) -> Flags:
        losses = [
            state for state, pays in self.exits.items() if pays < 0 and not self.is_won(state)
        ]
        return self._ends_on("H", losses, model)

    def _ends_on(self, tile: str, exits: list[int], model: Model) -> Flags:
        there = np.array(list(self.tiles)) == tile
        there[exits] = True
        arrives: Flags = there[model.next_state] & ~there[:, None, None]
        return arrives

    def event(self, state: int, action: int, next_state: int, reward: float) -> str:
        if next_state in self.exits:
            return f"took the {signed(self.exits[next_state])} exit"
        if ending := {"G": "reached the goal", "H": "fell into a hole"}.get(self.tiles[next_state]):
            return ending
        (row, column), (down, right) = self.cell(state), ARROWS[self.actions[action].key]
        aimed_at = (row + down, column + right)
        blown = min(aimed_at[0], self.rows - 1) - self.cell(next_state)[0]
        if self.rules.wind and self.rules.wind[column] and blown > 0:
            return f"drifted {blown} up in the wind"
        if next_state != state:
            return ""
        return "bumped into a rock" if self.holds(aimed_at) else "bumped into the edge"
