"""The ways into the games, and what they keep between visits."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from lakegame.game import levels
from lakegame.game.arcade.blind import Blind
from lakegame.game.arcade.editor import LONGEST_SIDE, Editor
from lakegame.game.arcade.race import Race
from lakegame.game.arcade.review import Review
from lakegame.game.levels import Level
from lakegame.game.menu import Entry, Menu
from lakegame.game.mode import Command
from lakegame.game.playing import Playing
from lakegame.game.records import Records
from lakegame.game.session import Feature, Session
from lakegame.numerals import stars_text

EDITOR_LIMITS = (
    f"The editor takes tiles, slip and rewards, on lakes up to {LONGEST_SIDE}×{LONGEST_SIDE}. "
    "The rest of your world is left out here, and stays as it was in the game."
)


class Arcade(Feature):
    def __init__(self, session: Session, records: Records) -> None:
        self.session, self.records = session, records
        self.editor: Editor | None = None

    def entries(self) -> Iterator[Entry]:
        session, first = self.session, levels.designed()[0]
        here = session.desk.world
        about = "From firm ground to treacherous, a few Taxi shifts, then endless lakes."
        yield Entry("Levels", about, self.choose_level, first.world)
        today = levels.of_the_day(date.today())
        yield Entry(today.name, today.teaches, partial(self.open_level, today), today.world)
        about = "You against the learned or the optimal player, with the same luck."
        yield Entry("Race", about, lambda: session.begin(Race(session.desk)), here)
        about = "Play as the agent must: no map, only state numbers and rewards."
        yield Entry("Blind play", about, lambda: session.begin(Blind(session.desk.draw_luck)), here)
        about = "Paint a lake, and see the best play change with every stroke."
        yield Entry("Editor", about, self.edit, self.editor.world if self.editor else here)

    def commands(self) -> Iterator[Command]:
        session, mode = self.session, self.session.mode
        if isinstance(mode, Playing) and mode.judgement:
            review = partial(session.begin, Review(mode.judgement))
            yield Command("g", "Go over the game, move by move", review, "review")
            if level := mode.desk.level:
                yield Command("n", "Next level", partial(self._open_after, level), "next level")
        if isinstance(mode, Editor):
            for key, tab in (("1", "play"), ("2", "watch"), ("3", "train")):
                yield Command(
                    key, f"{tab.capitalize()} on this lake", partial(self._use_lake, mode, tab)
                )

    def catch_up(self) -> None:
        mode = self.session.mode
        if (
            isinstance(mode, Playing)
            and mode.desk.level
            and not mode.recorded
            and mode.stars is not None
        ):
            mode.recorded = True
            self._report(self.records.add(mode.desk.level.id, mode.stars))

    def choose_level(self) -> None:
        trouble = self.records.sync()
        stars = self.records.stars
        listed = [*levels.designed(), levels.next_endless(stars)]
        entries = [
            Entry(
                level.name,
                level.teaches,
                partial(self.open_level, level),
                level.world,
                stars_text(stars.get(level.id, 0)),
            )
            for level in listed
        ]
        unplayed = next(index for index, level in enumerate(listed) if not stars.get(level.id))
        self.session.begin(Menu("Levels", entries, unplayed))
        self._report(trouble)

    def open_level(self, level: Level) -> None:
        def begin() -> None:
            self.session.desk.level = level
            self.session.visit.play.restart()

        self.session.go_to(level.world, "play", then=begin)

    def edit(self) -> None:
        """A lake that is not saved is never dropped for another."""
        if not (self.editor and self.editor.precious):
            here = self.session.desk.world
            self.editor = Editor(here)
            if here.kind.on_ice and self.editor.world.rules != here.rules:
                self._report(EDITOR_LIMITS)
        self.session.begin(self.editor)

    def _open_after(self, level: Level) -> None:
        self.open_level(levels.after(level, self.records.stars))

    def _use_lake(self, editor: Editor, tab: str) -> None:
        self.session.go_to(editor.world, tab)

    def _report(self, trouble: str) -> None:
        if trouble:
            self.session.talk.tell(trouble)
