"""Setting up every page of a lesson, so that any mistake shows before the class starts."""

from lakegame.classroom.script import Lesson
from lakegame.classroom.teaching import Teaching
from lakegame.game.session import Session
from lakegame.render.canvas import Canvas
from lakegame.render.lesson import NARROWEST_SIDE, STORY_LINES, page_lines, paint_page

LOWEST_SIDE, STORY_WIDTH = 17, 78


def rehearse(lesson: Lesson, session: Session) -> None:
    for index, page in enumerate(lesson.pages):
        session.feature(Teaching).open(lesson, index)
        assert session.page
        if session.mode.wide:
            spare = STORY_LINES - len(page_lines(session.page, STORY_WIDTH, spaced=False))
        else:
            spare = LOWEST_SIDE + 1 - paint_page(Canvas(NARROWEST_SIDE, 0), session.page)
        if spare < 0:
            problem = f"this page is {-spare} line(s) too long for an 80×24 screen. Split it."
            raise lesson.mistake(page.title.line, problem)
