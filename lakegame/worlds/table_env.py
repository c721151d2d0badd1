"""A transition table as a Gymnasium environment."""

from typing import Any

import gymnasium

from lakegame.worlds.model import Model
from lakegame.worlds.rules import Rules


class TableEnv(gymnasium.Env[Any, Any]):
    def __init__(self, rules: Rules, model: Model) -> None:
        self.rules, self.P, self.initial_state_distrib = rules, model.table(), model.starts
        self.observation_space = gymnasium.spaces.Discrete(model.chance.shape[0])
        self.action_space = gymnasium.spaces.Discrete(model.chance.shape[1])
        self.s = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self.s = int(self.np_random.choice(len(self.P), p=self.initial_state_distrib))
        return self.s, {"prob": 1.0}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        left = self.np_random.random()
        for outcome in self.P[self.s][int(action)]:
            if (left := left - outcome[0]) < 0:
                break
        chance, self.s, reward, terminated = outcome
        return self.s, reward, terminated, False, {"prob": chance}
