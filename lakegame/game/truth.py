"""Exact answers about a world, worked out without holding up the screen."""

import time
from collections.abc import Callable, Hashable
from hashlib import blake2b
from threading import Thread
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lakegame.exact.scoring import Score, score_policy, score_random
from lakegame.exact.solving import Solution, yardstick
from lakegame.worlds.world import World

Answer = TypeVar("Answer")
QUICK_WORK = 150_000  # States × steps that one score takes, up to which it fits into a frame.
TIME_PER_FRAME, TIME_AT_REST = 0.006, 0.02
MOST_SCORES, MOST_SOLUTIONS = 4000, 8


class Truth:
    """Each question gives None until its answer is ready, so ask again on the next frame."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.owing = False
        """Whether a question of this frame went unanswered."""
        self._quick = world.states * world.horizon <= QUICK_WORK
        self._time_left = TIME_PER_FRAME
        self._worker: Thread | None = None
        self._scores: dict[Hashable, Any] = {}
        self._solutions: dict[Hashable, Any] = {}

    def begin_frame(self, hurried: bool) -> None:
        self.owing, self._time_left = False, TIME_PER_FRAME if hurried else TIME_AT_REST

    def score(self, policy: NDArray[Any]) -> Score | None:
        """A policy's score within the world's horizon, worked out once for each policy."""
        policy = policy.astype(np.uint8)
        key = blake2b(policy.tobytes(), digest_size=16).digest()
        return self._ask(
            self._scores, key, lambda: score_policy(self.world, policy, self.world.horizon)
        )

    def random(self) -> Score | None:
        return self._ask(self._scores, None, lambda: score_random(self.world, self.world.horizon))

    def solution(self, gamma: float) -> Solution | None:
        return self._ask(self._solutions, gamma, lambda: self._solve(gamma))

    def optimal(self, gamma: float) -> Score | None:
        solution = self.solution(gamma)
        return self.score(solution.policy) if solution else None

    def _solve(self, gamma: float) -> Solution:
        solution = yardstick(self.world, gamma)
        _ = solution.policy
        return solution

    def _ask(
        self, known: dict[Hashable, Any], key: Hashable, work: Callable[[], Answer]
    ) -> Answer | None:
        def answer() -> None:
            result = work()
            if len(known) >= (MOST_SCORES if known is self._scores else MOST_SOLUTIONS):
                known.clear()
            known[key] = result

        if key not in known:
            if self._quick and self._time_left > 0:
                began = time.perf_counter()
                answer()
                self._time_left -= time.perf_counter() - began
            elif not self._quick and not (self._worker and self._worker.is_alive()):
                self._worker = Thread(target=answer, daemon=True)
                self._worker.start()
        found: Answer | None = known.get(key)
        self.owing |= found is None
        return found
