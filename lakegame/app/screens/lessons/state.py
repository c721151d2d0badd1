"""Going through a lesson's pages."""

from collections.abc import Callable, Iterator
from functools import partial

from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.navigation import Navigation, OpenPage, Place
from lakegame.app.screens.lessons import facts
from lakegame.app.screens.lessons.scenes import SceneBuilder
from lakegame.app.screens.menu.state import Entry, Menu
from lakegame.classroom.script import Lesson, built_in
from lakegame.errors import InputError


def set_up_page(
    context: Context, navigation: Navigation | None, lesson: Lesson, index: int
) -> Place:
    """Its scene, with its claims checked and its numbers filled in. This can take a while."""
    page, builder = lesson.pages[index], SceneBuilder(context, navigation, lesson)
    scene = builder.build(page)

    def placed(line: int, do: Callable[[str, Place], str | None], text: str) -> str:
        try:
            return do(text, scene) or ""
        except InputError as problem:
            raise lesson.mistake(line, problem) from None

    for line, text in page.scene[page.own_from :]:
        if text.lower().startswith("expect"):
            placed(line, facts.check_claim, text[len("expect") :].strip())
    title = placed(page.title.line, facts.fill_in, page.title.text)
    paragraphs = [
        " ".join(placed(line, facts.fill_in, text) for line, text in each)
        for each in page.paragraphs
    ]
    return scene._replace(page=OpenPage(lesson, index, title, paragraphs, builder.panel))


def rehearse(lesson: Lesson) -> None:
    """Set up every page, so that any mistake shows before the class starts."""
    for index in range(len(lesson.pages)):
        set_up_page(Context(guest=True), None, lesson, index)


class Lessons:
    def __init__(self, context: Context, navigation: Navigation) -> None:
        self._context, self._navigation = context, navigation

    def command(self) -> Command:
        if self._context.preferences.seen_lessons:
            return Command("l", "Lessons", self.choose)
        return Command("l", "Start the first lesson", lambda: self.open(built_in()[0]))

    def page_commands(self) -> Iterator[Command]:
        place = self._navigation.here
        if page := place.page:
            onwards, back = partial(self._turn, page, 1), partial(self._turn, page, -1)
            yield Command("pagedown", "Next page", onwards, "next")
            yield Command("pageup", "The page before", back, "previous")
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
        self._navigation.push(Menu("Lessons", entries))

    def open(self, lesson: Lesson, index: int = 0) -> None:
        navigation = self._navigation

        def show(scene: Place) -> None:
            navigation.go([*(place for place in navigation.places if not place.page), scene])
            self._context.preferences.change(seen_lessons=True)

        set_up = partial(set_up_page, self._context, navigation, lesson, index)
        navigation.after("Setting the scene. Escape stops waiting.", set_up, show)

    def _turn(self, page: OpenPage, by: int) -> None:
        """From the end of one built-in lesson, it goes on to the next."""
        lessons = built_in() if page.lesson in built_in() else (page.lesson,)
        pages = [(lesson, index) for lesson in lessons for index in range(len(lesson.pages))]
        wanted = max(pages.index((page.lesson, page.number)) + by, 0)
        if wanted < len(pages):
            self.open(*pages[wanted])
        else:
            self._context.prompts.tell("That was the last page. Escape leaves the lesson.")
