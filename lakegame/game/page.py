"""A page of text that stands beside the board, whatever the mode."""

from typing import NamedTuple


class OpenPage(NamedTuple):
    """Its numbers are those of the scene as it was set up, whatever the user does to that."""

    lesson_title: str
    number: int
    """Counted from 0."""
    pages: int
    title: str
    paragraphs: list[str]
    panel: str
    """What to keep under the text where there is no room for all the panels."""
