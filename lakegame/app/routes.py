"""The ways from one screen to another. No screen's state knows of these, or of other screens."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.menus import Menus
from lakegame.app.mode import Mode
from lakegame.app.navigation import Navigation, Place
from lakegame.app.screens.check_up.state import CheckUp
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.debug.state import Debugging
from lakegame.app.screens.editor.state import Editor, new_lake
from lakegame.app.screens.lessons.state import Lessons
from lakegame.app.screens.planning.state import Planning
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.predict.questions import Problem, next_backup, next_update
from lakegame.app.screens.predict.state import Predict
from lakegame.app.screens.review.state import Review
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.screens.train.state import Training, WhatIfRun
from lakegame.app.screens.train.what_if import WhatIf
from lakegame.app.screens.watch.state import Watching
from lakegame.app.work import Piece, Work
from lakegame.app.workspace import Workspace
from lakegame.catalog import make_world
from lakegame.learners import LEARNERS
from lakegame.numerals import counted
from lakegame.storage.autosave import kept_files
from lakegame.training.settings import LearningOptions, split_options
from lakegame.worlds.world import World

MakeMode = Callable[[Workspace], TableMode]
TABS: dict[str, MakeMode] = {"Play": Playing, "Watch": Watching, "Train": Training}


def _mode_of(workspace: Workspace, kind: MakeMode) -> TableMode:
    """For a user's script, Debug stands in Train's place."""
    if kind in (Training, Debugging):
        kind = Debugging if workspace.script else Training
    return workspace.mode(kind)


class Routes:
    def __init__(self, context: Context, navigation: Navigation, work: Work) -> None:
        """This reads files, so it is made in a job."""
        self._context, self._navigation, self._work = context, navigation, work
        self._prompts = context.prompts
        self.lessons = Lessons(context, navigation)
        self._menus = Menus(context, navigation, work, self.lessons, self.workspace_for)
        self._kept = 0 if context.guest else len(kept_files())

    def welcome(self) -> None:
        mode = self._mode
        if self._kept and not self._prompts.notice and isinstance(mode, Playing):
            mode.greeting = (
                f" lists {counted(self._kept, 'run or lake', 'runs and lakes')} of yours."
            )

    @property
    def _mode(self) -> Mode:
        return self._navigation.here.mode

    @property
    def _workspace(self) -> Workspace:
        return self._navigation.here.workspace

    def update(self) -> None:
        self._menus.record_stars()
        self._count_hints()
        pieces: list[Piece] = []
        branches: list[Piece] = []
        for place in self._navigation.places:
            if not place.page:
                pieces.append(place.workspace)
                branches += place.workspace.branches
                if isinstance(place.mode, Editor):
                    pieces.append(place.mode)
            place.workspace.branches.clear()
        self._work.keep(pieces, branches)

    def _count_hints(self) -> None:
        workspace, mode = self._workspace, self._mode
        if mode.shows_optimal_play and mode.world.rules == workspace.world.rules:
            workspace.mode(Playing).count_a_hint()

    # Commands

    def first_commands(self) -> Iterator[Command]:
        """These come before the screen's own."""
        mode, push = self._mode, self._navigation.push
        if isinstance(mode, TableMode):
            yield from mode.workspace.board.inspecting_commands(self._jump_to_update)
        yield from self.lessons.page_commands()
        if isinstance(mode, Training | CheckUp) and mode.finding and mode.finding.remedy:
            fix = partial(self._apply_fix, mode.finding.remedy)
            yield Command("x", "Apply the fix, and train again", fix, "fix")
        match mode:
            case Playing(judgement=judgement, workspace=workspace) if judgement:
                if workspace.level:
                    yield Command("n", "Next level", self._menus.next_level, "next level")
                yield Command("space", "Watch an agent learn this", self._watch_it_learn, "agent")
                review = partial(push, Review(judgement))
                yield Command("g", "Go over the game, move by move", review, "review")
            case Training(what_if=WhatIfRun()):
                yield Command("t", "Switch what if off", self._what_if_off, "off")
                yield Command("enter", "Keep this run, and switch what if off", self._keep, "keep")
            case Training(just_finished=True):
                watch = partial(self.switch, Watching)
                yield Command("enter", "Watch the agent play", watch, "watch it play")
            case Comparing():
                yield Command("enter", "Open the chosen run in Train", self._open_trial, "open it")
            case Editor():
                yield Command("n", "Start a new lake", lambda: self._menus.edit(new_lake()))
                open_one = partial(self._menus.edit, self._workspace.world)
                yield Command("o", "Take the lake that is open in the game", open_one)

    def last_commands(self) -> Iterator[Command]:
        """These come after them."""
        if isinstance(mode := self._mode, Training):
            about = "What if: train again whenever a slider moves"
            yield Command("t", about, self.what_if_on, "what if")
            yield Command("c", "Change the learner", self._ask_learner, "learner")
            yield Command(
                "P", "Predict the next update that changes something", self._predict_update
            )
            about = "Check up on this run: why is it not learning?"
            yield Command("k", about, lambda: self._push_paused(mode, CheckUp), "check-up")
        if isinstance(mode, Planning):
            backup = partial(self._predict, partial(next_backup, mode))
            yield Command("P", "Predict the next backup", backup)
        elif isinstance(mode, TableMode):
            plan = partial(self._push, Planning)
            yield Command("open:planning", "Planning: values from the rules", plan)
        if not self._navigation.here.page:
            yield self.lessons.command()
        for number, (name, kind) in enumerate(TABS.items(), 1):
            yield Command(str(number), name, partial(self.switch, kind))
        about = "Menu: levels, games, lessons and tools"
        yield Command("m", about, lambda: self._menus.open(self._home), "menu")

    # Play, Watch and Train

    def switch(self, kind: MakeMode) -> None:
        navigation = self._navigation
        if isinstance(mode := self._mode, Editor):
            self.visit(mode.world, kind)
            return
        places = list(navigation.places)
        while (
            not isinstance(places[-1].mode, TableMode)
            and places[-2].workspace is places[-1].workspace
        ):
            places.pop()
        *under, (_, workspace, page) = places
        navigation.when_ready(
            workspace,
            lambda: navigation.go([*under, Place(_mode_of(workspace, kind), workspace, page)]),
        )

    def workspace_for(self, world: World) -> Workspace:
        """The one that a world has already, or else a new one."""
        for piece in self._work.pieces:
            if not isinstance(piece, Workspace) or (piece.ready and piece.mode(Training).what_if):
                continue
            if piece.world.same_as(world) and not piece.dropped_edits:
                return piece
        self._work.check_room()
        return Workspace(self._context, world, {"seed": self._workspace.options.get("seed")})

    def visit(self, world: World, kind: MakeMode) -> None:
        workspace, navigation = self.workspace_for(world), self._navigation
        navigation.when_ready(workspace, lambda: navigation.push(workspace.mode(kind), workspace))

    def open(self, piece: Piece) -> None:
        """From the picker: a fresh start, in the mode that was last in use."""
        navigation, home = self._navigation, self._home
        if isinstance(piece, Editor):
            navigation.go([home, Place(piece, home.workspace)])
        elif isinstance(piece, Workspace):
            assert isinstance(home.mode, TableMode)
            kind = type(home.mode)

            def go() -> None:
                piece.mode(Training).end_what_if()
                navigation.go([Place(_mode_of(piece, kind), piece)])

            navigation.when_ready(piece, go)

    @property
    def _home(self) -> Place:
        """The user's own Play, Watch or Train that is nearest."""
        own = [place for place in self._navigation.places if not place.page]
        return next(place for place in reversed(own) if isinstance(place.mode, TableMode))

    def _watch_it_learn(self) -> None:
        self.switch(Training)
        self._workspace.mode(Training).show_from_the_start()

    def _jump_to_update(self) -> None:
        workspace = self._workspace
        training = workspace.mode(Debugging) if workspace.script else workspace.mode(Training)
        if step := training.selected_update():
            training.seek(step)
            workspace.board.leave()
            self.switch(Training)
        else:
            self._prompts.tell("No update has changed this value yet.")

    def _push_paused(self, training: Training, kind: Callable[[Workspace], Mode]) -> None:
        training.pause()
        self._navigation.push(kind(training.workspace))

    def _push(self, kind: Callable[[Workspace], Mode]) -> None:
        self._navigation.push(kind(self._workspace))

    def _predict_update(self) -> None:
        self._workspace.mode(Training).pause()
        self._predict(partial(next_update, self._workspace))

    def _predict(self, next_problem: Callable[[], Problem]) -> None:
        self._navigation.push(Predict(next_problem))

    def _ask_learner(self) -> None:
        old, answers = self._workspace, dict[str, Command]()
        for name, learner in LEARNERS.items():
            letters = [word[0] for word in name.split("-")] + list(name)
            key = next(letter for letter in letters if letter not in answers)
            options = old.run.settings.changed(algorithm=name).as_options()
            answers[key] = Command(key, learner.title, partial(self._retrain, old.world, options))
        question = "Start again, with the same settings and which learner?"
        self._prompts.ask(question, *answers.values())

    def _apply_fix(self, remedy: dict[str, Any]) -> None:
        old = self._workspace
        of_world, of_learning = split_options(remedy)
        options = old.run.settings.changed(**of_learning).as_options()
        # Other ice is a matter of where a given table is played, so then the table comes along.
        afresh = "success_rate" not in remedy
        self._retrain(make_world(old.world, **of_world), options, at_once=afresh)

    def _retrain(self, world: World, options: LearningOptions, at_once: bool = False) -> None:
        """A new run in this one's place, with its curve to compare with."""
        self._work.check_room()
        old, navigation = self._workspace, self._navigation
        new = old.beside(world, options, None if at_once else old.table)

        def go() -> None:
            if world is old.world and old.run.episodes:
                new.run.earlier_curve = old.run.curve.copy()
            if isinstance(self._mode, CheckUp) and not navigation.here.page:
                navigation.back()
            navigation.replace(new.mode(Training), new)
            if at_once:
                new.mode(Training).finish()

        navigation.when_ready(new, go)

    def what_if_on(self) -> None:
        self._work.check_room()
        self._workspace.mode(Training).pause()
        self._navigation.push(*WhatIf(self._navigation.replace).begin(self._workspace))

    def _what_if_off(self) -> None:
        self._leave_what_if(keep=False)

    def _keep(self) -> None:
        self._leave_what_if(keep=True)

    def _leave_what_if(self, keep: bool) -> None:
        *under, here = self._navigation.places
        here.workspace.mode(Training).end_what_if(keep)
        came_from_train = (
            bool(under) and isinstance(under[-1].mode, Training) and under[-1].page is here.page
        )
        if came_from_train:
            self._navigation.go([*under[:-1], here] if keep else under)

    def _open_trial(self) -> None:
        mode = self._mode
        assert isinstance(mode, Comparing)
        workspace = self._workspace.beside(mode.world, mode.chosen_options, None)

        def go() -> None:
            self._navigation.push(workspace.mode(Training), workspace)
            workspace.mode(Training).finish()

        self._navigation.when_ready(workspace, go)
