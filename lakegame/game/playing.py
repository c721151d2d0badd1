"""Play: a person at the keys."""

from collections.abc import Iterator

from lakegame.game.desk import Desk
from lakegame.game.episode import Episode, Tally
from lakegame.game.mode import Command, action_commands, action_towards
from lakegame.game.table_mode import TableMode


class Playing(TableMode):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tally = Tally()
        self.episode = Episode(self.world, desk.draw_luck())

    @property
    def focus(self) -> int:
        return self.episode.focus

    def own_commands(self) -> Iterator[Command]:
        if self.episode.over:
            yield Command("enter", "Play again", self.restart, "play again")
        else:
            yield from action_commands(self.world, self.act, "move")
        yield Command(
            "r", "Start this game over", self.restart, "" if self.episode.over else "restart"
        )

    def act(self, action: int) -> None:
        self.episode.step(action)
        if self.episode.over:
            self.tally.add(self.episode)

    def restart(self) -> None:
        self.episode = Episode(self.world, self.desk.draw_luck())

    def click_cell(self, cell: tuple[int, int]) -> None:
        action = action_towards(self.world, self.episode.state, cell)
        if self.desk.lens.inspecting:
            super().click_cell(cell)
        elif action is not None and not self.episode.over:
            self.act(action)
