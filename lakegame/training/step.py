"""One step of learning, as the loop recorded it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from lakegame.training.arrays import Records
from lakegame.worlds.world import Move, World


@dataclass(frozen=True)
class Step:
    move: Move
    roll: float
    """A number from 0 to 1; below epsilon, the agent explores."""
    epsilon: float
    steered: bool
    best_actions: tuple[int, ...]
    """The best known actions at the time of choosing."""
    alpha: float
    gamma: float
    old: float
    future: float
    """What the next state was thought to be worth."""
    next_action: int
    """For SARSA, the action that it will take; for Double Q, the one that `table` picked."""
    table: int
    """Which of Double Q's two tables `old` and `new` are from."""
    target: float
    new: float
    truncated: bool
    episode: int
    """Counted from 1."""
    episode_steps: int
    episode_return: float

    @classmethod
    def read(cls, world: World, records: Records) -> Self:
        fields = dict(zip(records.dtype.names or (), records[0].item(), strict=True))
        move = world.move(fields.pop("state"), fields.pop("action"), fields.pop("outcome"))
        bits = fields.pop("best_actions")
        best_actions = tuple(action for action in range(world.actions) if bits >> action & 1)
        return cls(move=move, best_actions=best_actions, **fields)

    @property
    def ended(self) -> bool:
        return self.move.terminated or self.truncated

    @property
    def explored(self) -> bool:
        return self.roll < self.epsilon and not self.steered


def chances(best_actions: Sequence[int], epsilon: float, ties: str, actions: int) -> list[float]:
    """Each action's chance of being chosen."""
    greedy = best_actions if ties == "random" else best_actions[:1]
    return [epsilon / actions + (1 - epsilon) * (a in greedy) / len(greedy) for a in range(actions)]
