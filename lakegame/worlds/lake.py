"""Frozen Lake."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from lakegame.errors import InputError
from lakegame.later import toy_text
from lakegame.worlds.kind import MOVES, Action
from lakegame.worlds.model import Flags, Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiled import Tiled

LONGEST_SIDE = 128
# Gymnasium's two maps.
SMALL_MAP = ("SFFF", "FHFH", "FFFH", "HFFG")
LARGE_MAP = (
    *("SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF"),
    *("FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG"),
)
DOWN, RIGHT = np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0])
"""How far each action goes."""


def lake_rules(tiles: tuple[str, ...]) -> Rules:
    """A slippery lake, with a step limit that grows with it."""
    longer_side = max(len(tiles), len(tiles[0]))
    return Rules("lake", max(100, 25 * longer_side), Lake.usual_success_rate, tiles=tiles)


class Lake(Tiled):
    actions = (
        Action("left", "←", "left"),
        Action("down", "↓", "down"),
        Action("right", "→", "right"),
        Action("up", "↑", "up"),
    )
    env_name = "FrozenLakeEnv"
    options = frozenset({"slippery", "success_rate", "rewards"})
    on_ice = True
    usual_success_rate = 1 / 3
    measure = "win_rate"
    slip_cause = "the ice"
    hazard = "hole"
    aim = "Cross the ice to the goal, and keep out of the holes."
    tile_names: ClassVar[dict[str, str]] = {"S": "start", "F": "ice", "H": "hole", "G": "goal"}

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.tiles = "".join(rules.tiles)
        if "S" not in self.tiles or set(self.tiles) - set("SFHG"):
            raise InputError("A lake is made of the tiles S, F, H and G, and needs an S.")
        self.rows, self.columns = len(rules.tiles), len(rules.tiles[0])
        self.states = len(self.tiles)
        if any(len(row) != self.columns for row in rules.tiles):
            raise InputError("A lake's rows must all have the same length.")
        if max(self.rows, self.columns) > LONGEST_SIDE:
            raise InputError(f"A lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}.")

    @classmethod
    def rules_of(cls, env: Any, max_steps: int) -> Rules:
        rules = Rules("lake", max_steps, tiles=tuple(row.tobytes().decode() for row in env.desc))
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
        rules = self.rules
        settings: dict[str, Any] = {
            "desc": [list(row) for row in rules.tiles],  # Strings fail on a one-column map.
            "is_slippery": rules.slippery,
            "success_rate": rules.success_rate,
            "reward_schedule": rules.rewards,
        }
        env: Any = toy_text.FrozenLakeEnv(**settings)
        if rules.edge_reward is not None:
            env.P = self.make_model().table()
        return env

    def make_model(self) -> Model:
        """The same table as Gymnasium's, which takes forty times as long to build its own."""
        rules, tiles = self.rules, np.array(list(self.tiles))
        state = np.arange(self.states)[:, None, None]
        went, chances = np.arange(MOVES)[:, None], [1.0]
        if rules.slippery:
            sideways = (1.0 - rules.success_rate) / 2.0
            went = np.array([self.directions(action) for action in range(MOVES)])
            chances = [sideways, rules.success_rate, sideways]
        row = np.clip(state // self.columns + DOWN[went], 0, self.rows - 1)
        column = np.clip(state % self.columns + RIGHT[went], 0, self.columns - 1)
        next_state = row * self.columns + column

        goal, hole, step = rules.rewards
        reward = np.where(tiles == "G", goal, np.where(tiles == "H", hole, step))[next_state]
        if rules.edge_reward is not None:
            reward = np.where(next_state == state, rules.edge_reward, reward)
        over = np.isin(tiles, ["G", "H"])
        chance, terminated = np.broadcast_to(chances, reward.shape).copy(), over[next_state]

        # Where the game is over, the only outcome is to stay, for nothing.
        chance[over], next_state[over], reward[over], terminated[over] = 0, 0, 0, True
        chance[over, :, 0], next_state[over, :, 0] = 1, state[over, 0]
        starts = (tiles == "S") / np.count_nonzero(tiles == "S")
        return Model(chance, next_state.astype(np.int64), reward.astype(float), terminated, starts)

    @property
    def title(self) -> str:
        ice = "slippery" if self.rules.slippery else "firm"
        return f"Frozen Lake {self.rows}×{self.columns} · {ice}"

    def wins(self, model: Model) -> Flags:
        return self._ends_on("G", model)

    def penalties(self, model: Model) -> Flags:
        return self._ends_on("H", model)

    def _ends_on(self, tile: str, model: Model) -> Flags:
        there = np.array(list(self.tiles)) == tile
        arrives: Flags = there[model.next_state] & ~there[:, None, None]
        return arrives

    def event(self, state: int, action: int, next_state: int, reward: float) -> str:
        if next_state == state:
            return "bumped into the edge"
        return {"G": "reached the goal", "H": "fell into a hole"}.get(self.tiles[next_state], "")
