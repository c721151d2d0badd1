"""Review: a finished game, move by move."""

from collections.abc import Iterator
from functools import partial

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.screens.review.judging import Judged, Judgement


class Review(Mode):
    def __init__(self, judgement: Judgement) -> None:
        self.judgement, self.world = judgement, judgement.truth.world
        self.index = 0

    @property
    def current(self) -> Judged:
        return self.judgement.moves[self.index]

    def commands(self) -> Iterator[Command]:
        for keys, by, about in (
            (("b", "left", "up"), -1, "before"),
            (("n", "right", "down"), 1, "after"),
        ):
            for key in keys:
                hint = {"n": "next", "b": "back"}.get(key, "")
                yield Command(key, f"The move {about}", partial(self.go, self.index + by), hint)
        for key, side, which in (("[", -1, "last"), ("]", 1, "next")):
            about, skip = f"The {which} move that was not the best", partial(self._skip, side)
            yield Command(key, about, skip, "mistakes", label=f"{which} mistake")

    def go(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.judgement.moves) - 1)

    def _skip(self, side: int) -> None:
        moves = self.judgement.moves
        onwards = range(self.index + side, len(moves) if side > 0 else -1, side)
        self.go(next((index for index in onwards if moves[index].cost), self.index))
