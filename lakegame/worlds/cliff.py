"""Cliff Walking."""

from typing import Any, ClassVar

from lakegame.worlds.kind import Action
from lakegame.worlds.model import Flags, Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiled import Tiled

FALL = -100


class Cliff(Tiled):
    actions = (
        Action("up", "↑", "up"),
        Action("right", "→", "right"),
        Action("down", "↓", "down"),
        Action("left", "←", "left"),
    )
    env_name = "CliffWalkingEnv"
    options = frozenset({"slippery", "success_rate"})
    usual_success_rate = 1 / 3
    measure = "mean_return"
    slip_cause = "the mud"
    hazard = "fall"
    aim = "Walk to the goal. Each step costs 1; a fall costs 100, and you start again."
    tile_names: ClassVar[dict[str, str]] = {"S": "start", "F": "grass", "H": "cliff", "G": "goal"}
    rows, columns, states = 4, 12, 48
    tiles = "F" * 36 + "S" + "H" * 10 + "G"

    @classmethod
    def rules_of(cls, env: Any, max_steps: int) -> Rules:
        outcomes = env.P[0][0]
        return Rules("cliff", max_steps, float(outcomes[1][0]) if len(outcomes) == 3 else 1.0)

    def make_env(self) -> Any:
        from gymnasium.envs.toy_text import CliffWalkingEnv

        env: Any = CliffWalkingEnv(is_slippery=self.rules.slippery)
        rate = self.rules.success_rate
        if rate not in (1, self.usual_success_rate):  # Gymnasium has no option for this.
            chances = ((1 - rate) / 2, rate, (1 - rate) / 2)
            for row in env.P.values():
                for outcomes in row.values():
                    outcomes[:] = [
                        (p, *rest) for p, (_, *rest) in zip(chances, outcomes, strict=True)
                    ]
        return env

    @property
    def title(self) -> str:
        return "The cliff · slippery" if self.rules.slippery else "The cliff"

    def wins(self, model: Model) -> Flags:
        return model.terminated

    def penalties(self, model: Model) -> Flags:
        falls: Flags = model.reward == FALL
        return falls

    def event(self, state: int, action: int, next_state: int, reward: float) -> str:
        if reward == FALL:
            return "fell, back to the start"
        if next_state == state:
            return "bumped into the edge"
        return "reached the goal" if self.is_won(next_state) else ""
