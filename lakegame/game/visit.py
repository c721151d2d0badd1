"""A world's three modes, each left as it was."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode
from lakegame.game.playing import Playing

if TYPE_CHECKING:  # The first frame does not wait for these.
    from lakegame.game.sliders import Sliders
    from lakegame.game.training import Training
    from lakegame.game.watching import Watching


class Waiting(Mode):
    """Stands in for a mode that needs the engine, while that loads."""

    view = "waiting"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world

    def commands(self) -> Iterator[Command]:
        yield from ()


class Visit:
    def __init__(self, desk: Desk, sliders: "Sliders | None" = None) -> None:
        self.desk, self._sliders = desk, sliders

    @cached_property
    def play(self) -> Playing:
        return Playing(self.desk)

    @cached_property
    def train(self) -> "Training":
        from lakegame.game.training import Training

        return Training(self.desk, self._sliders)

    @cached_property
    def watch(self) -> "Watching":
        from lakegame.game.watching import Watching

        return Watching(self.desk, self.train.finish)

    def mode(self, tab: str) -> Mode:
        if tab == "play":
            return self.play
        if not self.desk.ready:
            return Waiting(self.desk)
        return self.train if tab == "train" else self.watch

    @property
    def hurrying(self) -> bool:
        return self.desk.ready and self.train.hurrying
