"""One step of learning: a choice, a move, and the updates that it caused."""

from collections.abc import Sequence
from dataclasses import dataclass

from lakegame.learners.learner import Update
from lakegame.worlds.world import Move


@dataclass(frozen=True)
class Step:
    move: Move
    updates: tuple[Update, ...]
    """In the order in which they were made. A learner may make none, or many."""
    roll: float
    """A number from 0 to 1; below epsilon, the agent explores."""
    epsilon: float
    temperature: float
    """Above 0 if it chose by softmax."""
    chances: tuple[float, ...]
    """Of each action being chosen."""
    steered: bool
    best_actions: tuple[int, ...]
    """The best known actions at the time of choosing."""
    alpha: float
    gamma: float
    truncated: bool
    episode: int
    """Counted from 1."""
    episode_steps: int
    episode_return: float

    @property
    def update(self) -> Update | None:
        """The first: for most learners, that of the step's own state and action."""
        return self.updates[0] if self.updates else None

    @property
    def ended(self) -> bool:
        return self.move.terminated or self.truncated

    @property
    def explored(self) -> bool:
        if self.steered:
            return False
        if self.temperature:
            return self.move.action not in self.best_actions
        return self.roll < self.epsilon


def epsilon_chances(
    best_actions: Sequence[int], epsilon: float, ties: str, actions: int
) -> tuple[float, ...]:
    """Each action's chance of being chosen by ε-greedy."""
    greedy = best_actions if ties == "random" else best_actions[:1]
    chances = [epsilon / actions] * actions
    for action in greedy:
        chances[action] += (1 - epsilon) / len(greedy)
    return tuple(chances)
