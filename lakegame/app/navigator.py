"""Takes the user from one screen to another. Each screen's own keys say when."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lakegame.analysis.doctor.subject import Adjustment, Subject
from lakegame.app.commands import TABS, Command
from lakegame.app.context import Context
from lakegame.app.menus import Menus
from lakegame.app.mode import Mode
from lakegame.app.navigation import Navigation, Place
from lakegame.app.screens.check_up.state import CheckUp
from lakegame.app.screens.debug.state import Debugging
from lakegame.app.screens.debug.workspace import ScriptWorkspace
from lakegame.app.screens.editor.state import Editor
from lakegame.app.screens.lessons.state import Lessons
from lakegame.app.screens.planning.state import Planning
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.screens.timeline_mode import TimelineMode
from lakegame.app.screens.train.state import Training
from lakegame.app.screens.watch.state import Watching
from lakegame.app.work import Piece, Work
from lakegame.app.workspace import RunWorkspace, Workspace
from lakegame.base.numerals import counted
from lakegame.catalog import make_world
from lakegame.storage.autosave import kept_files
from lakegame.training.settings import LearningOptions, split_options
from lakegame.worlds.world import World


class Navigator:
    def __init__(self, context: Context, navigation: Navigation, work: Work) -> None:
        """This reads files, so it is made in a job."""
        self._context, self.navigation, self.work = context, navigation, work
        self.lessons = Lessons(context, navigation)
        self.menus = Menus(context, navigation, work, self.lessons, self.workspace_for)
        self._kept = 0 if context.guest else len(kept_files())

    def welcome(self) -> None:
        if self._kept:
            kept = counted(self._kept, "run or lake", "runs and lakes")
            self._here.workspace.mode(Playing).greeting = f" lists {kept} of yours."

    @property
    def _here(self) -> Place:
        return self.navigation.here

    def update(self) -> None:
        mode, workspace, _ = self._here
        if mode.shows_optimal_play and mode.world.rules == workspace.world.rules:
            workspace.mode(Playing).count_a_hint()
        self.menus.record_stars()
        pieces: list[Piece] = []
        branches: list[Piece] = []
        for mode, workspace, page in self.navigation.places:
            if isinstance(workspace, RunWorkspace):
                if not page and workspace is not self.navigation.borrowed:
                    pieces.append(workspace)
                    branches += workspace.branches
                workspace.branches.clear()
            if isinstance(mode, Editor):
                pieces.append(mode)
        self.work.keep(pieces, branches)

    def commands(self) -> Iterator[Command]:
        """Those that every screen has."""
        if not self._here.page:
            yield self.lessons.command()
            yield Command("open:level", "The first level with no star", self.menus.carry_on)
        for number, tab in enumerate(TABS, 1):
            yield Command(str(number), tab.capitalize(), partial(self.switch, tab))
        about = "Menu: Taxi, levels, lessons and tools"
        yield Command("m", about, lambda: self.menus.open(self._home), "menu")

    def push(self, mode: Mode) -> None:
        self.navigation.push(mode)

    def plan(self) -> None:
        self.push(Planning(self._here.workspace))

    # Play, Watch and Train

    def learning_in(self, workspace: Workspace) -> TimelineMode:
        """The third tab: Train for a run, and Debug for a script."""
        if isinstance(workspace, ScriptWorkspace):
            return workspace.mode(Debugging)
        assert isinstance(workspace, RunWorkspace)
        return workspace.mode(Training)

    def _tab_of(self, workspace: Workspace, tab: str) -> TableMode:
        if tab == "train":
            return self.learning_in(workspace)
        return workspace.mode(Playing) if tab == "play" else workspace.mode(Watching)

    def switch(self, tab: str) -> None:
        """Screens that were opened from a tab of the same workspace are closed."""
        places = list(self.navigation.places)
        while (
            not isinstance(places[-1].mode, TableMode)
            and places[-2].workspace is places[-1].workspace
        ):
            places.pop()
        *under, (_, workspace, page) = places

        def go() -> None:
            self.navigation.go([*under, Place(self._tab_of(workspace, tab), workspace, page)])

        self.navigation.when_ready(workspace, go)

    def workspace_for(self, world: World) -> RunWorkspace:
        """The one that a world has already, or else a new one."""
        for piece in self.work.pieces:
            if not isinstance(piece, RunWorkspace) or piece.dropped_edits:
                continue
            if piece.world.same_as(world) and not (piece.ready and piece.mode(Training).what_if):
                return piece
        self.work.check_room()
        return RunWorkspace(self._context, world, {"seed": self._here.workspace.seed})

    def visit(self, world: World, tab: str) -> None:
        """Escape comes back."""
        workspace, navigation = self.workspace_for(world), self.navigation
        navigation.when_ready(
            workspace, lambda: navigation.push(self._tab_of(workspace, tab), workspace)
        )

    def open(self, chosen: Editor | Workspace) -> None:
        """From the picker: a fresh start, in the tab that was last in use."""
        home = self._home
        if isinstance(chosen, Editor):
            self.navigation.go([home, Place(chosen, home.workspace)])
            return

        def go() -> None:
            assert isinstance(home.mode, TableMode)
            if isinstance(chosen, RunWorkspace):
                chosen.mode(Training).end_what_if()
            self.navigation.go([Place(self._tab_of(chosen, home.mode.TAB), chosen)])

        self.navigation.when_ready(chosen, go)

    @property
    def _home(self) -> Place:
        """The user's own Play, Watch or Train that is nearest."""
        own = [place for place in self.navigation.places if not place.page]
        return next(place for place in reversed(own) if isinstance(place.mode, TableMode))

    # New runs

    def open_run(self, world: World, options: LearningOptions) -> None:
        """Trained to its end. Escape comes back."""
        workspace = RunWorkspace(self._context, world, options)

        def go() -> None:
            self.navigation.push(workspace.mode(Training), workspace)
            workspace.mode(Training).finish()

        self.navigation.when_ready(workspace, go)

    def apply_fix(self, old: RunWorkspace, fix: dict[str, Any]) -> None:
        """As in the experiments, the other sliders move when they did before."""
        of_world, of_learning = split_options(fix)
        subject, world = Subject.of_run(old.run), make_world(old.world, **of_world)
        options = subject.settings.changed(**of_learning).as_options()
        # A change of ice keeps the given table, and plays it in the other world.
        if "success_rate" in fix:
            self.retrain(old, world, options)
        else:
            kept = [each for each in subject.adjustments if each.setting not in fix]
            self.retrain(old, world, options, partial(_train_with, kept))

    def retrain(
        self,
        old: RunWorkspace,
        world: World,
        options: LearningOptions,
        then: Callable[[Training], object] = lambda _: None,
    ) -> None:
        """A new run in the old one's place, with its curve to compare with."""
        self.work.check_room()
        new, navigation = (
            old.beside(world, options, old.table),
            self.navigation,
        )

        def go() -> None:
            if world is old.world and old.run.episodes:
                new.run.earlier_curve = old.run.curve.copy()
            if isinstance(self._here.mode, CheckUp) and not self._here.page:
                navigation.back()
            navigation.replace(new.mode(Training), new)
            then(new.mode(Training))

        navigation.when_ready(new, go)


def _train_with(adjustments: list[Adjustment], training: Training) -> None:
    run = training.run
    for episode, setting, value in adjustments:
        if setting in run.rates and episode < run.settings.episodes:
            run.advance(episodes=episode - run.episodes)
            run.change(setting, value)
    training.finish()
