"""What a learner's file declares. Everything else finds out about the learner from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lakegame.learners.exploring import Rates
from lakegame.learners.table import Floats, Table, Transition


class Setting(NamedTuple):
    """A number of one learner's own. It becomes an option, a keyword and a slider."""

    name: str
    symbol: str
    about: str
    default: float
    stops: tuple[float, ...]
    """The slider's places. The first and the last are the limits."""
    whole: bool = False


class Sizes(NamedTuple):
    """What a learner's arrays may need room for."""

    outcomes: int
    """The most ways in which one action can come out."""
    episode_steps: int
    """The step limit or, where that is long or missing, as many steps as are worth keeping."""


class Update(NamedTuple):
    """One change to one value: new = old + α × trace × error."""

    state: int
    action: int
    source: int
    """The state that it learned from."""
    source_action: int
    """The value there that was used, or −1 for the best or for a mean."""
    kind: int
    terminated: bool
    turned: bool
    reward: float
    future: float
    target: float
    alpha: float
    trace: float
    old: float
    new: float


class Wording(NamedTuple):
    """How an update is written. `{next}` stands for its source, as in (14,→)."""

    future: str
    table: str = "Q"
    imagined: bool = False
    by_trace: bool = False
    """Whether it passes on the error of the step's first update."""


class NoMemory(NamedTuple):
    pass


def _no_memory(q: Floats, sizes: Sizes) -> NoMemory:
    return NoMemory()


@dataclass(frozen=True, eq=False)
class Learner:
    name: str
    title: str
    about: str
    """One sentence, for someone who has met only Q-learning."""
    learn: Callable[[Table, Transition, Rates, Any], None]
    wordings: tuple[Wording, ...]
    """One for each `kind` of update that it makes."""
    memory: Callable[[Floats, Sizes], Any] = _no_memory
    """Makes its own arrays, as a named tuple, from the starting table."""
    most_updates: Callable[[Sizes], int] = lambda _: 1
    """In one step."""
    settings: tuple[Setting, ...] = ()
    chooses_ahead: bool = False
    """Whether it needs the next action before it learns."""
    on_policy: bool = False
    """Whether it learns what its own play earns, exploring included."""
    traces: Callable[[Any], Mapping[tuple[int, int], float]] = lambda _: {}
    """From its arrays: the pairs that a coming reward would reach, and how strongly."""
    is_sound: Callable[[Any, int, int], bool] = lambda memory, states, actions: True
    """Whether its arrays, read from a file, hold only indices that the loop can safely use."""
    defaults: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Options that differ from Q-learning's, in the worlds that `training/defaults.py` calls
    `zeros`, `optimistic`, `costs` and `unknown`. Episodes are never fewer than Q-learning's."""
