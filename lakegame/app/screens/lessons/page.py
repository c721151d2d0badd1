"""A lesson's page, as text on the screen."""

import re

from lakegame.app.navigation import OpenPage
from lakegame.render.text import Line, Span, key, muted, strong, tint

MARKED = re.compile(r"(`[^`]+`|(?<![\w)])\*[^*\s](?:[^*]*[^*\s])?\*(?!\())")
"""`x` is a key and *x* is stressed. A star that follows a name, as in V*(s), is only a star."""


def page_title(page: OpenPage, beside_the_board: bool) -> Line:
    """Beside the board, a page shows its own title, and so this is its lesson's."""
    pages = len(page.lesson.pages)
    dots = "".join("●" if index == page.number else "·" for index in range(pages))
    place = dots if pages < 9 else f"{page.number + 1}/{pages}"
    return [strong(f"{page.lesson.title if beside_the_board else page.title} "), muted(place)]


def page_text(page: OpenPage, beside_the_board: bool, width: int = 40) -> list[Line]:
    """Once its question is revealed, the reason takes the place of the page's own text."""
    paragraphs = [[_paragraph(text)] for text in page.paragraphs]
    if question := page.question:
        asked = question.lines(width)
        if question.revealed and question.because:
            paragraphs = [asked, [_paragraph(question.because)]]
        else:
            paragraphs.append(asked)
    if not beside_the_board:
        return [line for paragraph in paragraphs for line in paragraph if line]
    spaced = [line for paragraph in paragraphs for line in ([], *paragraph)]
    return [[tint("updated", page.title, bold=True)], *spaced[1:]]


def _paragraph(text: str) -> Line:
    parts = MARKED.split(text)
    return [_marked(part) if index % 2 else Span(part) for index, part in enumerate(parts)]


def _marked(part: str) -> Span:
    return key(part[1:-1]) if part[0] == "`" else strong(part[1:-1])
