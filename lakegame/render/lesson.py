"""A lesson's page, beside the board."""

import re

from lakegame.game.page import OpenPage
from lakegame.render.canvas import Canvas
from lakegame.render.text import Line, Span, key, muted, strong, tint, wrap

NARROWEST_SIDE, STORY_LINES = 29, 4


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
    dots = "".join("●" if index == page.number else "·" for index in range(page.pages))
    return [muted(dots if len(dots) < 9 else f"{page.number + 1}/{len(dots)}")]
