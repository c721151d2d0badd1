"""Compare, as a screen."""

import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from lakegame.analysis.compare.comparison import USUAL_SEEDS, Comparison
from lakegame.analysis.compare.trials import Summary
from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import Workspace
from lakegame.learners import LEARNERS
from lakegame.training.warming import warm_up

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator

EXPERIMENTS: dict[str, dict[str, list[Any]]] = {
    "learners": {"algorithm": list(LEARNERS)},
    "α": {"alpha": [0.02, 0.1, 0.5, 0.9]},
    "ε": {"epsilon": [0.01, 0.1, 0.5, (1, 0.05)]},
    "γ": {"gamma": [0.5, 0.8, 0.9, 0.99]},
    "starting values": {"initial_q": [-1, 0, 1]},
}
SEED_COUNTS = (5, 10, USUAL_SEEDS, 50, 100, 200, 500)
REDRAW_EVERY = 0.15


class Comparing(Mode):
    """Varies one setting of the run on the workspace."""

    def __init__(self, workspace: Workspace, own: dict[str, Any] | None, seeds: int) -> None:
        """`own` is an experiment to begin with, in place of the usual first one."""
        self.world, self._settings = workspace.world, workspace.source.settings
        self._experiments = ({"these": own} if own else {}) | EXPERIMENTS
        self.experiment = next(iter(self._experiments))
        self.seeds = seeds
        self._threads = 1 if workspace.context.guest else None  # A guest shares the machine.
        self.showing_policies = False
        self.results: dict[str, Summary] = {}
        self._drawn = 0.0
        self._begin()

    def commands(self) -> Iterator[Command]:
        if self.comparison.running:
            yield Command("space", "Stop, and keep what is done", self.comparison.cancel, "stop")
        yield Command("c", "Change what is compared", self._next_experiment, "experiment")
        other = "curves" if self.showing_policies else "policies"
        yield Command("o", f"Show the {other}", self._flip, other)
        yield Command("up", "The variant above", partial(self._choose, -1, 0), "run")
        yield Command("down", "The variant below", partial(self._choose, 1, 0), "run")
        yield Command("left", "The seed before", partial(self._choose, 0, -1), "run")
        yield Command("right", "The next seed", partial(self._choose, 0, 1), "run")
        yield Command("+", "More seeds", partial(self._more_seeds, 1), "seeds")
        yield Command("-", "Fewer seeds", partial(self._more_seeds, -1), "seeds")
        yield Command("r", "Run it again", self._begin)

    def links(self, go: "Navigator") -> Iterator[Command]:
        yield Command(
            "enter",
            "Open the chosen run in Train",
            lambda: go.open_run(self.world, self.chosen_options),
        )

    def choose_variant(self, index: int) -> None:
        self.variant = index

    def wait(self) -> None:
        while not self.comparison.wait(0.1):
            pass
        self.tick(0)

    def leave(self) -> None:
        self.comparison.cancel()

    def rest(self, resting: bool) -> None:
        if resting:
            self.comparison.pause()
        else:
            self.comparison.resume()

    @property
    def busy(self) -> bool:
        return not self._ended

    def tick(self, seconds: float) -> bool:
        ended = not self.comparison.running
        if not ended and time.perf_counter() - self._drawn < REDRAW_EVERY:
            return False
        self.results, self._ended, self._drawn = self.comparison.results, ended, time.perf_counter()
        return True

    def _begin(self) -> None:
        varied, options = self._experiments[self.experiment], self._settings.as_options()
        if varied.keys() & {"epsilon", "softmax"}:
            options |= {"epsilon": None, "softmax": None}
        options |= varied
        self.comparison = comparison = Comparison(self.world, self.seeds, **options)
        self.results = {}
        self.variant = self.seed = 0
        self._ended, self._drawn = False, time.perf_counter()
        comparison.start(
            self._threads,
            prepare=partial(_warm_up, comparison),
        )

    def _next_experiment(self) -> None:
        names = list(self._experiments)
        self.experiment = names[(names.index(self.experiment) + 1) % len(names)]
        self.leave()
        self._begin()

    def _more_seeds(self, by: int) -> None:
        beyond = [count for count in SEED_COUNTS[::by] if by * (count - self.seeds) > 0]
        if beyond:
            self.seeds = beyond[0]
            self.leave()
            self._begin()

    def _flip(self) -> None:
        self.showing_policies = not self.showing_policies

    def _choose(self, variants: int, seeds: int) -> None:
        self.variant = (self.variant + variants) % len(self.comparison.variants)
        self.seed = (self.seed + seeds) % self.seeds

    @property
    def chosen_options(self) -> dict[str, Any]:
        settings = self.comparison.variants[self.variant].settings
        return settings.changed(seed=self.comparison.first_seed + self.seed).as_options()


def _warm_up(comparison: Comparison) -> None:
    for variant in comparison.variants:
        warm_up(variant.settings.algorithm, by_softmax=bool(variant.settings.softmax))
