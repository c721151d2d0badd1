"""A lake with rocks, exits or wind, as a Gymnasium environment."""

from typing import Any

from gymnasium.envs.toy_text import FrozenLakeEnv

from lakegame.worlds.model import Model
from lakegame.worlds.rules import Rules


class ExtendedLakeEnv(FrozenLakeEnv):
    """Only its table differs. It steps and resets with Gymnasium's own code."""

    # Gymnasium has no pictures of the new tiles.
    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, rules: Rules, model: Model) -> None:
        super().__init__(desc=[list(row) for row in rules.tiles], is_slippery=False)  # type: ignore[misc]
        self.rules = rules
        self.P = model.table()
        self.reward_range = (float(model.reward.min()), float(model.reward.max()))  # type: ignore[assignment]
