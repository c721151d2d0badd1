"""Going through a lesson's pages."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.mode import Mode
from lakegame.app.navigation import Navigation, OpenPage, Place
from lakegame.app.screens.lessons import facts
from lakegame.app.screens.lessons.choice import Choice
from lakegame.app.screens.lessons.scenes import MODES, SceneBuilder, Staged
from lakegame.app.screens.menu.state import Entry, Menu
from lakegame.app.screens.predict.state import Predict
from lakegame.base.errors import InputError
from lakegame.classroom.script import Lesson, Placed, built_in
from lakegame.render.big import GLYPHS
from lakegame.render.text import Line, key
from lakegame.worlds.world import World

NAMED_STATE = re.compile(r"(?:\b(?:state|cell) |\b[QV]\()([0-9]{1,5})\b", re.IGNORECASE)


class Reading(Mode):
    """A page that is text alone."""

    def __init__(self, world: World) -> None:
        self.world = world

    def commands(self) -> Iterator[Command]:
        yield from ()


def set_up_page(
    context: Context, navigation: Navigation | None, lesson: Lesson, index: int
) -> Place:
    """Its scene, with its claims checked and its numbers filled in. This can take a while."""
    page, builder = lesson.pages[index], SceneBuilder(context, navigation, lesson)
    scene = builder.build(page)

    def placed(line: int, do: Callable[[str, Staged], str | None], text: str) -> str:
        try:
            return do(text, scene) or ""
        except InputError as problem:
            raise lesson.mistake(line, problem) from None

    def filled_in(words: Placed) -> str:
        return placed(words.line, facts.fill_in, words.text)

    big = None
    for line, text in page.scene[page.own_from :]:
        verb, _, rest = " ".join(text.split()).partition(" ")
        if verb.lower() == "expect":
            placed(line, facts.check_claim, rest)
        elif verb.lower() == "big":
            caption, _, number = placed(line, facts.fill_in, rest).rpartition(" ")
            if not number or set(number) - set(GLYPHS) - {","}:
                raise lesson.mistake(line, "big ends in a number, as in: big It wins {greedy wins}")
            big = (caption, number)
    title = filled_in(page.title)
    paragraphs = [" ".join(map(filled_in, each)) for each in page.paragraphs]
    question = Choice(page.question, filled_in) if page.question else None
    if page.question and isinstance(scene.mode, Predict):
        raise lesson.mistake(page.question.text.line, "predict is this page's question already.")
    all_text = " ".join([*paragraphs, question.text if question else ""])
    states = [int(number) for number in NAMED_STATE.findall(all_text)]
    shows = frozenset(builder.shows)
    shown = OpenPage(lesson, index, title, paragraphs, shows, big, states, question)
    mode = Reading(scene.workspace.world) if "text" in builder.shows else scene.mode
    return Place(mode, scene.workspace, shown)


def screens_in(lesson: Lesson) -> list[str]:
    """The names of the states that its pages show, with no scene set up."""
    verbs = [line.text.lower().split()[0] for page in lesson.pages for line in page.scene]
    return list(dict.fromkeys(MODES[verb].__name__ for verb in verbs if verb in MODES))


def rehearse(lesson: Lesson) -> None:
    """Set up every page, so that any mistake shows before the class starts."""
    for index in range(len(lesson.pages)):
        set_up_page(Context(guest=True), None, lesson, index)


class Lessons:
    def __init__(self, context: Context, navigation: Navigation) -> None:
        self._context, self._navigation = context, navigation
        self.served: Lesson | None = None
        """The one that `serve` was given."""

    def command(self) -> Command:
        if self.served:
            about = f"Open the lesson: {self.served.title}"
            return Command("l", about, partial(self.open, self.served), label="lesson")
        if self._context.preferences.seen_lessons:
            return Command("l", "Lessons", self.choose)
        about = "Start the first lesson"
        return Command("l", about, lambda: self.open(built_in()[0]), label="lessons")

    def page_commands(self) -> Iterator[Command]:
        place = self._navigation.here
        if page := place.page:
            if page.question and page.question is place.quiz:
                yield from page.question.commands()
            onwards, back = partial(self._turn, page, 1), partial(self._turn, page, -1)
            hint = "" if place.quiz and place.quiz.is_with_the_room else "next page"
            yield Command("pagedown", "Next page", onwards, hint)
            yield Command("pageup", "The page before", back)
            again = partial(self.open, page.lesson, page.number)
            yield Command("home", "Set this page's scene up again", again)
            yield Command(">", "Next page", onwards)
            yield Command("<", "The page before", back)

    def choose(self) -> None:
        here = self._navigation.here.workspace.world
        entries = [
            Entry(f"{number} {lesson.title}", lesson.about, partial(self.open, lesson), here)
            for number, lesson in enumerate(built_in(), 1)
        ]
        if (own := self.served) and own not in built_in():
            entries.insert(0, Entry(own.title, own.about, partial(self.open, own), here))
        self._navigation.push(Menu("Lessons", entries))

    def open(self, lesson: Lesson, index: int = 0) -> None:
        navigation = self._navigation

        def show(scene: Place) -> None:
            navigation.go([*(place for place in navigation.places if not place.page), scene])
            self._context.preferences.change(seen_lessons=True)

        set_up = partial(set_up_page, self._context, navigation, lesson, index)
        navigation.after(["Setting the scene. ", key("escape"), " stops waiting."], set_up, show)

    def _turn(self, page: OpenPage, by: int) -> None:
        """From the end of one built-in lesson, it goes on to the next."""
        lessons = built_in() if page.lesson in built_in() else (page.lesson,)
        pages = [(lesson, index) for lesson in lessons for index in range(len(lesson.pages))]
        wanted = max(pages.index((page.lesson, page.number)) + by, 0)
        if wanted < len(pages):
            self.open(*pages[wanted])
        else:
            notice: Line = ["That was the last page. ", key("escape"), " leaves the lesson."]
            self._context.prompts.tell(notice)
