"""How well a game was played, apart from how it went."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lakegame.exact.solving import Solution
from lakegame.worlds.world import Move

BLUNDER = 0.25
"""A move is a blunder if it costs this share of what was at stake."""
STAR_LIMITS = (0.25, 0.015)
"""One more star for each of these that a game's summed shares stay within."""


class Judged(NamedTuple):
    move: Move
    cost: float
    """V*(s) − Q*(s, a)."""
    share: float
    """The cost, as a share of what was at stake."""
    better: int
    luck: float
    """What came of the move, less what it was worth on average."""

    @property
    def verdict(self) -> str:
        return "best" if not self.cost else "blunder" if self.share >= BLUNDER else "fine"


@dataclass(frozen=True)
class Judgement:
    """In discounted terms, expected + skill + luck = actual."""

    truth: Solution
    played: Sequence[Move]

    @cached_property
    def moves(self) -> list[Judged]:
        truth = self.truth
        worst = max(0.0, -float(truth.world.model.reward.min()))

        def judge(move: Move) -> Judged:
            at, value = (move.state, move.action), float(truth.values[move.state])
            cost = 0.0 if truth.best_actions[at] else value - float(truth.q[at])
            luck = move.reward + truth.gamma * self._ahead(move) - (value - cost)
            share = cost / max(abs(value) + worst, cost) if cost else 0.0
            return Judged(move, cost, share, int(truth.policy[move.state]), luck)

        return [judge(move) for move in self.played]

    @property
    def wasted(self) -> float:
        return sum(judged.share for judged in self.moves)

    @property
    def stars(self) -> int:
        """If the game was won."""
        return 1 + sum(self.wasted <= limit for limit in STAR_LIMITS)

    def count(self, verdict: str) -> int:
        return sum(judged.verdict == verdict for judged in self.moves)

    @property
    def expected(self) -> float:
        return float(self.truth.values[self.played[0].state])

    @property
    def actual(self) -> float:
        return self._discounted([move.reward for move in self.played])

    @property
    def skill(self) -> float:
        return -self._discounted([judged.cost for judged in self.moves]) - self._time_out[0]

    @property
    def luck(self) -> float:
        return self._discounted([judged.luck for judged in self.moves]) - self._time_out[1]

    @property
    def _time_out(self) -> tuple[float, float]:
        """The value left on the board when time ran out: the part due to skill, and to luck."""
        left = self.truth.gamma ** len(self.played) * self._ahead(self.played[-1])
        blame = min(self.wasted, 1) if self.truth.world.has_luck else self.wasted > 0
        return left * blame, left * (1 - blame)

    def _ahead(self, move: Move) -> float:
        return 0.0 if move.terminated else float(self.truth.values[move.next_state])

    def _discounted(self, amounts: list[float]) -> float:
        return sum(self.truth.gamma**step * amount for step, amount in enumerate(amounts))
