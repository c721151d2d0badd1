"""The plain description from which a world is built."""

from dataclasses import dataclass

from lakegame.worlds.model import Model

MOST_STEPS = 100_000
MOST_REWARD = 1_000_000
STRONGEST_WIND = 9


@dataclass(frozen=True)
class Rules:
    """Everything that tells one world from another."""

    kind: str
    max_steps: int
    """0 means no limit."""
    success_rate: float = 1.0
    """The chance that a move goes where it was aimed. Below 1 there is ice, or rain."""
    start: int | None = None
    """A state that replaces the world's own starts."""
    tiles: tuple[str, ...] = ()
    """A lake's rows, of S, F, H and G, # for a rock and E for an exit."""
    rewards: tuple[float, float, float] = (1.0, 0.0, 0.0)
    """What a lake pays for the goal, a hole and any other step."""
    edge_reward: float | None = None
    """What a lake pays for a move off the board, where that differs from other steps."""
    exits: tuple[float, ...] = ()
    """What each exit pays, in reading order."""
    wind: tuple[int, ...] = ()
    """How many rows it pushes up in each column; empty if there is none."""
    table: Model | None = None
    """All that can happen in a plain world."""
    columns: int = 0
    """Of a plain world's grid; 0 if it has no shape."""
    sampled_starts: bool = False
    """Whether a plain world's starts are known only from trying its `reset`."""

    @property
    def extended(self) -> bool:
        """Whether it is a lake with more on it than Gymnasium's can have."""
        return bool(self.exits or self.wind) or any("#" in row for row in self.tiles)

    @property
    def slippery(self) -> bool:
        return self.success_rate < 1
