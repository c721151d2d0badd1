"""Training a subject again on several seeds, as it was or with some settings changed."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean
from threading import Event
from typing import Any, NamedTuple

from lakegame.analysis.compare.trials import LATE
from lakegame.analysis.doctor.subject import Subject
from lakegame.analysis.standards import is_near, standards_of
from lakegame.catalog import make_world
from lakegame.exact.scoring import Score, score_policy
from lakegame.training.run import Run
from lakegame.training.settings import Settings, settings_with

Change = Mapping[str, Any]
SEEDS = range(1001, 1009)
"""Not the usual ones, so that none of them is the user's own run again."""
FIRST_LOOK = 2
"""A change that fails on this many seeds straight away is given up."""
LONG_RUN, MOST_IN_A_RUN, MOST_IN_ALL = 5_000_000, 60_000_000, 500_000_000
"""Updates. They are counted and not timed, so that every machine gives the same answer."""
CHUNK = 50_000
TRACES_PER_UPDATE = 4
"""This many updates take about as long as one whole step."""
AT_LEAST = 100_000
"""The cost of setting up and scoring a run, counted in updates."""


class Cancelled(Exception):
    pass


class RunResult(NamedTuple):
    """How one run of an experiment came out."""

    score: Score
    near: bool
    finished: bool
    steps: int
    updates: int
    late_return: float
    """The mean, while it trained."""


class Experiment(NamedTuple):
    change: Change
    outcomes: list[RunResult]
    is_whole: bool
    """Whether it was run on all seeds, and not given up after the first few."""

    @property
    def near(self) -> int:
        return sum(outcome.near for outcome in self.outcomes)

    @property
    def share_near(self) -> float:
        return self.near / len(self.outcomes) if self.is_whole else 0.0

    @property
    def finished(self) -> bool:
        return all(outcome.finished for outcome in self.outcomes)

    @property
    def win_rate(self) -> float:
        return fmean(outcome.score.win_rate for outcome in self.outcomes)


class Lab:
    """Makes one subject's experiments, within a budget."""

    def __init__(
        self,
        subject: Subject,
        report: Callable[[Experiment], object] = lambda _: None,
        threads: int | None = None,
    ) -> None:
        """`report` is called with each experiment as it ends."""
        self._subject, self._report, self._threads = subject, report, threads or os.cpu_count()
        self._world = make_world(subject.world, max_steps=subject.max_steps)
        self._outcomes: dict[tuple[str, int], RunResult] = {}
        self._cancelled, self._spent = Event(), 0
        self.runs_are_long = False
        """Known after the first experiment. Long runs get half of the seeds."""

    @property
    def has_budget(self) -> bool:
        return self._spent < MOST_IN_ALL

    def cancel(self) -> None:
        self._cancelled.set()

    def run(self, change: Change, whole: bool = False) -> Experiment:
        """Unless `whole` is set, it stops if none of the first few seeds succeeds."""
        is_first = not self._outcomes
        experiment = Experiment(change, self._on_seeds(change, SEEDS[:FIRST_LOOK]), False)
        self.runs_are_long |= is_first and self._spent > FIRST_LOOK * LONG_RUN
        if experiment.finished and (whole or experiment.near):
            seeds = SEEDS[: len(SEEDS) // 2] if self.runs_are_long else SEEDS
            experiment = Experiment(change, self._on_seeds(change, seeds), True)
        self._report(experiment)
        return experiment

    def _on_seeds(self, change: Change, seeds: range) -> list[RunResult]:
        key, settings = repr(change), settings_with(self._subject.settings, change)
        new = [seed for seed in seeds if (key, seed) not in self._outcomes]
        with ThreadPoolExecutor(self._threads) as pool:
            try:
                outcomes = list(pool.map(partial(self._train, change, settings), new))
            except BaseException:  # Ctrl+C must stop the threads too.
                self.cancel()
                raise
        for seed, outcome in zip(new, outcomes, strict=True):
            self._outcomes[key, seed] = outcome
            self._spent += max(outcome.updates, AT_LEAST)
        return [self._outcomes[key, seed] for seed in seeds]

    def _train(self, change: Change, settings: Settings, seed: int) -> RunResult:
        subject = self._subject
        run = Run(self._world, subject.first_table, **settings.changed(seed=seed).as_options())
        run.keep_no_checkpoints()
        updates, per_step, by_trace = 0, 1, settings.learner.wordings[0].by_trace

        def train_until(episode: int) -> None:
            nonlocal updates, per_step
            while run.episodes < episode and updates < MOST_IN_A_RUN:
                if self._cancelled.is_set():
                    raise Cancelled
                before = run.steps
                run.advance(max(CHUNK, before // 4), episode - run.episodes)
                # Traces and planning make many updates in a step. This takes a sample of that.
                if (step := run.last_step) and not step.ended:
                    further = max(len(step.updates) - 1, 0)
                    per_step = 1 + further // (TRACES_PER_UPDATE if by_trace else 1)
                updates += (run.steps - before) * per_step

        episodes = settings.episodes
        if subject.trained and "episodes" not in change:
            episodes = max(episodes, subject.trained.episodes)
        for episode, setting, value in subject.adjustments:
            if setting not in change and setting in run.rates and episode < episodes:
                train_until(episode)
                run.change(setting, value)
        train_until(episodes)
        score, finished = (
            score_policy(subject.world, run.q.argmax(axis=1)),
            run.episodes >= episodes,
        )
        best = standards_of(subject.world).optimal
        near = finished and is_near(score.mean_return, best.mean_return)
        return RunResult(score, near, finished, run.steps, updates, _late_return(run))


def _late_return(run: Run) -> float:
    points = run.curve.points
    since = points[int((1 - LATE) * (len(points) - 1))]
    earned = run.totals.total_return - since["total_return"]
    return float(earned / max(run.episodes - since["episodes"], 1))
