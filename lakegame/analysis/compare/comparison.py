"""Experiments: a grid of settings, each trained on many seeds."""

import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from threading import Event, Lock, Thread
from typing import Any

from lakegame.analysis.compare.trials import Summary, Trial, pays_always_the_same
from lakegame.analysis.standards import standards_of
from lakegame.base.errors import InputError, choice, whole_number
from lakegame.base.progress import progress_bar
from lakegame.base.shown import ShownInNotebooks
from lakegame.catalog import MOST_SEED, WorldLike, make_world
from lakegame.learners import OWN_SETTINGS
from lakegame.training.defaults import settings_for
from lakegame.training.run import Run
from lakegame.training.series import close_up
from lakegame.training.settings import LEARNING_OPTIONS, Schedule, Settings, settings_with

MOST_SEEDS, MOST_VARIANTS, MOST_RUNS = 1000, 500, 100_000
USUAL_SEEDS = 20
EARLY = (1, 2, 3, 5, 8, 12, 18, 26, 38, 55, 80, 120, 180)
"""Episodes to look at too, where they come before the first point of a run's curve."""
SHORT_NAMES = {"alpha": "α ", "gamma": "γ ", "epsilon": "ε ", "algorithm": ""}
SHORT_NAMES |= {name: f"{setting.symbol} " for name, setting in OWN_SETTINGS.items()}
BY = ("greedy", "training", "steps", "error")
_TENTHS = [n / 10 for n in range(1, 11)]
SWEEPS: dict[str, list[Any]] = {
    "alpha": _TENTHS,
    "epsilon": [0.01, 0.05, *_TENTHS],
    "gamma": [*_TENTHS[4:-1], 0.95, 0.99],
    **{name: list(setting.stops) for name, setting in OWN_SETTINGS.items()},
}
"""The values for `against`, where none are given."""


class _Cancelled(Exception):
    pass


@dataclass
class Variant:
    label: str
    settings: Settings
    trials: dict[int, Trial] = field(default_factory=dict)


class Comparison(ShownInNotebooks):
    """Each trial depends on its settings and seed alone, so threads cannot change a result."""

    def __init__(
        self,
        world: WorldLike = "lake",
        seeds: int | str = USUAL_SEEDS,
        against: str | None = None,
        by: str | None = None,
        **options: Any,
    ) -> None:
        """`against` is a setting for the x axis, and `by` is the one thing to measure."""
        self.by = by and choice("by", by, BY)
        self.against = against and choice("against", against.replace("-", "_"), LEARNING_OPTIONS)
        if self.against in SWEEPS and options.get(self.against) in (None, []):
            options[self.against] = SWEEPS[self.against]
        listed = {name: options.pop(name) for name in options.keys() & LEARNING_OPTIONS}
        self.seeds = whole_number("seeds", seeds, 1, MOST_SEEDS)
        grid = _grid(
            dict(sorted(listed.items(), key=lambda each: (each[0] != "algorithm", each[0])))
        )
        self.world = make_world(world, **options)
        # What is not varied is the same for all, or the experiment would not be fair.
        several = len({settings_with(Settings(), cell).algorithm for cell in grid}) > 1
        first = grid[0]
        if several:
            first = {n: v for n, v in first.items() if n != "algorithm" and n not in OWN_SETTINGS}
        shared = settings_for(self.world, first)
        self.first_seed = whole_number("seed", shared.seed, 0, MOST_SEED - self.seeds)
        every = list(dict.fromkeys(settings_with(shared, cell) for cell in grid))
        self.variants = [Variant(_label(settings, every), settings) for settings in every]
        if self.seeds * len(every) > MOST_RUNS:
            raise InputError(
                f"That makes {self.seeds * len(every):,} runs; {MOST_RUNS:,} is the most."
            )
        if self.by == "greedy" and not self.world.has_choices:
            raise InputError("With one action, every policy is the same. Compare by error.")
        self.lines = _lines(self.variants, self.against) if self.against else {}
        """For `against`: by the label of all else that varies, each value with its variant's."""
        self.error: BaseException | None = None
        self.wanted = self.variants
        """Those to train and report. A trial that one of them has already is not run again."""
        self._jobs: Iterator[tuple[int, Variant]] = iter(())
        self._lock, self._cancelled = Lock(), Event()
        self._may_go_on = Event()
        self._may_go_on.set()
        self._threads: list[Thread] = []

    def __repr__(self) -> str:
        scores = (f"{label}: {result.score.mean:.4g}" for label, result in self.results.items())
        return f"<Comparison on {self.world.name}, {self.seeds} seeds: {'; '.join(scores)}>"

    @cached_property
    def optimal(self) -> float:
        if self.measure == "error":
            return 0
        gamma = max(variant.settings.gamma for variant in self.variants)
        return standards_of(self.world).curve_mark(gamma)

    @property
    def measure(self) -> str:
        by_error = self.by == "error" or not self.world.has_choices
        return "error" if by_error else self.world.kind.measure

    @property
    def panels(self) -> list[str]:
        """What its plot shows."""
        if self.by or self.measure == "error":
            return [self.by or "error"]
        return ["steps" if pays_always_the_same(self.world) else "training", "greedy"]

    @property
    def done(self) -> int:
        return sum(len(self._trials_of(variant)) for variant in self.wanted)

    @property
    def total(self) -> int:
        return self.seeds * len(self.wanted)

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    @property
    def results(self) -> dict[str, Summary]:
        """By label, for the variants that have any so far."""
        found = {variant.label: self._trials_of(variant) for variant in self.wanted}
        return {label: Summary.of(some, self.optimal) for label, some in found.items() if some}

    def _trials_of(self, variant: Variant) -> list[Trial]:
        return [variant.trials[index] for index in range(self.seeds) if index in variant.trials]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One for each variant, as `pandas.DataFrame` takes them."""
        return [{"variant": label} | result.figures for label, result in self.results.items()]

    def run_of(self, variant: Variant, index: int) -> Run:
        """One of its runs, untrained."""
        return Run(
            self.world, **replace(variant.settings, seed=self.first_seed + index).as_options()
        )

    def start(
        self, threads: int | str | None = None, prepare: Callable[[], None] = lambda: None
    ) -> None:
        """Train in the background, by default on every core. Each thread calls `prepare` first."""
        count = whole_number("threads", threads or os.cpu_count() or 1, 1, 1024)
        every = product(range(self.seeds), self.wanted)
        self._jobs = ((index, variant) for index, variant in every if index not in variant.trials)
        self._threads = [
            Thread(target=self._work, args=[prepare], daemon=True)
            for _ in range(min(count, self.total - self.done))
        ]
        for thread in self._threads:
            thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether it has ended within that time."""
        if alive := [thread for thread in self._threads if thread.is_alive()]:
            alive[0].join(seconds)
        if self.error:
            raise self.error
        return not self.running

    def finish(self) -> None:
        """Wait for it, with a progress bar. An interrupt stops the training too."""
        try:
            with progress_bar("Comparing", self.total) as report:
                while not self.wait(0.05):
                    report(self.done)
        finally:
            self.cancel()

    def cancel(self) -> None:
        self._cancelled.set()
        self.resume()

    def pause(self) -> None:
        if not self._cancelled.is_set():
            self._may_go_on.clear()

    def resume(self) -> None:
        self._may_go_on.set()

    def _work(self, prepare: Callable[[], None]) -> None:
        try:
            prepare()
            _ = self.optimal
            while job := self._next_job():
                run = self.run_of(job[1], job[0])
                run.keep_no_checkpoints()
                episodes = [each for each in EARLY if each < run.curve_stride]
                early = close_up(run, episodes) if episodes else None
                run.finish(self._check)
                job[1].trials[job[0]] = Trial.of(run, early, by_error=self.by == "error")
        except _Cancelled:
            pass
        except Exception as error:
            self.error = error
            self.cancel()

    def _next_job(self) -> tuple[int, Variant] | None:
        self._check()
        with self._lock:
            return next(self._jobs, None)

    def _check(self, _: int = 0) -> None:
        self._may_go_on.wait()
        if self._cancelled.is_set():
            raise _Cancelled


def compare(
    world: WorldLike = "lake", seeds: int = USUAL_SEEDS, threads: int | None = None, **options: Any
) -> Comparison:
    """Train every variant on many seeds. A list of values for a learning option makes variants."""
    comparison = Comparison(world, seeds, **options)
    comparison.start(threads)
    comparison.finish()
    return comparison


def _grid(options: dict[str, Any]) -> list[dict[str, Any]]:
    lists = {name: value if isinstance(value, list) else [value] for name, value in options.items()}
    if len(lists.get("seed", ())) > 1:
        raise InputError("seed is the first seed, so give one. seeds says how many there are.")
    axes: dict[str, list[tuple[str, Any]]] = {}
    for name, values in lists.items():
        # Softmax replaces ε, so each temperature is a variant beside those of ε.
        axis = "epsilon" if name == "softmax" else name
        for value in values:
            if value is not None:
                axes.setdefault(axis, []).append((name, value))
    if (count := math.prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise InputError(f"That makes {count:,} variants; at most {MOST_VARIANTS} can be compared.")
    whole = [dict(cell) for cell in product(*axes.values())]
    grid = list(map(_for_its_learner, whole))
    if any(not any(name in cell for cell in grid) for name in whole[0]):
        grid = whole  # No learner takes that setting, and the check below says so.
    for cell in grid:
        settings_with(Settings(), cell)
    return grid


def _for_its_learner(cell: dict[str, Any]) -> dict[str, Any]:
    """Without the settings that only other learners have."""
    learner = settings_with(Settings(), {"algorithm": cell.get("algorithm")}).learner
    foreign = OWN_SETTINGS.keys() - {setting.name for setting in learner.settings}
    return {name: value for name, value in cell.items() if name not in foreign}


def _lines(variants: list[Variant], against: str) -> dict[str, dict[float, str]]:
    lines: dict[str, dict[float, str]] = defaultdict(dict)
    every, spelled = [variant.settings for variant in variants], against.replace("_", "-")
    for variant in variants:
        value = variant.settings.as_options().get(against)
        value = value.start if isinstance(value, Schedule) and value.constant else value
        if not isinstance(value, int | float):
            raise InputError(
                f"To go against {spelled}, each variant needs one fixed number for it."
            )
        lines[_label(variant.settings, every, against)][value] = variant.label
    if all(len(line) < 2 for line in lines.values()):
        raise InputError(f"To go against {spelled}, give it two values or more.")
    return {label: dict(sorted(line.items())) for label, line in lines.items()}


def _label(settings: Settings, every: list[Settings], without: str = "") -> str:
    own, others = settings.as_options(), [each.as_options() for each in every]

    def varies(name: str) -> bool:
        values = {each.get(name) for each in others}
        return len(values - {None} if name in OWN_SETTINGS else values) > 1

    def spelled(name: str) -> str:
        prefix = SHORT_NAMES.get(name, name.replace("_", "-") + " ")
        return prefix + str(own[name]).removesuffix(".0")

    names = ["algorithm", *(name for name in own if name not in ("algorithm", without))]
    return ", ".join(map(spelled, list(filter(varies, names)) or ["algorithm"]))
