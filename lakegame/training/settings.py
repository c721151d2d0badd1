"""How an agent learns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypedDict

from lakegame.catalog import MOST_SEED
from lakegame.errors import InputError, choice, number, whole_number
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.worlds.options import WorldOptions

ALGORITHMS = {
    "q-learning": "Q-learning",
    "sarsa": "SARSA",
    "expected-sarsa": "Expected SARSA",
    "double-q": "Double Q",
}
ON_POLICY = ("sarsa", "expected-sarsa")
TIES = ("random", "first")
MOST_EPISODES = 10**12


class Schedule(NamedTuple):
    """A setting that moves from one value to another as training goes on."""

    start: float
    end: float

    @property
    def constant(self) -> bool:
        return self.start == self.end

    def __str__(self) -> str:
        return f"{self.start:g}" if self.constant else f"{self.start:g}:{self.end:g}"


@dataclass(frozen=True)
class Settings:
    """With a world and the user's interventions, these decide a run completely."""

    episodes: int = 10_000
    """The planned length, which the schedules span. A run may go on at their final values."""
    alpha: Schedule = Schedule(0.5, 0.003)  # noqa: RUF009
    """The share of each error that is corrected. Moves geometrically, over all episodes."""
    gamma: float = USUAL_GAMMA
    """What a reward is worth if it comes one step later."""
    epsilon: Schedule = Schedule(1.0, 0.05)  # noqa: RUF009
    """The chance of a random action. Moves in a straight line, over `decay_over`."""
    decay_over: float = 0.5
    """The share of the episodes that epsilon takes to reach its final value."""
    initial_q: float = 0.0
    """What the table starts at. High values make untried actions attractive."""
    ties: str = "random"
    """Which of equally good actions is taken: a `random` one, or the `first` as argmax does."""
    algorithm: str = "q-learning"
    seed: int = 0

    @property
    def brief(self) -> str:
        start = f", values from {self.initial_q:g}" * bool(self.initial_q)
        rates = f"α {self.alpha}, γ {self.gamma:g}, ε {self.epsilon}"
        return f"{ALGORITHMS[self.algorithm]} with {rates}{start}, ties {self.ties}"

    def as_options(self) -> Any:
        return dict(vars(self))


class LearningOptions(TypedDict, total=False):
    """None leaves a setting at its default. Text is read as on the command line."""

    episodes: int | str | None
    alpha: float | Sequence[float] | str | None
    gamma: float | str | None
    epsilon: float | Sequence[float] | str | None
    decay_over: float | str | None
    initial_q: float | str | None
    ties: str | None
    algorithm: str | None
    seed: int | str | None


class Options(WorldOptions, LearningOptions):
    """Every keyword that a run takes."""


def split_options(options: Options) -> tuple[WorldOptions, LearningOptions]:
    """Sort the options, and refuse bad learning options before any work is done."""
    learning: Any = dict(options)
    names = WorldOptions.__annotations__.keys() & options.keys()
    world: Any = {name: learning.pop(name) for name in sorted(names)}
    settings_with(Settings(), learning)
    return world, learning


def settings_with(settings: Settings, options: LearningOptions) -> Settings:
    """Check the options, and apply them."""
    checked: dict[str, Any] = {}
    for name, value in options.items():
        if name not in _READERS:
            raise InputError(f"There is no option {name}. Learning takes: {', '.join(_READERS)}.")
        if value is not None:
            checked[name] = _READERS[name](name.replace("_", "-"), value)
    return replace(settings, **checked)


def read_gamma(value: object) -> float:
    return USUAL_GAMMA if value is None else number("gamma", value, 0, 1)


def read_seed(value: object) -> int:
    return whole_number("seed", value, 0, MOST_SEED)


def _read_schedule(name: str, value: object) -> Schedule:
    parts = value.split(":") if isinstance(value, str) else value
    parts = parts if isinstance(parts, Sequence) else [parts]
    if len(parts) not in (1, 2):
        raise InputError(f"{name} must be one number, or START:END such as 1:0.05, not {value}.")
    schedule = Schedule(number(name, parts[0], 0, 1), number(name, parts[-1], 0, 1))
    if name == "alpha" and min(schedule) < 1e-12 and not schedule.constant:
        raise InputError("alpha moves geometrically, so both ends must be above 0, as in 0.5:0.01.")
    return schedule


_READERS: dict[str, Callable[[str, object], object]] = {
    "episodes": lambda name, value: whole_number(name, value, 1, MOST_EPISODES),
    "alpha": _read_schedule,
    "gamma": lambda _, value: read_gamma(value),
    "epsilon": _read_schedule,
    "decay_over": lambda name, value: number(name, value, 0, 1),
    "initial_q": lambda name, value: number(name, value, -1e9, 1e9),
    "ties": lambda name, value: choice(name, value, TIES),
    "algorithm": lambda name, value: choice(name, value, ALGORITHMS),
    "seed": lambda _, value: read_seed(value),
}
