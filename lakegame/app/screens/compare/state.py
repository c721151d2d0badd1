"""Compare, as a screen."""

import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

from lakegame.analysis.compare.comparison import USUAL_SEEDS, Comparison
from lakegame.analysis.compare.trials import Summary, Trial
from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import Workspace
from lakegame.learners import LEARNERS
from lakegame.render.comparison import Shown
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
OWN = "these"
SEED_COUNTS = (5, 10, USUAL_SEEDS, 50, 100, 200, 500)
REDRAW_EVERY = 0.15


class Comparing(Mode):
    """Varies one setting of the run on the workspace."""

    def __init__(self, workspace: Workspace, own: dict[str, Any] | None, seeds: int) -> None:
        """`own` is an experiment to begin with, in place of the usual first one."""
        self.world, self._settings = workspace.world, workspace.source.settings
        self._experiments = ({OWN: own} if own else {}) | EXPERIMENTS
        self.seeds = seeds
        self._threads = 1 if workspace.context.guest else None  # A guest shares the machine.
        self.showing_policies = self.showing_training = False
        self.results: dict[str, Summary] = {}
        self._drawn = 0.0
        self._trials: dict[tuple[str, str], dict[int, Trial]] = defaultdict(dict)
        """All that have been run, by experiment and variant."""
        self._open(next(iter(self._experiments)))
        self._first = (self.experiment, seeds, set(self.ticked))

    @property
    def is_changed(self) -> bool:
        return self._first != (self.experiment, self.seeds, set(self.ticked))

    def __getstate__(self) -> dict[str, Any]:
        """A student's copy gets the trials so far, and threads of its own for the rest."""
        trials = defaultdict(dict, {key: dict(each) for key, each in self._trials.items()})
        return vars(self) | {"comparison": None, "_trials": trials}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._begin()

    def commands(self) -> Iterator[Command]:
        yield Command("space", "Tick or untick the chosen variant", self._tick_chosen, "tick")
        yield Command("o", "Show the other chart: greedy or training", self._flip, "other chart")
        yield Command("p", "Show or hide the routes that they take", self._flip_routes, "routes")
        yield Command("c", "Change what is compared", self._next_experiment, "next setting")
        yield Command("up", "The variant above", partial(self._choose, -1, 0), "choose")
        yield Command("down", "The variant below", partial(self._choose, 1, 0), "choose")
        yield Command("left", "The seed before", partial(self._choose, 0, -1), "choose")
        yield Command("right", "The next seed", partial(self._choose, 0, 1), "choose")
        yield Command("+", "More seeds", partial(self._more_seeds, 1), "seeds")
        yield Command("-", "Fewer seeds", partial(self._more_seeds, -1), "seeds")
        for index, variant in enumerate(self.comparison.variants):
            about = f"Tick or untick {variant.label}"
            yield Command(f"tick:{index}", about, partial(self._tick_variant, index))

    def links(self, go: "Navigator") -> Iterator[Command]:
        yield Command(
            "enter",
            "Open the chosen run in Train",
            lambda: go.open_run(self.world, self.chosen_options),
            label="open run",
        )

    @property
    def shown(self) -> list[Shown]:
        """The ticked variants that have results so far, in the list's order."""
        places = {self.comparison.variants[index].label: n for index, n in self.ticked.items()}
        return [Shown(places[label], label, result) for label, result in self.results.items()]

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

    def _open(self, experiment: str) -> None:
        """Of learners, the first two are ticked; of a setting's values, the two ends."""
        self.experiment, self.variant, self.seed = experiment, 0, 0
        every = range(len(self._new_comparison().variants))
        ticked = {OWN: every, "learners": every[:2]}.get(experiment, (0, every[-1]))
        self.ticked = {index: place for place, index in enumerate(ticked)}
        """The variants that are trained and drawn, each with the place of its letter and colour."""
        self._begin()

    def _new_comparison(self) -> Comparison:
        varied, options = self._experiments[self.experiment], self._settings.as_options()
        if varied.keys() & {"epsilon", "softmax"}:
            options |= {"epsilon": None, "softmax": None}
        return Comparison(self.world, self.seeds, **options | varied)

    def _begin(self) -> None:
        self.comparison = comparison = self._new_comparison()
        for variant in comparison.variants:
            variant.trials = self._trials[self.experiment, variant.label]
        comparison.wanted = [comparison.variants[index] for index in sorted(self.ticked)]
        self.results = comparison.results
        self._ended, self._drawn = comparison.done == comparison.total, time.perf_counter()
        if not self._ended:
            comparison.start(self._threads, prepare=partial(_warm_up, comparison))

    def _tick_chosen(self) -> None:
        self._tick_variant(self.variant)

    def _tick_variant(self, index: int) -> None:
        self.variant, self.showing_policies = index, False
        if self.ticked.pop(index, None) is None:
            self.ticked[index] = next(n for n in count() if n not in self.ticked.values())
        self.leave()
        self._begin()

    def _next_experiment(self) -> None:
        names = list(self._experiments)
        self.leave()
        self._open(names[(names.index(self.experiment) + 1) % len(names)])

    def _more_seeds(self, by: int) -> None:
        beyond = [seeds for seeds in SEED_COUNTS[::by] if by * (seeds - self.seeds) > 0]
        if beyond:
            self.seeds, self.seed = beyond[0], min(self.seed, beyond[0] - 1)
            self.leave()
            self._begin()

    def _flip(self) -> None:
        if not self.showing_policies:
            self.showing_training = not self.showing_training
        self.showing_policies = False

    def _flip_routes(self) -> None:
        self.showing_policies = not self.showing_policies

    def _choose(self, variants: int, seeds: int) -> None:
        self.variant = (self.variant + variants) % len(self.comparison.variants)
        self.seed = (self.seed + seeds) % self.seeds

    @property
    def chosen_options(self) -> dict[str, Any]:
        settings = self.comparison.variants[self.variant].settings
        return settings.changed(seed=self.comparison.first_seed + self.seed).as_options()


def _warm_up(comparison: Comparison) -> None:
    for variant in comparison.wanted:
        warm_up(
            variant.settings.algorithm, bool(variant.settings.softmax), comparison.world.actions
        )
