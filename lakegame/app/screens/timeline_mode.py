"""What Train and Debug have in common: going back and forth among a source's steps."""

from abc import abstractmethod

from lakegame.app.pace import FLAT_OUT
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.screens.train.curves import Curves
from lakegame.app.workspace import Workspace
from lakegame.base.numerals import headline
from lakegame.render.art.motion import Motion

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000, FLAT_OUT)


class TimelineMode(TableMode):
    TAB = "train"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.curves, self.motion = Curves(), Motion()

    @abstractmethod
    def seek(self, step: int) -> None: ...

    @abstractmethod
    def to_episode(self, episode: int) -> None: ...

    @abstractmethod
    def show_from_the_start(self) -> None: ...

    @property
    def greedy_score(self) -> str:
        score, world = self.curves.score, self.world
        return headline(world.kind.measure, score.headline(world)) if score else "…"

    def episode_back(self) -> None:
        last = self.workspace.source.last_step
        self.to_episode(last.episode - 1 if last else 0)

    def to_mark(self, side: int) -> None:
        source = self.workspace.source
        steps = [0, *(moment.step for moment in source.moments), source.furthest.steps]
        beyond = [step for step in steps if side * (step - source.steps) > 0]
        self.seek(min(beyond, key=lambda step: side * step, default=source.steps))
