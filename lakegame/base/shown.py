"""What lets a result show itself in a notebook."""

from collections.abc import Callable
from typing import ClassVar


class ShownInNotebooks:
    draw: ClassVar[Callable[[object], str]]
    """Given by `lakegame/__init__.py`, since the code that draws imports the results."""

    def _repr_html_(self) -> str:
        return ShownInNotebooks.draw(self)
