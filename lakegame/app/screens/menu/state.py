"""The entries, and which is chosen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.render.text import Line
from lakegame.worlds.world import World


class Entry(NamedTuple):
    name: str
    about: Line | str
    do: Callable[[], object]
    world: World
    """Shown beside the list."""
    stars: Callable[[], int | None] | None = None
    """For a level: the best so far, or None if it has never been finished."""


class Menu(Mode):
    def __init__(
        self, title: str, entries: Sequence[Entry], index: int = 0, total: Callable[[], str] = str
    ) -> None:
        """`total` is written beside the title."""
        self.title, self.entries, self.total = title, entries, total
        self.choose(index)

    def commands(self) -> Iterator[Command]:
        yield Command("up", "The entry above", partial(self.choose, self.index - 1), "choose")
        yield Command("down", "The entry below", partial(self.choose, self.index + 1), "choose")
        yield Command("enter", "Open it", self.entries[self.index].do, "open")

    def choose(self, index: int) -> None:
        self.index = index % len(self.entries)
        self.world = self.entries[self.index].world
