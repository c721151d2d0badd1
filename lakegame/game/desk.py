"""One world, with the run and the exact answers that all its modes share."""

from collections.abc import Callable

import numpy as np

from lakegame.game.lens import Lens
from lakegame.game.levels import Level
from lakegame.game.mode import Command
from lakegame.game.talk import Talk
from lakegame.game.truth import Truth
from lakegame.game.values import Values
from lakegame.training.curve import Curve
from lakegame.training.history import Intervention
from lakegame.training.run import Run
from lakegame.training.settings import LearningOptions, Settings, read_seed, settings_with
from lakegame.training.warming import warm_up
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


class Desk:
    def __init__(
        self, world: World, options: LearningOptions | None = None, table: Floats | None = None
    ) -> None:
        """Runs here start with these options and, if one is given, from this table."""
        self.world, self.options, self.table = world, options or {}, table
        self.truth = Truth(world)
        self.stand_alone()
        self.level: Level | None = None
        self.train_at_once = False
        self.quiet = False
        """Whether Train keeps its findings to itself until it is asked."""
        self.ghost: Curve | None = None
        """An earlier run's curve, for the first run here to be compared with."""
        self._run: Run | None = None
        self._saved: tuple[Intervention, ...] = ()
        seed = self.options.get("seed")
        self._luck = np.random.default_rng(None if seed is None else read_seed(seed))

    def stand_alone(self) -> None:
        """Take a lens and a voice of its own, shared with no other desk."""
        self.talk = Talk()
        self.lens = Lens(self.world.kind, self.talk)

    @classmethod
    def holding(cls, run: Run) -> "Desk":
        """A desk for a run that came from a file."""
        desk = cls(run.world, run.first_settings.as_options(), run.first_table)
        desk._run = run
        desk.mark_saved()
        return desk

    def beside(self, world: World) -> "Desk":
        """A desk for trying things out, which is looked at in the same way as this one."""
        desk = Desk(world, self.options, self.table)
        desk.talk, desk.lens, desk.quiet = self.talk, self.lens, self.quiet
        if world is self.world:
            desk.truth = self.truth
        return desk

    @property
    def ready(self) -> bool:
        """Whether there is a run yet. Making one needs the engine, and Play does not wait."""
        return self._run is not None

    def prepare(self) -> None:
        """Load the engine and make the run. This takes a while, and suits a thread."""
        settings = settings_with(Settings(), self.options)
        warm_up(settings.algorithm + (" softmax" if settings.softmax else ""))
        if not self.ready:
            self.start(self.options)

    def start(self, options: LearningOptions) -> None:
        run = Run(self.world, self.table, **options)
        run.earlier_curve, self.ghost = self.ghost, None
        self._run, self._saved = run, ()

    @property
    def run(self) -> Run:
        assert self._run, "The desk has not been prepared."
        return self._run

    @property
    def values(self) -> Values:
        if self._run:
            return Values.of(self._run)
        return Values.blank(self.world) if self.table is None else Values.given(self.table)

    @property
    def precious(self) -> bool:
        """Whether the run holds someone's steering or tuning that is not in a file."""
        done = self.run.interventions if self._run and self.run.furthest.steps else ()
        return bool(done) and done != self._saved

    def mark_saved(self) -> None:
        self._saved = self.run.interventions

    def before_losing_run(self, verb: str, do: Callable[[], object]) -> None:
        if self.precious:
            question = "This run has been steered or tuned, and is not saved."
            self.talk.ask(question, Command("y", f"{verb.lower()} anyway", do))
        else:
            do()

    def draw_luck(self) -> int:
        return int(self._luck.integers(2**63))
