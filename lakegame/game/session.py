"""Everything that is open in the game: the worlds visited, and the mode of the screen."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from lakegame.errors import InputError
from lakegame.game.desk import Desk
from lakegame.game.menu import Entry, Menu
from lakegame.game.mode import Command, Mode
from lakegame.game.page import OpenPage
from lakegame.game.preferences import Preferences
from lakegame.game.talk import Talk
from lakegame.game.truth import FRAME
from lakegame.game.visit import Visit, Waiting
from lakegame.game.what_if import WhatIf
from lakegame.worlds.world import World

TABS = ("play", "watch", "train")
LOOK_KEYS = (
    ("B", "projector", "Projector view: big, stark and bare"),
    ("L", "light", "Light or dark"),
    ("A", "ascii", "ASCII only, for consoles with poor fonts"),
)
AS_LABELLED = {"P": "p", "D": "d"}  # Taxi's board shows these two actions in capitals.
GUEST_WORLDS = 40
NEED_ENGINE = ("m", "l")


class Feature:
    """A part of the game that adds to the menu and to the keys, and lasts for the session."""

    def entries(self) -> Iterator[Entry]:
        yield from ()

    def commands(self) -> Iterator[Command]:
        """These come before the mode's own."""
        yield from ()

    def last_commands(self) -> Iterator[Command]:
        """These come after it."""
        yield from ()

    def catch_up(self) -> None:
        """Called before each frame."""


Wanted = TypeVar("Wanted", bound=Feature)


class Session:
    def __init__(self, desk: Desk, tab: str, preferences: Preferences, guest: bool) -> None:
        self.tab, self.preferences, self.guest = tab, preferences, guest
        self.features: list[Feature] = []
        self.activity: Mode | None = None
        """Something that has taken the place of the three modes for a while."""
        self.page: OpenPage | None = None
        self.what_if: WhatIf | None = None
        self._visit = Visit(desk)
        self._visits = [self._visit]
        self._backstage: tuple[Visit, str, WhatIf | None] | None = None
        self._early_keys: list[str] = []

    @property
    def visit(self) -> Visit:
        return self.what_if.visit if self.what_if else self._visit

    @property
    def desk(self) -> Desk:
        return self.visit.desk

    @property
    def desks(self) -> list[Desk]:
        """The user's own: a lesson's scenes are not among them."""
        what_if = self._backstage[2] if self._backstage else self.what_if
        trial = [what_if.visit] if what_if else []
        return [visit.desk for visit in (*self._visits, *trial)]

    @property
    def talk(self) -> Talk:
        return self.desk.talk

    @property
    def mode(self) -> Mode:
        return self.activity or self.visit.mode(self.tab)

    def feature(self, kind: type[Wanted]) -> Wanted:
        return next(feature for feature in self.features if isinstance(feature, kind))

    # Keys

    def commands(self) -> Iterator[Command]:
        if self.talk.question:
            yield from self.talk.commands()
            return
        if not self.activity:
            yield from self.desk.lens.inspecting_commands(self._jump_to_update)
        for feature in self.features:
            yield from feature.commands()
        if self.activity:
            yield from self.activity.commands()
            yield Command("escape", "Leave this", partial(self.begin, None), "leave")
        else:
            yield from self._mode_commands()
        for feature in self.features:
            yield from feature.last_commands()
        for number, tab in enumerate(TABS, 1):
            yield Command(str(number), tab.capitalize(), partial(self.switch, tab))
        yield Command("m", "Menu: levels, games, lessons and tools", self.open_menu, "menu")
        for key, name, about in LOOK_KEYS:
            yield Command(key, about, partial(self.preferences.toggle, name))

    def _mode_commands(self) -> Iterator[Command]:
        if self.what_if:
            off = partial(self.desk.before_losing_run, "Switch off", self.toggle_what_if)
            yield Command("t", "Switch what if off", off, "off")
        if self.what_if and self.tab == "train":
            keep = partial(self.open, self.desk, self.desk.stand_alone)
            yield Command("enter", "Keep this run, and switch what if off", keep, "keep")
        yield from self.mode.commands()
        if self.tab == "train" and self.desk.ready:
            about = "What if: train again whenever a slider moves"
            yield Command("t", about, self.toggle_what_if, "what if")

    def press(self, key: str) -> None:
        """Keys that need the engine wait for it, and so do those that follow them."""
        if key == "1" and not self.desk.ready:
            self._early_keys.clear()
        needs_engine = isinstance(self.mode, Waiting) and key not in ("1", "2", "3")
        if self._early_keys or needs_engine or (key in NEED_ENGINE and not self.desk.ready):
            self._early_keys.append(key)
            self.talk.tell(
                "" if needs_engine else "That opens in a moment: the engine is starting."
            )
        elif self.types(key):
            self.attempt(partial(self.mode.type, key))
        elif command := _find(self.commands(), key) or _find(self.commands(), AS_LABELLED.get(key)):
            self.attempt(command.do)

    def types(self, key: str) -> bool:
        """Whether a key is text for a field, and no command."""
        return self.mode.takes_text and (len(key) == 1 or key in ("space", "backspace"))

    def takes(self, key: str) -> bool:
        """Whether a key means anything here just now."""
        return self.types(key) or _find(self.commands(), key) is not None

    def attempt(self, do: Callable[[], object]) -> None:
        self.talk.notice = ""
        try:
            do()
        except InputError as problem:
            self.talk.tell(str(problem))

    # Going places

    def switch(self, tab: str) -> None:
        self.tab = tab
        self.begin(None)

    def begin(self, activity: Mode | None) -> None:
        if self.activity:
            self.activity.leave()
        self.activity = activity

    def open_menu(self) -> None:
        self.strike()
        self.begin(Menu("Menu", [entry for each in self.features for entry in each.entries()]))

    def desk_for(self, world: World) -> Desk:
        """The desk that a world already has, or else a new one."""
        known = self._visit_to(world)
        return known.desk if known else Desk(world, {"seed": self.desk.options.get("seed")})

    def go_to(self, world: World, tab: str, then: Callable[[], None] = lambda: None) -> None:
        def arrive() -> None:
            self.switch(tab)
            then()

        desk = self.desk_for(world)
        desk.prepare()
        self.open(desk, then=arrive)

    def open(self, desk: Desk, then: Callable[[], None] = lambda: None) -> None:
        """Go to a desk. A new one takes the place of another for the same world."""
        old = None if self._backstage else self._visit_to(desk.world)

        if self.guest and not (old or self._backstage) and len(self._visits) >= GUEST_WORLDS:
            raise InputError(f"A visitor can open {GUEST_WORLDS} worlds. Reload the page for more.")

        def go() -> None:
            desk.level = desk.level or (old.desk.level if old else None)
            self.what_if, self._early_keys = None, []
            self.begin(None)
            self._visit = old if old and old.desk is desk else Visit(desk)
            if not self._backstage:
                self._visits = [*(visit for visit in self._visits if visit is not old), self._visit]
            then()

        trial = None if self._backstage or not self.what_if else self.what_if.visit
        if any(lost and lost.desk is not desk and lost.desk.precious for lost in (old, trial)):
            question = "The run that this replaces has been steered or tuned, and is not saved."
            self.talk.ask(question, Command("y", "replace it anyway", go))
        else:
            go()

    def retrain(self, desk: Desk, at_once: bool) -> None:
        """Go to a new run in Train, with the old one's curve to compare with."""
        old = self.desk
        if desk.world is old.world and old.run.episodes:
            desk.ghost = old.run.curve.copy()
        desk.train_at_once = at_once
        self.open(desk, then=partial(self.switch, "train"))

    def stage(self, desk: Desk, tab: str) -> None:
        """Show a desk that is only for now. The user's own wait untouched until `strike`."""
        self._backstage = self._backstage or (self._visit, self.tab, self.what_if)
        self.open(desk, then=partial(self.switch, tab))

    def strike(self) -> None:
        if self._backstage:
            (self._visit, tab, self.what_if), self._backstage = self._backstage, None
            self.page = None
            self.switch(tab)

    def _visit_to(self, world: World) -> Visit | None:
        return next((visit for visit in self._visits if visit.desk.world.same_as(world)), None)

    def toggle_what_if(self) -> None:
        self.visit.train.pause()
        self.desk.lens.leave()
        self.what_if = None if self.what_if else WhatIf(self.desk)

    def _jump_to_update(self) -> None:
        lens, run = self.desk.lens, self.desk.run
        state = lens.focus_or(0)
        action = int(run.q[state].argmax()) if lens.action is None else lens.action
        if step := run.changed_at(state, action):
            self.visit.train.seek(step)
            self.tab = "train"
            lens.leave()
        else:
            self.talk.tell("No update has changed this value yet.")

    # Time

    def catch_up(self) -> None:
        """Bring everything in line, before a frame is painted."""
        FRAME.begin(hurried=self.mode.busy)
        if self.desk.ready and self._early_keys:
            early, self._early_keys = self._early_keys, []
            for key in early:
                self.press(key)
        self.mode.catch_up()
        for feature in self.features:
            feature.catch_up()

    @property
    def busy(self) -> bool:
        return self._moving is not None or FRAME.owing

    def tick(self, seconds: float) -> bool:
        """Let time pass for what is on screen; say whether there is anything new to see."""
        owing, mode = FRAME.owing, self._moving
        if mode is None:
            return owing
        self.talk.tick(seconds)
        FRAME.begin(hurried=True)
        return mode.tick(seconds) or owing or FRAME.owing

    @property
    def _moving(self) -> Mode | None:
        """Finishing goes on whichever mode is on screen, but nothing moves behind a question."""
        mode = self.visit.train if self.visit.hurrying else self.mode
        return mode if mode.busy and not self.talk.question else None


def _find(commands: Iterable[Command], key: str | None) -> Command | None:
    return next((command for command in commands if command.key == key), None)
