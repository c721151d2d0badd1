"""The animation of the latest move. The game has already moved on, so no key waits for it."""

from lakegame.worlds.kind import MOVES
from lakegame.worlds.world import Move

STEP, SLIDE, FLOURISH = 0.12, 0.3, 0.8


class Motion:
    def __init__(self) -> None:
        self.move: Move | None = None
        self.seconds = 0.0

    def start(self, move: Move | None) -> None:
        self.move, self.seconds = move, 0.0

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
        eventful = self.move.terminated or self.move.penalty or self.move.action >= MOVES
        if self.seconds >= self.travel + FLOURISH * eventful:
            self.move = None
        return True
