"""What the menu offers, and the levels with their stars."""

from collections.abc import Callable
from datetime import date
from functools import cache, partial

from lakegame.analysis.compare.comparison import USUAL_SEEDS
from lakegame.app import levels
from lakegame.app.context import Context
from lakegame.app.levels import Level
from lakegame.app.navigation import STARTING, Navigation, Place
from lakegame.app.screens.blind.state import Blind
from lakegame.app.screens.coach.state import Coaching
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.editor.state import Editor
from lakegame.app.screens.lessons.state import Lessons
from lakegame.app.screens.menu.state import Entry, Menu
from lakegame.app.screens.planning.state import Planning
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.race.state import Race
from lakegame.app.screens.train.state import Training
from lakegame.app.work import Work
from lakegame.app.workspace import RunWorkspace
from lakegame.base.places import data_folder
from lakegame.catalog import make_world
from lakegame.render.text import key
from lakegame.storage.stars import Stars
from lakegame.worlds.world import World

LEVELS = "Levels"


class Menus:
    def __init__(
        self,
        context: Context,
        navigation: Navigation,
        work: Work,
        lessons: Lessons,
        workspace_for: Callable[[World], RunWorkspace],
    ) -> None:
        self._context, self._navigation, self._work = context, navigation, work
        self._lessons, self._workspace_for = lessons, workspace_for
        self._stars = Stars(None if context.guest else data_folder() / "records.sqlite")
        levels.of_the_day(date.today())  # So that the menu need not make these.
        _named("taxi")

    @property
    def _level(self) -> Level | None:
        mode, workspace, _ = self._navigation.here
        return mode.level if isinstance(mode, Coaching) else workspace.level

    def record_stars(self) -> None:
        """Those of a level that has just been won."""
        mode, level = self._navigation.here.mode, self._level
        stars = mode.stars if isinstance(mode, Playing | Coaching) else None
        if level and stars and stars > self._stars.best.get(level.id, 0):
            self._report(self._stars.add(level.id, stars))

    def open(self, home: Place) -> None:
        """`home` is the user's own Play, Watch or Train."""
        push = self._navigation.push
        workspace, here = home.workspace, home.workspace.world
        self._report(self._stars.sync())
        painting = next(
            (p for p in self._work.pieces if isinstance(p, Editor) and p.has_unsaved_work), None
        )
        entries = [
            Entry(
                "Lessons",
                "Short lessons, from your first blind steps to planning with a model.",
                self._lessons.choose,
                here,
            ),
            Entry(
                "Levels",
                "Coach a penguin that learns, and cross some lakes yourself.",
                self._choose_level,
                levels.next_unwon(self._stars.best).world,
            ),
            self._level_entry(levels.of_the_day(date.today())),
            self._world_entry("Frozen Lake", "lake", "The classic lake, where most moves slip."),
            self._world_entry("Taxi", "taxi", "Fetch a passenger, and drop them off."),
            Entry(
                "Race",
                "You against an agent that practises between rounds.",
                lambda: push(workspace.mode(Race)),
                here,
            ),
            Entry(
                "Blind play",
                "Play as the agent must: no map, only state numbers and rewards.",
                lambda: push(Blind(workspace.draw_luck)),
                here,
            ),
            Entry(
                "Editor",
                "Paint a lake, and see the best play change with every stroke.",
                lambda: push(painting or self._editor(here)),
                painting.world if painting else here,
            ),
            Entry(
                "Compare",
                "Learners or settings against each other, over many seeds.",
                lambda: push(Comparing(workspace, None, USUAL_SEEDS)),
                here,
            ),
            Entry(
                "Planning",
                "Work out values from the rules, a sweep at a time. See what a policy is worth.",
                lambda: push(Planning(workspace)),
                here,
            ),
        ]
        under = self._navigation.places[: self._navigation.places.index(home) + 1]
        # A what if keeps the run that it was switched on from; all else begins again from here.
        if not (isinstance(home.mode, Training) and home.mode.what_if):
            under = [home]
        self._navigation.go([*under, Place(Menu("Menu", entries), workspace)])

    def _world_entry(self, title: str, name: str, about: str) -> Entry:
        def play() -> None:
            workspace = self._workspace_for(world)
            place = Place(workspace.mode(Playing), workspace)
            self._navigation.when_ready(workspace, lambda: self._navigation.go([place]))

        world = _named(name)
        return Entry(title, [f"{about} ", key("w"), " lists more worlds."], play, world)

    def _choose_level(self) -> None:
        self._report(self._stars.sync())
        self._navigation.push(self._list(levels.next_unwon(self._stars.best)))

    def _list(self, chosen: Level) -> Menu:
        listed = [*levels.designed(), levels.next_endless(self._stars.best)]

        def total() -> str:
            """Stars count wherever they were won, also on levels that are no longer here."""
            best = self._stars.best
            stars = sum(best.values())
            elsewhere = stars - sum(best.get(level.id, 0) for level in listed)
            return f"★ {stars}" + (f" ({elsewhere} from other lakes)" if elsewhere else "")

        index = listed.index(chosen) if chosen in listed else -1
        return Menu(LEVELS, list(map(self._level_entry, listed)), index, total)

    def _level_entry(self, level: Level) -> Entry:
        def start() -> None:
            self._start(level, self._navigation.places)

        return Entry(
            level.name, level.about, start, level.world, lambda: self._stars.best.get(level.id)
        )

    def _start(self, level: Level, under: list[Place]) -> None:
        navigation = self._navigation
        if level.task:
            navigation.after(
                STARTING,
                partial(Coaching, level),
                lambda mode: navigation.go([*under, Place(mode, under[-1].workspace)]),
            )
            return
        workspace = self._workspace_for(level.world)
        workspace.level = level
        workspace.mode(Playing).restart()
        place = Place(workspace.mode(Playing), workspace)
        navigation.when_ready(workspace, lambda: navigation.go([*under, place]))

    def next_level(self) -> None:
        assert self._level
        self._go_on_to(levels.after(self._level, self._stars.best))

    def carry_on(self) -> None:
        self._report(self._stars.sync())
        self._go_on_to(levels.next_unwon(self._stars.best))

    def _go_on_to(self, level: Level) -> None:
        """In place of what is open. Escape then leads to the list."""
        places = self._navigation.places
        under = places[:-1] or places
        if isinstance(menu := under[-1].mode, Menu) and menu.title == LEVELS:
            under = under[:-1]
        self._start(level, [*under, Place(self._list(level), under[-1].workspace)])

    def _editor(self, like: World) -> Editor:
        self._work.check_room()
        taken = {piece.world.name for piece in self._work.pieces}
        name = next(name for n in range(1, len(taken) + 2) if (name := f"my lake {n}") not in taken)
        return Editor(self._context, like, name)

    def edit(self, like: World) -> None:
        self._navigation.replace(self._editor(like))

    def _report(self, trouble: str) -> None:
        if trouble:
            self._context.prompts.tell(trouble)


_named = cache(make_world)
