"""One user's game: keys and time go in, and the screen shows what comes of them."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.navigation import Navigation, Place
from lakegame.app.screens.play.state import Playing
from lakegame.app.work import Work
from lakegame.app.workspace import Workspace
from lakegame.base.errors import InputError
from lakegame.render.text import Line

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator

LOOK_KEYS = (
    ("B", "projector", "Projector view: stark and bare"),
    ("L", "light", "Light or dark"),
    ("A", "ascii", "ASCII only, for consoles with poor fonts"),
)
CAPITALS = {"P": "p", "D": "d"}  # Taxi's board shows these two actions in capitals.
NEED_ENGINE = ("2", "3", "m", "l", "w", "s")
DIALOG_KEYS = ("s", "w", "?")
OPENING_KEYS = {"watch": "2", "train": "3", "plan": "open:planning", "coach": "open:level"}
NOTICEABLE = 0.2
STARTING = "Starting the learning engine. The very first launch takes a few seconds."


class Session:
    def __init__(self, workspace: Workspace, tab: str = "play") -> None:
        """It begins in Play, which needs no engine, and goes on to `tab` when that has loaded."""
        self.context, self.prompts = workspace.context, workspace.context.prompts
        self.navigation = Navigation(self.context, Place(workspace.mode(Playing), workspace))
        self.first_workspace = workspace
        self.work = Work(self.context)
        self.navigator: Navigator | None = None
        """The ways to everywhere else, once the engine has loaded."""
        self.own_commands: Callable[[], Iterable[Command]] = tuple
        """Those that the screen adds, such as help."""
        self.class_commands: Callable[[], Iterable[Command]] = tuple
        """Those of a live class."""
        self._early_keys = [] if tab == "play" else [OPENING_KEYS[tab]]

    @property
    def place(self) -> Place:
        return self.navigation.here

    @property
    def mode(self) -> Mode:
        return self.place.mode

    def start(self, also: Callable[[], object], then: Callable[[], object]) -> None:
        """Load the engine in the background, and do `also` there."""

        def load() -> "Navigator":
            navigator = self.navigator or self.load_engine()
            also()
            return navigator

        def loaded(navigator: "Navigator") -> None:
            self.navigator = navigator
            navigator.welcome()
            then()

        self.context.jobs.start(load, loaded)

    def load_engine(self) -> "Navigator":
        from lakegame.app.navigator import Navigator

        self.place.workspace.prepare()
        return Navigator(self.context, self.navigation, self.work)

    # Keys

    def commands(self) -> Iterator[Command]:
        if self.prompts.question:
            yield from self.prompts.commands()
            return
        yield from self.class_commands()
        if self.navigator:
            yield from self.navigator.lessons.page_commands()
            yield from self.mode.links(self.navigator)
        yield from self.mode.commands()
        if len(self.navigation.places) > 1:
            yield Command("escape", "Go back", self.navigation.back, "back")
        if self.navigator:
            yield from self.navigator.commands()
        else:
            yield Command("m", "Menu", partial(self.press, "m"), "menu")
        for key, name, about in LOOK_KEYS:
            yield Command(key, about, partial(self.context.preferences.toggle, name))
        yield from self.own_commands()

    @property
    def held_up(self) -> bool:
        return bool(self._early_keys or self.navigation.waiting)

    def press(self, key: str) -> None:
        """While something is being got ready, keys are kept for it; Escape stops waiting."""
        held_up = self.held_up
        if (held_up and key == "escape") or (key == "1" and not self.navigator):
            self.stop_waiting()
        elif key != "q" and (held_up or (key in NEED_ENGINE and not self.navigator)):
            self._early_keys.append(key)
        else:
            self._obey(key)

    def stop_waiting(self) -> None:
        self._early_keys, self.navigation.waiting = [], None

    def _obey(self, key: str) -> None:
        if not self.prompts.question and self.mode.takes(key):
            self.mode.type(key)
            return
        commands = {command.key: command for command in reversed(list(self.commands()))}
        if command := commands.get(key) or commands.get(CAPITALS.get(key, "")):
            self.attempt(command.do)

    def attempt(self, do: Callable[[], object]) -> None:
        self.prompts.notice = ""
        try:
            do()
        except InputError as problem:
            self.prompts.tell(str(problem))

    # Time

    def update(self) -> None:
        """Bring everything in line. The screen calls this before it paints, and only then."""
        self.context.jobs.deliver()
        self._settle()
        while self._early_keys and self.navigator and not self.navigation.waiting:
            notice = self.prompts.notice
            key = self._early_keys.pop(0)
            self._obey(key)
            if key in DIALOG_KEYS:  # What was typed after it was not meant for this screen.
                self._early_keys.clear()
            self.prompts.notice = self.prompts.notice or notice
            self._settle()

    def _settle(self) -> None:
        self.first_workspace.update()
        self.mode.update()
        if self.navigator:
            self.navigator.update()

    @property
    def notice(self) -> Line | str:
        """What to say in place of the screen's own explanation."""
        wait = self.navigation.waiting
        if wait and time.monotonic() - wait.began > NOTICEABLE:
            return wait.about
        if self._early_keys and not self.navigator:
            return STARTING
        return self.prompts.notice

    @property
    def busy(self) -> bool:
        """Nothing moves behind a question."""
        return bool(self.navigation.waiting) or (self.mode.busy and not self.prompts.question)

    def tick(self, seconds: float) -> bool:
        """Let time pass for what is on screen; say whether there is anything new to see."""
        if not self.busy:
            return False
        notice = self.prompts.notice
        self.prompts.tick(seconds)
        moved = self.mode.busy and self.mode.tick(seconds)
        return moved or notice != self.notice
