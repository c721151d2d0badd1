"""What every mode offers to the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from lakegame.worlds.world import World

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Command(NamedTuple):
    """Something that can be done now. Keys, clicks, footer, help and palette all use these."""

    key: str
    about: str
    do: Callable[[], object]
    hint: str = ""
    """The footer's word for it. Neighbours with the same hint share an entry there."""

    @property
    def has_key(self) -> bool:
        """Commands whose key has a colon are reached by a click or through the palette."""
        return ":" not in self.key


def distinct(commands: Iterable[Command]) -> list[Command]:
    """Those that count: the first for each key."""
    first: dict[str, Command] = {}
    for command in commands:
        first.setdefault(command.key, command)
    return list(first.values())


class Mode(ABC):
    world: World
    view: ClassVar[str]
    """The module in paint/views that shows it."""
    wide = False
    """Whether its board takes the place of the side panels too."""
    makes_something = False
    """Whether saving is worth a place in the footer."""

    @abstractmethod
    def commands(self) -> Iterator[Command]:
        """The most useful first; of two with one key, the first counts."""

    @property
    def busy(self) -> bool:
        """Whether anything happens as time passes."""
        return False

    def tick(self, seconds: float) -> bool:
        """Let time pass; say whether there is anything new to see."""
        return False

    @property
    def takes_text(self) -> bool:
        """Whether typed characters go to `type`, and not to commands."""
        return False

    def type(self, key: str) -> None:  # noqa: B027
        """Take a character, or `backspace`."""

    def catch_up(self) -> None:  # noqa: B027
        """Called before each frame, to take in what has changed elsewhere."""

    def leave(self) -> None:  # noqa: B027
        """Stop whatever it has going on in the background."""

    def point(self, target: str, where: float) -> None:  # noqa: B027
        """Answer a click or a drag on something that has a position, such as a slider."""

    def click_cell(self, cell: tuple[int, int]) -> None:  # noqa: B027
        """Answer a click on the board."""

    def drag_cell(self, cell: tuple[int, int]) -> None:  # noqa: B027
        """Answer the mouse being dragged on from such a click."""


def action_commands(world: World, act: Callable[[int], object], verb: str) -> Iterator[Command]:
    """One command for each of a world's actions."""
    actions = world.kind.actions
    for key in ("left", "up", "down", "right"):
        number = world.kind.action_for(key)
        assert number is not None
        yield Command(
            key, f"{verb.capitalize()} {actions[number].name}", partial(act, number), verb
        )
    for number, action in enumerate(actions):
        if action.key not in ARROWS:
            yield Command(action.key, action.name.capitalize(), partial(act, number), action.name)


def action_towards(world: World, state: int, cell: tuple[int, int]) -> int | None:
    """The move that a click on a cell asks for."""
    row, column = world.kind.cell(state)
    down, right = cell[0] - row, cell[1] - column
    if down == right == 0:
        return None
    if abs(down) > abs(right):
        return world.kind.action_for("down" if down > 0 else "up")
    return world.kind.action_for("right" if right > 0 else "left")
