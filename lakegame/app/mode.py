"""The state behind a screen."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from lakegame.app.commands import Command
from lakegame.worlds.kind import Cell
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator


class Mode(ABC):
    """Only a command, a click, `tick` and `update` change it. Painting it only reads."""

    TAB: ClassVar[str] = ""
    """Its name in the top bar, if it is one of the three there."""
    world: World

    @abstractmethod
    def commands(self) -> Iterator[Command]:
        """The most useful first; of two with one key, the first counts."""

    def links(self, go: "Navigator") -> Iterator[Command]:
        """Its commands that lead to other screens. They come first, once the engine has loaded."""
        yield from ()

    def update(self) -> None:  # noqa: B027
        """Ask for the exact answers that it shows, and take in those that have come."""

    @property
    def shows_optimal_play(self) -> bool:
        """Whether it shows optimal play or true values. In a level, that counts as a hint."""
        return False

    @property
    def own_table(self) -> Floats | None:
        """The Q-table that it shows, where that is not the agent's."""
        return None

    @property
    def busy(self) -> bool:
        """Whether anything happens as time passes."""
        return False

    def tick(self, seconds: float) -> bool:
        """Let time pass; say whether there is anything new to see."""
        return False

    def leave(self) -> None:  # noqa: B027
        """It is closed for good, so stop whatever it has going on."""

    def rest(self, resting: bool) -> None:  # noqa: B027
        """Hold what it has going on in the background, while nobody is there to see it."""

    def click_cell(self, cell: Cell) -> None:  # noqa: B027
        """Answer a click on the board."""

    def drag_cell(self, cell: Cell) -> None:  # noqa: B027
        """Answer the mouse being dragged on from such a click."""

    def takes(self, key: str) -> bool:
        """Whether a key is text for a field now, and not a command."""
        return False

    def type(self, key: str) -> None:  # noqa: B027
        """Put such a key into the field."""
