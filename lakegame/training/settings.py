"""How an agent learns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lakegame.base.errors import InputError, choice, number, whole_number
from lakegame.catalog import MOST_SEED
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.learners import LEARNERS, OWN_SETTINGS
from lakegame.learners.learner import Learner
from lakegame.worlds.options import WorldOptions

TIES = ("random", "first")
MOST_EPISODES = 10**12
COLDEST, HOTTEST = 1e-6, 1e6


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
class Visits:
    """α = count / (count + the earlier tries of that state and action)."""

    count: float

    def __str__(self) -> str:
        return f"visits:{self.count:.15g}"


@dataclass(frozen=True)
class Settings:
    """With a world and the user's interventions, these decide a run completely."""

    episodes: int = 10_000
    """The planned length, which the schedules span. A run may go on at their final values."""
    alpha: Schedule | Visits = Schedule(0.5, 0.003)  # noqa: RUF009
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
    softmax: Schedule | None = None
    """A temperature, which then takes epsilon's place and moves as that would."""
    own: tuple[tuple[str, float], ...] = ()
    """The settings that the learner declares, by name."""

    @property
    def learner(self) -> Learner:
        return LEARNERS[self.algorithm]

    @property
    def brief(self) -> str:
        exploring = f"softmax {self.softmax}" if self.softmax else f"ε {self.epsilon}"
        parts = [f"α {self.alpha}", f"γ {self.gamma:g}", exploring]
        parts += [f"{OWN_SETTINGS[name].symbol} {value:g}" for name, value in self.own]
        if self.initial_q:
            parts.append(f"values from {self.initial_q:g}")
        if not self.softmax:
            parts.append(f"ties {self.ties}")
        return f"{self.learner.title} with {', '.join(parts)}"

    @property
    def moving(self) -> list[str]:
        """The settings that change by themselves as training goes on."""
        names = []
        if isinstance(self.alpha, Visits) or not self.alpha.constant:
            names.append("alpha")
        if not (self.softmax or self.epsilon).constant:
            names.append("softmax" if self.softmax else "epsilon")
        return names

    def changed(self, **options: Any) -> "Settings":
        return settings_with(self, options)

    def as_options(self) -> dict[str, Any]:
        """The keywords that give these settings, which JSON can hold."""
        options = {name: getattr(self, name) for name in NEEDED}
        if isinstance(self.alpha, Visits):
            options["alpha"] = str(self.alpha)
        exploring = {"softmax": self.softmax} if self.softmax else {"epsilon": self.epsilon}
        return options | exploring | dict(self.own)


NEEDED = ("episodes", "alpha", "gamma", "decay_over", "initial_q", "ties", "algorithm", "seed")
"""With epsilon or softmax, these leave nothing to the world's defaults."""


class Options(WorldOptions, total=False):
    """The keywords that a run takes. None leaves a default, and text is read as an option is."""

    episodes: int | str | None
    alpha: float | Sequence[float] | str | None
    gamma: float | str | None
    epsilon: float | Sequence[float] | str | None
    softmax: float | Sequence[float] | str | None
    decay_over: float | str | None
    initial_q: float | str | None
    ties: str | None
    algorithm: str | None
    seed: int | str | None
    trace_decay: float | str | None
    planning_steps: int | str | None


LearningOptions = Mapping[str, Any]


def split_options(options: Mapping[str, Any]) -> tuple[WorldOptions, dict[str, Any]]:
    """Sort the options, and refuse bad learning options before any work is done."""
    learning = dict(options)
    names = WorldOptions.__annotations__.keys() & options.keys()
    world: Any = {name: learning.pop(name) for name in sorted(names)}
    settings_with(Settings(), learning)
    return world, learning


def settings_with(settings: Settings, options: LearningOptions) -> Settings:
    """Check the options, and apply them."""
    checked = {}
    for name, value in options.items():
        if name not in LEARNING_OPTIONS:
            allowed = ", ".join(LEARNING_OPTIONS)
            raise InputError(f"There is no option {name}. Learning takes: {allowed}.")
        if value is not None:
            checked[name] = read_option(name, value)
    if "epsilon" in checked:
        if "softmax" in checked:
            raise InputError("softmax takes the place of epsilon, so give only one of them.")
        checked["softmax"] = None

    learner = LEARNERS[checked.get("algorithm", settings.algorithm)]
    own = {setting.name: setting.default for setting in learner.settings}
    own |= {name: value for name, value in settings.own if name in own}
    for name in sorted(checked.keys() & OWN_SETTINGS.keys()):
        if name not in own:
            owners = [
                each.name for each in LEARNERS.values() if OWN_SETTINGS[name] in each.settings
            ]
            spelled = name.replace("_", "-")
            raise InputError(f"{spelled} is for {' or '.join(owners)}, not for {learner.name}.")
        own[name] = checked.pop(name)
    return replace(settings, **checked, own=tuple(own.items()))


def read_option(name: str, value: object) -> Any:
    spelled = name.replace("_", "-")
    if name not in OWN_SETTINGS:
        return _READERS[name](spelled, value)
    setting = OWN_SETTINGS[name]
    if setting.whole:
        return whole_number(spelled, value, int(setting.stops[0]), int(setting.stops[-1]))
    return number(spelled, value, setting.stops[0], setting.stops[-1])


def read_gamma(value: object) -> float:
    return USUAL_GAMMA if value is None else number("gamma", value, 0, 1)


def read_seed(value: object) -> int:
    return whole_number("seed", value, 0, MOST_SEED)


def _read_schedule(name: str, value: object, low: float = 0, high: float = 1) -> Schedule:
    parts = value.split(":") if isinstance(value, str) else value
    parts = parts if isinstance(parts, Sequence) else [parts]
    if len(parts) not in (1, 2):
        raise InputError(f"{name} must be one number, or START:END such as 1:0.05, not {value}.")
    return Schedule(number(name, parts[0], low, high), number(name, parts[-1], low, high))


def _read_alpha(name: str, value: object) -> Schedule | Visits:
    word, _, count = str(value).strip().lower().partition(":")
    if word == "visits":
        return Visits(number("The N of alpha's visits:N", count or "nothing", 0.001, 1e9))
    schedule = _read_schedule(name, value)
    if min(schedule) < 1e-12 and not schedule.constant:
        raise InputError("alpha moves geometrically, so both ends must be above 0, as in 0.5:0.01.")
    return schedule


_READERS: dict[str, Callable[[str, object], object]] = {
    "episodes": lambda name, value: whole_number(name, value, 1, MOST_EPISODES),
    "alpha": _read_alpha,
    "gamma": lambda _, value: read_gamma(value),
    "epsilon": _read_schedule,
    "softmax": lambda name, value: _read_schedule(name, value, COLDEST, HOTTEST),
    "decay_over": lambda name, value: number(name, value, 0, 1),
    "initial_q": lambda name, value: number(name, value, -1e9, 1e9),
    "ties": lambda name, value: choice(name, value, TIES),
    "algorithm": lambda name, value: choice(name, value, LEARNERS),
    "seed": lambda _, value: read_seed(value),
}
LEARNING_OPTIONS = (*_READERS, *OWN_SETTINGS)
