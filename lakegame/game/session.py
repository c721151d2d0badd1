"""Everything that is open in the game: the worlds visited, and the mode of the screen."""

from collections.abc import Iterator
from functools import cached_property, partial

from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode
from lakegame.game.playing import Playing
from lakegame.game.training import Training
from lakegame.game.watching import Watching
from lakegame.learning.settings import LearningOptions
from lakegame.worlds.world import World

TABS = ("play", "watch", "train")


class Waiting(Mode):
    """Stands in for a mode that needs the engine, while that loads."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world

    def commands(self) -> Iterator[Command]:
        yield from ()


class Visit:
    """A world's three modes, each left as it was."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.play = Playing(desk)

    @cached_property
    def train(self) -> Training:
        return Training(self.desk)

    @cached_property
    def watch(self) -> Watching:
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


class Session:
    def __init__(
        self, world: World, tab: str = "play", options: LearningOptions | None = None
    ) -> None:
        self.tab = tab
        self.visit = Visit(Desk(world, options or {}))
        self._visits = [self.visit]
        self._early_keys: list[tuple[Visit, str, str]] = []

    @property
    def desk(self) -> Desk:
        return self.visit.desk

    @property
    def desks(self) -> list[Desk]:
        return [visit.desk for visit in self._visits]

    @property
    def mode(self) -> Mode:
        return self.visit.mode(self.tab)

    def commands(self) -> Iterator[Command]:
        yield from self.mode.commands()
        for number, tab in enumerate(TABS, 1):
            yield Command(str(number), tab.capitalize(), partial(self.switch, tab))

    def press(self, key: str) -> None:
        if not _obey(self.commands(), key) and isinstance(self.mode, Waiting):
            self._early_keys.append((self.visit, self.tab, key))

    def switch(self, tab: str) -> None:
        self.tab = tab

    def desk_for(self, world: World) -> Desk:
        """The desk that a world already has, or else a new one."""
        for visit in self._visits:
            known = visit.desk.world
            if (known.name, known.rules) == (world.name, world.rules):
                return visit.desk
        return Desk(world, {"seed": self.desk.options.get("seed")})

    def open(self, desk: Desk) -> None:
        if not any(visit.desk is desk for visit in self._visits):
            self._visits.append(Visit(desk))
        self.visit = next(visit for visit in self._visits if visit.desk is desk)

    def catch_up(self) -> None:
        """Bring everything in line, before a frame is painted."""
        self.desk.truth.begin_frame()
        while self._early_keys and self._early_keys[0][0].desk.ready:
            visit, tab, key = self._early_keys.pop(0)
            _obey(visit.mode(tab).commands(), key)
        if isinstance(self.mode, Watching):
            self.mode.catch_up()

    @property
    def busy(self) -> bool:
        return self.mode.busy or self.visit.hurrying or self.desk.truth.owing

    def tick(self, seconds: float) -> bool:
        """Let time pass for what is on screen. Finishing goes on whichever mode that is."""
        mode = self.visit.train if self.visit.hurrying else self.mode
        return mode.tick(seconds) or self.desk.truth.owing


def _obey(commands: Iterator[Command], key: str) -> bool:
    command = next((command for command in commands if command.key == key), None)
    if command:
        command.do()
    return command is not None
