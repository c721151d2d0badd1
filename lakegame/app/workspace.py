"""A world and a source of steps in it, which Play, Watch and the third tab share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from lakegame.app.board_options import BoardOptions
from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.exact_cache import ExactCache
from lakegame.app.levels import Level
from lakegame.render.values import Values
from lakegame.training.settings import Settings, read_seed, settings_with
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.training.run import Run
    from lakegame.training.settings import LearningOptions
    from lakegame.training.source import StepSource

Made = TypeVar("Made")
DELIBERATE = 10
"""A branch that alone holds this many steered steps or slider moves is kept as any run is."""


class Workspace(ABC):
    def __init__(self, context: Context, world: World, seed: int | None = None) -> None:
        self.context, self.world, self.seed = context, world, seed
        self.exact = ExactCache(world, context.jobs)
        self.board = BoardOptions(world.kind, context.prompts)
        self.level: Level | None = None
        self._modes: dict[Callable[..., Any], Any] = {}
        self._luck = np.random.default_rng(seed)

    @property
    @abstractmethod
    def source(self) -> StepSource:
        """Where its table comes from."""

    @property
    def values(self) -> Values:
        return Values.of(self.source)

    @property
    def ready(self) -> bool:
        """Whether it has its source. That may need the engine, and Play does not wait for it."""
        return True

    def prepare(self) -> None:  # noqa: B027
        """Get ready. This can take a while, and suits a job."""

    def update(self) -> None:  # noqa: B027
        """Take in what has happened, whichever screen is open."""

    def mode(self, kind: Callable[[Self], Made]) -> Made:
        """Each of its modes is made once, and found again as it was left."""
        if kind not in self._modes:
            self._modes[kind] = kind(self)
        mode: Made = self._modes[kind]
        return mode

    def draw_luck(self) -> int:
        return int(self._luck.integers(2**63))


class RunWorkspace(Workspace):
    """Its source is a run, which can be steered and tuned, and so is a piece of `Work`."""

    def __init__(
        self,
        context: Context,
        world: World,
        options: LearningOptions | None = None,
        table: Floats | None = None,
    ) -> None:
        """Its runs start with these options and, if one is given, from this table."""
        self.options, self.table = options or {}, table
        seed = self.options.get("seed")
        super().__init__(context, world, None if seed is None else read_seed(seed))
        self.quiet = False
        """Whether Train keeps its findings to itself until it is asked."""
        self.tuned = False
        """Whether its settings were found by hand, in what if."""
        self.branches: list[RunWorkspace] = []
        """Those that its run has left, on their way to `Work`."""
        self._as_branch: tuple[Hashable, int] = (None, 0)
        self._run: Run | None = None
        self._saved: Hashable = self.edits

    @classmethod
    def holding(cls, context: Context, run: Run) -> RunWorkspace:
        """For a run that came from a file."""
        workspace = cls(context, run.world, run.first_settings.as_options(), run.first_table)
        workspace._run = run
        workspace.mark_saved()
        return workspace

    def beside(self, world: World, options: LearningOptions, table: Floats | None) -> RunWorkspace:
        """For another run, which is looked at in the same way as this one."""
        other = RunWorkspace(self.context, world, options, table)
        other.board, other.quiet = self.board.copy(), self.quiet
        if world is self.world:
            other.exact, other.level = self.exact, self.level
        return other

    # Its run

    @property
    def ready(self) -> bool:
        if self._run is None:
            return False
        from lakegame.training.warming import is_warm

        settings = self._run.settings
        return is_warm(settings.algorithm, bool(settings.softmax), self.world.actions)

    def prepare(self) -> None:
        from lakegame.training.run import Run
        from lakegame.training.warming import warm_up

        settings = settings_with(Settings(), self.options)
        warm_up(settings.algorithm, bool(settings.softmax), self.world.actions)
        run = self._run or Run(self.world, self.table, **self.options)
        self._run = self._run or run

    @property
    def run(self) -> Run:
        assert self._run, "The workspace has not been prepared."
        return self._run

    @property
    def source(self) -> StepSource:
        return self.run

    @property
    def values(self) -> Values:
        if self._run:
            return Values.of(self.source)
        return Values.blank(self.world) if self.table is None else Values.given(self.table)

    def before_branching(self) -> None:
        """Steering in the past drops all that came later. One step back and on again is an undo."""
        run = self.run
        dropped = sum(done.step >= run.steps for done in run.interventions)
        if self.has_unsaved_work and dropped and run.furthest.steps > run.steps + 1:
            branch = self.beside(self.world, self.options, self.table)
            branch._run = run.fork()  # noqa: SLF001
            branch.run.seek(run.furthest.steps)
            if dropped < DELIBERATE:
                branch._as_branch = (branch.edits, dropped)  # noqa: SLF001
            self.branches.append(branch)

    def start_again(self, options: LearningOptions) -> None:
        """This is the only way to lose a run, so it asks first."""
        from lakegame.training.run import Run

        def start() -> None:
            self._run, self.tuned = Run(self.world, self.table, **options), False
            self.mark_saved()

        if self.has_unsaved_work:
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
    def has_unsaved_work(self) -> bool:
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
        from lakegame.storage.runs import write_run

        return partial(write_run, run=self.run.fork())

    def mark_saved(self) -> None:
        self._saved = self.edits
