"""Lessons in the game: going through their pages, and the way to Predict."""

from collections.abc import Callable, Iterator
from functools import partial
from threading import Thread

from lakegame.classroom import facts
from lakegame.classroom.predict import Predict
from lakegame.classroom.scenes import Stagehand
from lakegame.classroom.script import Lesson, built_in
from lakegame.errors import InputError
from lakegame.game.menu import Entry, Menu
from lakegame.game.mode import Command, Mode
from lakegame.game.page import OpenPage
from lakegame.game.session import Feature, Session
from lakegame.game.training import Training
from lakegame.learners import LEARNERS
from lakegame.training.warming import warm_up


class Teaching(Feature):
    def __init__(self, session: Session) -> None:
        self.session = session
        self._lesson: Lesson | None = None
        self._activity: Mode | None = None

    def entries(self) -> Iterator[Entry]:
        about = "Nine short lessons, from your first blind steps to mending a broken agent."
        yield Entry("Lessons", about, self.choose, self.session.desk.world)

    def commands(self) -> Iterator[Command]:
        if (page := self.session.page) and self._lesson:
            here = partial(self.open, self._lesson)
            yield Command("pagedown", "Next page", self._next, "next")
            yield Command("pageup", "The page before", self._back, "back")
            yield Command("home", "Set this page's scene up again", partial(here, page.number))
            if not self.session.mode.takes_text:
                yield Command(">", "Next page", self._next)
                yield Command("<", "The page before", self._back)
            if self._activity and self.session.activity is self._activity:
                yield Command("escape", "Leave the lesson", self.session.strike, "leave")

    def last_commands(self) -> Iterator[Command]:
        session = self.session
        if isinstance(session.mode, Training):
            yield Command(
                "P", "Predict the next update that changes something", self._predict, "predict"
            )
        if session.page:
            yield Command("escape", "Leave the lesson", self.session.strike, "leave")
        elif session.preferences.seen_lessons:
            yield Command("l", "Lessons", self.choose)
        else:
            yield Command("l", "Start the first lesson", lambda: self.open(built_in()[0]))

    def choose(self) -> None:
        self.session.strike()
        here = self.session.desk.world
        entries = [
            Entry(f"{number} {lesson.title}", lesson.about, partial(self.open, lesson), here)
            for number, lesson in enumerate(built_in(), 1)
        ]
        self.session.begin(Menu("Lessons", entries))

    def open(self, lesson: Lesson, index: int = 0) -> None:
        session, page = self.session, lesson.pages[index]
        if self._lesson is not lesson:
            _warm_learners_of(lesson)
        stagehand = Stagehand(session, lesson)
        stagehand.set_up(page)

        def placed(line: int, do: Callable[[str, Session], str | None], text: str) -> str:
            try:
                return do(text, session) or ""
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
        self._lesson, self._activity = lesson, session.activity
        count = len(lesson.pages)
        session.page = OpenPage(lesson.title, index, count, title, paragraphs, stagehand.panel)

    def catch_up(self) -> None:
        if self.session.page:
            self.session.preferences.change(seen_lessons=True)

    def _back(self) -> None:
        assert self._lesson and self.session.page
        lesson, index = self._lesson, self.session.page.number - 1
        if index < 0 and lesson in built_in()[1:]:
            lesson = built_in()[built_in().index(lesson) - 1]
            index = len(lesson.pages) - 1
        self.open(lesson, max(index, 0))

    def _next(self) -> None:
        assert self._lesson and self.session.page
        lesson, index = self._lesson, self.session.page.number + 1
        if index < len(lesson.pages):
            self.open(lesson, index)
        elif lesson in built_in()[:-1]:
            self.open(built_in()[built_in().index(lesson) + 1])
        else:
            self.session.talk.tell("That was the last page. Escape leaves the lesson.")

    def _predict(self) -> None:
        self.session.visit.train.pause()
        self.session.begin(Predict(self.session.desk))


def _warm_learners_of(lesson: Lesson) -> None:
    """So that a later page does not stop to compile."""
    words = {word for page in lesson.pages for line in page.scene for word in line.text.split()}
    if learners := words & LEARNERS.keys():
        Thread(target=warm_up, args=sorted(learners), daemon=True).start()
