"""The animation of the latest move. The game has already moved on, so no key waits for it."""

from lakegame.worlds.kind import ARROWS
from lakegame.worlds.world import Move

STEP, SLIDE, FLOURISH = 0.12, 0.3, 0.8
FLOW, LONGEST_FLOW = 0.45, 1.6


class Motion:
    def __init__(self) -> None:
        self.move: Move | None = None
        self.seconds = self._flow = 0.0

    def start(self, move: Move | None, updates: int = 0) -> None:
        """After the move, so many updates are seen to travel."""
        self.move, self.seconds = move, 0.0
        self._flow = min(FLOW * updates, LONGEST_FLOW)

    @property
    def flowed(self) -> float | None:
        """How far the updates have got, while they are on their way."""
        if self.move is None or not 0 <= self.seconds - self.travel < self._flow:
            return None
        return (self.seconds - self.travel) / self._flow

    @property
    def travel(self) -> float:
        return SLIDE if self.move and self.move.slipped else STEP

    @property
    def busy(self) -> bool:
        return self.move is not None

    def tick(self, seconds: float) -> bool:
        if self.move is None:
            return False
        self.seconds += seconds
        eventful = self.move.terminated or self.move.penalty or self.move.action >= len(ARROWS)
        if self.seconds >= self.travel + max(FLOURISH if eventful else 0, self._flow):
            self.move = None
        return True
