"""What Train shows: steps of learning, from wherever they come."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from lakegame.training.curve import Curve, Totals
from lakegame.training.settings import Settings
from lakegame.training.step import Step
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World


class Moment(NamedTuple):
    """A step that is worth going back to."""

    step: int
    episode: int
    what: str
    """`first reward`, `first win`, `intervention` or `bug`."""


class StepSource(Protocol):
    """It stands at one position, and can go to any other. `Run` and `Replay` are such."""

    world: World
    settings: Settings

    @property
    def q(self) -> Floats: ...
    @property
    def tries(self) -> Ints: ...
    @property
    def traces(self) -> Mapping[tuple[int, int], float]: ...
    @property
    def steps(self) -> int: ...
    @property
    def episodes(self) -> int: ...
    @property
    def totals(self) -> Totals: ...
    @property
    def furthest(self) -> Totals: ...
    @property
    def finished(self) -> bool: ...
    @property
    def state(self) -> int: ...
    @property
    def last_step(self) -> Step | None: ...
    @property
    def trail(self) -> list[int]: ...
    @property
    def curve(self) -> Curve: ...
    @property
    def moments(self) -> list[Moment]: ...

    def changed_at(self, state: int, action: int) -> int: ...
    def fork(self) -> "StepSource":
        """A copy that can go elsewhere."""

    def seek(self, step: int) -> None: ...
    def seek_episode(self, episode: int) -> None: ...
