"""What can be done now. Keys, clicks, the footer, help and the palette all come from these."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.world import World

TABS = ("play", "watch", "train")
KEY_SIGNS = {
    "left": "←",
    "up": "↑",
    "down": "↓",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


class Command(NamedTuple):
    key: str
    about: str
    do: Callable[[], object]
    hint: str = ""
    """The footer's word for it. Neighbours with the same hint share an entry there."""
    label: str = ""
    """Its name on a touch screen, if neither its hint nor the start of `about` will do."""
    is_action: bool = False
    """Whether it is one of the world's actions. A touch screen has a pad for those."""

    @property
    def has_key(self) -> bool:
        """Commands whose key has a colon are reached by a click or through the palette."""
        return ":" not in self.key

    @property
    def sign(self) -> str:
        return KEY_SIGNS.get(self.key, self.key)


def distinct(commands: Iterable[Command]) -> list[Command]:
    """Those that count: the first for each key."""
    first: dict[str, Command] = {}
    for command in commands:
        first.setdefault(command.key, command)
    return list(first.values())


def action_commands(world: World, act: Callable[[int], object], verb: str) -> Iterator[Command]:
    """One command for each of a world's actions."""
    numbers = {action.key: number for number, action in enumerate(world.kind.actions)}
    few = world.actions - len(world.kind.moves) <= 2
    for key in world.kind.keys:
        name, do = world.kind.actions[numbers[key]].name, partial(act, numbers[key])
        if key in ARROWS:
            yield Command(key, f"{verb.capitalize()} {name}", do, verb, is_action=True)
        else:
            yield Command(key, name.capitalize(), do, name if few else verb, is_action=True)


def action_towards(world: World, state: int, cell: Cell) -> int | None:
    """The move that a click on a cell, or beside the board, asks for."""
    row, column = world.kind.cell(state)
    down, right = cell[0] - row, cell[1] - column
    if down == right == 0:
        return None
    if abs(down) > abs(right):
        return world.kind.action_for("down" if down > 0 else "up")
    return world.kind.action_for("right" if right > 0 else "left")
