"""What Play, Watch and Train have in common: a desk, and a lens on its table."""

from abc import abstractmethod
from collections.abc import Iterator

from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode


class TableMode(Mode):
    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world

    @property
    @abstractmethod
    def focus(self) -> int:
        """The state that board and panel are about, unless another is being inspected."""

    @abstractmethod
    def own_commands(self) -> Iterator[Command]: ...

    def commands(self) -> Iterator[Command]:
        yield from self.own_commands()
        if self.desk.ready:
            yield from self.desk.lens.commands(lambda: self.focus)

    def click_cell(self, cell: tuple[int, int]) -> None:
        if self.desk.ready:
            self.desk.lens.select_cell(cell, self.focus)

    def point(self, target: str, where: float) -> None:
        lens = self.desk.lens
        if target == "state":
            lens.select(int(where))
        elif target == "action":
            lens.action = int(where)
        elif target == "wheel" and lens.as_table:
            lens.scroll(self.focus, 3 * int(where))
