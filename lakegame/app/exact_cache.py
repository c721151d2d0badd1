"""Exact answers about a world, worked out without holding up the screen."""

from collections.abc import Callable, Hashable
from functools import partial
from hashlib import blake2b
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lakegame.app.jobs import Jobs
from lakegame.exact.route import likeliest_route
from lakegame.exact.scoring import Score, score_policy, score_random
from lakegame.exact.solving import Solution
from lakegame.worlds.model import Ints
from lakegame.worlds.world import World

Answer = TypeVar("Answer")
Subject = TypeVar("Subject")
QUICK_WORK = 150_000  # States × steps that one score takes, up to which it fits into a frame.
MOST_ANSWERS, MOST_SOLUTIONS = 4000, 8


class ExactCache:
    """Each question gives None until its answer is ready. Ask in `Mode.update`, and only there."""

    def __init__(self, world: World, jobs: Jobs) -> None:
        self.world, self._jobs = world, jobs
        self._quick = world.states * world.horizon <= QUICK_WORK
        self._answers: dict[Hashable, Any] = {}
        self._solutions: dict[Hashable, Any] = {}

    def score(self, policy: NDArray[Any]) -> Score | None:
        """A policy's score, worked out once for each policy."""
        policy = policy.astype(np.uint8)
        key = blake2b(policy.tobytes(), digest_size=16).digest()
        return self.ask(key, lambda: score_policy(self.world, policy))

    def random(self) -> Score | None:
        return self.ask("random", lambda: score_random(self.world))

    def solution(self, gamma: float | None = None) -> Solution | None:
        """By default, at the discount that the world trains with."""
        if gamma not in self._solutions:
            keep = partial(_keep, self._solutions, MOST_SOLUTIONS, gamma)
            self._jobs.answer(partial(self._solve, gamma), keep, self._quick)
        return self._solutions.get(gamma)

    def optimal(self, gamma: float | None = None) -> Score | None:
        solution = self.solution(gamma)
        return self.score(solution.policy) if solution else None

    def route(self, policy: Ints, focus: int) -> list[int] | None:
        """From the start or, where there are many, from the state that the board is about."""
        starts = np.flatnonzero(self.world.model.starts)
        start = int(starts[0]) if len(starts) == 1 else focus
        key = ("route", hash(policy.tobytes()), start)
        return self.ask(key, lambda: likeliest_route(self.world, policy, start))

    def ask(self, key: Hashable, work: Callable[[], Answer]) -> Answer | None:
        if key not in self._answers:
            self._jobs.answer(work, partial(_keep, self._answers, MOST_ANSWERS, key), self._quick)
        return self._answers.get(key)

    def ask_about(
        self, key: Hashable, snapshot: Callable[[], Subject], work: Callable[[Subject], Answer]
    ) -> Answer | None:
        """For slow work on something that may change while a thread is at it."""
        if key not in self._answers and not self._jobs.answering:
            keep = partial(_keep, self._answers, MOST_ANSWERS, key)
            self._jobs.answer(partial(work, snapshot()), keep, quick=False)
        return self._answers.get(key)

    def _solve(self, gamma: float | None) -> Solution:
        from lakegame.analysis.standards import standards_of

        solution = standards_of(self.world).solution(gamma)
        _ = solution.policy
        return solution


def _keep(known: dict[Hashable, Any], most: int, key: Hashable, answer: object) -> None:
    if len(known) >= most:
        known.clear()
    known[key] = answer
