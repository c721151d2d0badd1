"""Where the user is: a stack of places, so that Escape always goes back one."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from lakegame.app.context import Context
from lakegame.app.mode import Mode
from lakegame.app.quiz import Quiz
from lakegame.app.workspace import Workspace
from lakegame.base.errors import InputError
from lakegame.render.text import Line

if TYPE_CHECKING:
    from lakegame.app.screens.lessons.choice import Choice
    from lakegame.classroom.script import Lesson

Result = TypeVar("Result")
DEEPEST = 20
STARTING = "Starting the learning engine. A learner's first use takes a few seconds."


class OpenPage(NamedTuple):
    """A lesson's page. Its numbers are those of its scene as that was set up."""

    lesson: "Lesson"
    number: int
    """Counted from 0."""
    title: str
    paragraphs: list[str]
    shows: frozenset[str]
    """What it asks for, beside the board and its text."""
    big: tuple[str, str] | None
    """A caption, and a number to write large."""
    states: list[int]
    """Those that its text names."""
    question: "Choice | None"


class Place(NamedTuple):
    mode: Mode
    workspace: Workspace
    page: OpenPage | None = None
    """Everything under a lesson's page is scratch, and is not kept."""

    @property
    def quiz(self) -> Quiz | None:
        if isinstance(self.mode, Quiz):
            return self.mode
        return self.page.question if self.page else None


class Wait(NamedTuple):
    about: Line | str
    began: float


class Navigation:
    def __init__(self, context: Context, first: Place) -> None:
        self._context = context
        self.places = [first]
        self.waiting: Wait | None = None
        self.set_aside: list[Place] = []
        """A student's own places. They stay under whatever is opened in class, until Escape."""
        self.borrowed: Workspace | None = None
        """Their copy of the teacher's. It is scratch, as a lesson's page is."""

    @property
    def here(self) -> Place:
        return self.places[-1]

    def push(self, mode: Mode, workspace: Workspace | None = None) -> None:
        self.go([*self.places, Place(mode, workspace or self.here.workspace, self.here.page)])

    def replace(self, mode: Mode, workspace: Workspace | None = None) -> None:
        self.go([*self.places[:-1], Place(mode, workspace or self.here.workspace, self.here.page)])

    def back(self) -> None:
        self.go(self.places[:-1] or self.places)

    def go(self, places: list[Place]) -> None:
        if places[-1] in self.set_aside:
            self.set_aside = []
        places = self.set_aside + [place for place in places if place not in self.set_aside]
        places = places[:1] + places[1:][-DEEPEST:]
        for place in self.places:
            if not any(place.mode is each.mode for each in places):
                place.mode.leave()
        self.places = places

    def after(
        self, about: Line | str, work: Callable[[], Result], go: Callable[[Result], object]
    ) -> None:
        """Go somewhere once slow work is done, unless the user has stopped waiting by then."""
        wait = self.waiting = Wait(about, time.monotonic())

        def arrive(result: Result) -> None:
            if self.waiting is wait:
                self.waiting = None
                go(result)

        def refused(problem: InputError) -> None:
            if self.waiting is wait:
                self.waiting = None
                self._context.prompts.tell(str(problem))

        self._context.jobs.start(work, arrive, refused)

    def when_ready(self, workspace: Workspace, go: Callable[[], object]) -> None:
        if workspace.ready:
            go()
        else:
            self.after(STARTING, workspace.prepare, lambda _: go())
