"""Exact answers about a world, worked out without holding up the screen."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from hashlib import blake2b
from threading import Thread
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import Score, score_policy, score_random
from lakegame.exact.solving import Solution
from lakegame.worlds.world import World

Answer = TypeVar("Answer")
Subject = TypeVar("Subject")
QUICK_WORK = 150_000  # States × steps that one score takes, up to which it fits into a frame.
TIME_PER_FRAME, TIME_AT_REST = 0.006, 0.012
MOST_ANSWERS, MOST_SOLUTIONS = 4000, 8


class Frame:
    """The time that all questions share while one frame is painted."""

    def __init__(self) -> None:
        self._slow_work: Future[None] = Future()
        self._slow_work.set_result(None)
        self.begin(hurried=False)

    def begin(self, hurried: bool) -> None:
        self.time_left = TIME_PER_FRAME if hurried else TIME_AT_REST
        self.owing = False
        """Whether a question went unanswered, so that another frame is needed."""

    def attempt(self, work: Callable[[], None], quick: bool) -> None:
        """Quick work is done now if there is time, and slow work in a thread if that is free."""
        if quick and self.time_left > 0:
            began = time.perf_counter()
            work()
            self.time_left -= time.perf_counter() - began
        elif not quick and self._slow_work.done():
            self._slow_work.result()  # Raises what the last piece of work raised.
            self._slow_work = Future()
            Thread(target=self._do, args=[work, self._slow_work], daemon=True).start()

    @staticmethod
    def _do(work: Callable[[], None], outcome: Future[None]) -> None:
        try:
            work()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)


FRAME = Frame()


class Truth:
    """Each question gives None until its answer is ready, so ask again on the next frame."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._answers: dict[Hashable, Any] = {}
        self._solutions: dict[Hashable, Any] = {}

    def score(self, policy: NDArray[Any]) -> Score | None:
        """A policy's score within the world's horizon, worked out once for each policy."""
        policy = policy.astype(np.uint8)
        key = blake2b(policy.tobytes(), digest_size=16).digest()
        return self.ask(key, lambda: score_policy(self.world, policy, self.world.horizon))

    def random(self) -> Score | None:
        return self.ask("random", lambda: score_random(self.world, self.world.horizon))

    def solution(self, gamma: float) -> Solution | None:
        return self._ask(self._solutions, MOST_SOLUTIONS, gamma, lambda: self._solve(gamma))

    def optimal(self, gamma: float) -> Score | None:
        solution = self.solution(gamma)
        return self.score(solution.policy) if solution else None

    def ask(self, key: Hashable, work: Callable[[], Answer]) -> Answer | None:
        return self._ask(self._answers, MOST_ANSWERS, key, work)

    def ask_about(
        self, key: Hashable, snapshot: Callable[[], Subject], work: Callable[[Subject], Answer]
    ) -> Answer | None:
        """For slow work on something that may change while a thread is at it."""
        if key not in self._answers:
            FRAME.attempt(partial(self._answer_about, key, work, snapshot()), quick=False)
        found: Answer | None = self._answers.get(key)
        FRAME.owing |= found is None
        return found

    def _answer_about(self, key: Hashable, work: Callable[[Subject], Any], about: Subject) -> None:
        self._answers[key] = work(about)

    def _solve(self, gamma: float) -> Solution:
        solution = standards_of(self.world).solution(gamma)
        _ = solution.policy
        return solution

    def _ask(
        self, known: dict[Hashable, Any], most: int, key: Hashable, work: Callable[[], Answer]
    ) -> Answer | None:
        def answer() -> None:
            result = work()
            if len(known) >= most:
                known.clear()
            known[key] = result

        if key not in known:
            FRAME.attempt(answer, quick=self.world.states * self.world.horizon <= QUICK_WORK)
        found: Answer | None = known.get(key)
        FRAME.owing |= found is None
        return found
