"""A list to choose from."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lakegame.game.mode import Command, Mode
from lakegame.worlds.world import World


class Entry(NamedTuple):
    name: str
    about: str
    do: Callable[[], object]
    world: World
    """Shown beside the list."""
    note: str = ""


class Menu(Mode):
    view = "menu"

    def __init__(self, title: str, entries: Sequence[Entry], index: int = 0) -> None:
        self.title, self.entries = title, entries
        self._go(index)

    def commands(self) -> Iterator[Command]:
        yield Command("up", "The entry above", partial(self._go, self.index - 1), "choose")
        yield Command("down", "The entry below", partial(self._go, self.index + 1), "choose")
        yield Command("enter", "Open it", self.entries[self.index].do, "open")

    def point(self, target: str, where: float) -> None:
        """A click chooses an entry, and another opens it."""
        if target == "wheel":
            self._go(self.index + int(where))
        elif int(where) == self.index:
            self.entries[self.index].do()
        else:
            self._go(int(where))

    def _go(self, index: int) -> None:
        self.index = index % len(self.entries)
        self.world = self.entries[self.index].world
