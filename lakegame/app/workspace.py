"""One world and one run, which Play, Watch and Train share."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from lakegame.app import later
from lakegame.app.board_options import BoardOptions
from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.exact_cache import ExactCache
from lakegame.app.levels import Level
from lakegame.render.values import Values
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.analysis.check.replay import Replay
    from lakegame.analysis.check.script import Script
    from lakegame.training.run import Run
    from lakegame.training.settings import LearningOptions
    from lakegame.training.source import StepSource

Made = TypeVar("Made")


class Workspace:
    def __init__(
        self,
        context: Context,
        world: World,
        options: LearningOptions | None = None,
        table: Floats | None = None,
    ) -> None:
        """Its runs start with these options and, if one is given, from this table."""
        self.context, self.world, self.options, self.table = context, world, options or {}, table
        self.exact = ExactCache(world, context.jobs)
        self.board = BoardOptions(world.kind, context.prompts)
        self.level: Level | None = None
        self.quiet = False
        """Whether Train keeps its findings to itself until it is asked."""
        self.tuned = False
        """Whether its settings were found by hand, in what if."""
        self.script: Script | None = None
        self.replay: Replay | None = None
        """A user's script and its recording, which then stands in the run's place."""
        self.branches: list[Workspace] = []
        """Branches that its run has left, on their way to `Work`."""
        self._as_branch: tuple[Hashable, int] = (None, 0)
        self._run: Run | None = None
        self._saved: Hashable = self.edits
        self._modes: dict[Callable[..., Any], Any] = {}
        seed = self.options.get("seed")
        self._luck = np.random.default_rng(None if seed is None else later.settings.read_seed(seed))

    @classmethod
    def holding(cls, context: Context, run: Run) -> Workspace:
        """For a run that came from a file."""
        workspace = cls(context, run.world, run.first_settings.as_options(), run.first_table)
        workspace._run = run
        workspace.mark_saved()
        return workspace

    def beside(self, world: World, options: LearningOptions, table: Floats | None) -> Workspace:
        """For another run, which is looked at in the same way as this one."""
        other = Workspace(self.context, world, options, table)
        other.board, other.quiet = self.board.copy(), self.quiet
        if world is self.world:
            other.exact, other.level = self.exact, self.level
        return other

    def mode(self, kind: Callable[[Workspace], Made]) -> Made:
        """Each of its modes is made once, and found again as it was left."""
        if kind not in self._modes:
            self._modes[kind] = kind(self)
        mode: Made = self._modes[kind]
        return mode

    def draw_luck(self) -> int:
        return int(self._luck.integers(2**63))

    # Its run

    @property
    def ready(self) -> bool:
        """Whether it can train yet. That needs the engine, and Play does not wait for it."""
        if self._run is None:
            return False
        return later.warming.is_warm(self._run.settings.algorithm, bool(self._run.settings.softmax))

    def prepare(self) -> None:
        """Load the engine and make the run. This takes a while, and suits a job."""
        settings = later.settings.settings_with(later.settings.Settings(), self.options)
        later.warming.warm_up(settings.algorithm, by_softmax=bool(settings.softmax))
        run = self._run or later.run.Run(self.world, self.table, **self.options)
        self._run = self._run or run

    @property
    def run(self) -> Run:
        assert self._run, "The workspace has not been prepared."
        return self._run

    @property
    def source(self) -> StepSource:
        """Where its table comes from."""
        return self.replay or self.run

    @property
    def values(self) -> Values:
        if self.replay or self._run:
            return Values.of(self.source)
        return Values.blank(self.world) if self.table is None else Values.given(self.table)

    def before_branching(self) -> None:
        """Steering in the past drops all that came later. One step back and on again is an undo."""
        run = self.run
        dropped = sum(done.step >= run.steps for done in run.interventions)
        if self.precious and dropped and run.furthest.steps > run.steps + 1:
            branch = self.beside(self.world, self.options, self.table)
            branch._run = run.fork()  # noqa: SLF001
            branch.run.seek(run.furthest.steps)
            branch._as_branch = (branch.edits, dropped)  # noqa: SLF001
            self.branches.append(branch)

    def start_again(self, options: LearningOptions) -> None:
        """This is the only way to lose a run, so it asks first."""

        def start() -> None:
            self._run, self.tuned = later.run.Run(self.world, self.table, **options), False
            self.mark_saved()

        if self.precious:
            question = "This steered or tuned run is not saved. Its kept copy goes with it."
            self.context.prompts.ask(question, Command("y", "reset anyway", start))
        else:
            start()

    # What `Work` needs to keep it

    @property
    def edits(self) -> Hashable:
        steered = self._run.interventions if self._run and self._run.furthest.steps else ()
        return steered, self.tuned

    @property
    def precious(self) -> bool:
        """Whether the run holds someone's steering or tuning that they have not saved."""
        return self.edits not in (self._saved, ((), False))

    @property
    def progress(self) -> Hashable:
        return self.run.steps, self.run.furthest.steps

    @property
    def dropped_edits(self) -> int:
        """A branch that the user steers on is a run like any other."""
        edits, dropped = self._as_branch
        return dropped if edits == self.edits else 0

    @property
    def file_name(self) -> str:
        return f"{self.world.rules.kind}.lakegame"

    def snapshot(self) -> Callable[[Path], None]:
        return partial(later.runs.write_run, run=self.run.fork())

    def mark_saved(self) -> None:
        self._saved = self.edits
