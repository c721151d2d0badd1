"""Everything that is open in the game: the worlds visited, and the mode of the screen."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from lakegame.errors import InputError
from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode
from lakegame.game.talk import Talk
from lakegame.game.visit import Visit, Waiting
from lakegame.game.watching import Watching
from lakegame.game.what_if import WhatIf
from lakegame.worlds.world import World

TABS = ("play", "watch", "train")


class Session:
    def __init__(self, desk: Desk, tab: str = "play") -> None:
        self.tab = tab
        self.what_if: WhatIf | None = None
        self._visit = Visit(desk)
        self._visits = [self._visit]
        self._early_keys: list[str] = []

    @property
    def visit(self) -> Visit:
        return self.what_if.visit if self.what_if else self._visit

    @property
    def desk(self) -> Desk:
        return self.visit.desk

    @property
    def desks(self) -> list[Desk]:
        return [visit.desk for visit in self._visits]

    @property
    def talk(self) -> Talk:
        return self.desk.talk

    @property
    def mode(self) -> Mode:
        return self.visit.mode(self.tab)

    def commands(self) -> Iterator[Command]:
        if self.talk.question:
            yield from self.talk.commands()
            return
        yield from self.desk.lens.inspecting_commands(self._jump_to_update)
        if self.what_if:
            yield Command("t", "Switch what if off", self._toggle_what_if, "off")
        if self.what_if and self.tab == "train":
            yield Command("enter", "Keep this run, and switch what if off", self._keep, "keep")
        yield from self.mode.commands()
        if self.tab == "train" and self.desk.ready:
            about = "What if: train again whenever a slider moves"
            yield Command("t", about, self._toggle_what_if, "what if")
        for number, tab in enumerate(TABS, 1):
            yield Command(str(number), tab.capitalize(), partial(self.switch, tab))

    def press(self, key: str) -> None:
        waiting = isinstance(self.mode, Waiting)
        if waiting and key == "1":
            self._early_keys.clear()
        if self._early_keys or (waiting and key not in ("1", "2", "3")):
            self._early_keys.append(key)
        elif command := _find(self.commands(), key):
            self.attempt(command.do)

    def attempt(self, do: Callable[[], object]) -> None:
        self.talk.notice = ""
        try:
            do()
        except InputError as problem:
            self.talk.tell(str(problem))

    def switch(self, tab: str) -> None:
        self.tab = tab

    def desk_for(self, world: World) -> Desk:
        """The desk that a world already has, or else a new one."""
        known = self._visit_to(world)
        return known.desk if known else Desk(world, {"seed": self.desk.options.get("seed")})

    def open(self, desk: Desk) -> None:
        """Go to a desk. A new one takes the place of another for the same world."""
        old = self._visit_to(desk.world)

        def go() -> None:
            self.what_if, self._early_keys = None, []
            self._visit = old if old and old.desk is desk else Visit(desk)
            self._visits = [*(visit for visit in self._visits if visit is not old), self._visit]

        if old and old.desk is not desk and old.desk.precious:
            question = "The run that this replaces has been steered or tuned, and is not saved."
            self.talk.ask(question, Command("y", "replace it anyway", go))
        else:
            go()

    def catch_up(self) -> None:
        """Bring everything in line, before a frame is painted."""
        if self.desk.ready:
            early, self._early_keys = self._early_keys, []
            for key in early:
                self.press(key)
        if isinstance(self.mode, Watching):
            self.mode.catch_up()
        self.desk.truth.begin_frame(hurried=self.mode.busy)

    @property
    def busy(self) -> bool:
        moving = (self.mode.busy or self.visit.hurrying) and not self.talk.question
        return moving or self._owing

    def tick(self, seconds: float) -> bool:
        """Let time pass for what is on screen. Finishing goes on whichever mode that is."""
        mode = self.visit.train if self.visit.hurrying else self.mode
        if self.talk.question or not mode.busy:
            return self._owing
        self.talk.tick(seconds)
        self.desk.truth.begin_frame(hurried=True)
        return mode.tick(seconds) or self._owing

    @property
    def _owing(self) -> bool:
        before = self.what_if and self.what_if.before
        return self.desk.truth.owing or bool(before and before[0].truth.owing)

    def _visit_to(self, world: World) -> Visit | None:
        return next((visit for visit in self._visits if visit.desk.world.same_as(world)), None)

    def _toggle_what_if(self) -> None:
        self.visit.train.pause()
        self.desk.lens.leave()
        self.what_if = None if self.what_if else WhatIf(self.desk)

    def _keep(self) -> None:
        self.open(self.desk)

    def _jump_to_update(self) -> None:
        lens, memory = self.desk.lens, self.desk.run.memory
        state = lens.focus_or(0)
        action = int(memory.q[state].argmax()) if lens.action is None else lens.action
        if step := int(memory.changed_at[state, action]):
            self.visit.train.seek(step)
            self.tab = "train"
            lens.leave()
        else:
            self.talk.tell("No update has changed this value yet.")


def _find(commands: Iterable[Command], key: str) -> Command | None:
    return next((command for command in commands if command.key == key), None)
