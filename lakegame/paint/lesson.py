"""A lesson's page, beside the board."""

import re

from lakegame.classroom.script import Lesson
from lakegame.classroom.teaching import OpenPage, Teaching
from lakegame.game.session import Session
from lakegame.paint.canvas import Canvas
from lakegame.paint.text import Line, Span, key, muted, strong, tint, wrap

NARROWEST_SIDE, LOWEST_SIDE = 29, 17
STORY_WIDTH, STORY_LINES = 78, 4


def page_lines(page: OpenPage, width: int, spaced: bool = True) -> list[Line]:
    """In a paragraph, `x` is a key and *x* is stressed."""
    lines: list[Line] = []
    for paragraph in page.paragraphs:
        parts = re.split(r"(`[^`]+`|\*[^*\s][^*]*\*)", paragraph)
        line = [_marked(part) if index % 2 else Span(part) for index, part in enumerate(parts)]
        lines += [*[[]] * (spaced and bool(lines)), *wrap(line, width)]
    return lines


def _marked(part: str) -> Span:
    return key(part[1:-1]) if part[0] == "`" else strong(part[1:-1])


def page_title(page: OpenPage) -> Span:
    return tint("updated", page.title, bold=True)


def paint_page(canvas: Canvas, page: OpenPage) -> int:
    """Returns the next free row."""
    y = canvas.paragraphs(0, [[page_title(page)]])
    return canvas.paragraphs(y, page_lines(page, canvas.width)) + 1


def place_in(page: OpenPage) -> Line:
    dots = "".join("●" if index == page.index else "·" for index in range(len(page.lesson.pages)))
    return [muted(dots if len(dots) < 9 else f"{page.index + 1}/{len(dots)}")]


def rehearse(lesson: Lesson, session: Session) -> None:
    """Set up every page, so that any mistake shows before the class starts."""
    teaching = session.feature(Teaching)
    for index, page in enumerate(lesson.pages):
        teaching.open(lesson, index)
        assert teaching.page
        if session.mode.wide:
            spare = STORY_LINES - len(page_lines(teaching.page, STORY_WIDTH, spaced=False))
        else:
            spare = LOWEST_SIDE + 1 - paint_page(Canvas(NARROWEST_SIDE, 0), teaching.page)
        if spare < 0:
            problem = f"this page is {-spare} line(s) too long for an 80×24 screen. Split it."
            raise lesson.mistake(page.title.line, problem)
