"""Settings that can be moved by key or by mouse."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lakegame.app.commands import Command
from lakegame.learners import OWN_SETTINGS
from lakegame.worlds.rules import Rules


class Slider(NamedTuple):
    symbol: str
    word: str
    about: str
    stops: tuple[float, ...]
    """Evenly spaced along the track, and closest together where small changes matter."""
    percent: bool = False

    @property
    def meaning(self) -> str:
        return f"{self.symbol} is {self.about}." if self.symbol else f"This is {self.about}."

    def share(self, value: float) -> float:
        """How far along the track a value is."""
        above = min(max(bisect_left(self.stops, value), 1), len(self.stops) - 1)
        low, high = self.stops[above - 1 : above + 1]
        between = min(max((value - low) / (high - low), 0), 1)
        return (above - 1 + between) / (len(self.stops) - 1)

    def at(self, share: float) -> float:
        return self.stops[round(min(max(share, 0), 1) * (len(self.stops) - 1))]

    def beside(self, value: float, side: int) -> float:
        index = bisect_right(self.stops, value) if side > 0 else bisect_left(self.stops, value) - 1
        return self.stops[index] if 0 <= index < len(self.stops) else value


_TENTHS = tuple(n / 10 for n in range(1, 10))
SLIDERS = {
    "alpha": Slider(
        "α",
        "learning",
        "the learning rate: the share of each error that is corrected",
        (0, 0.001, 0.003, 0.01, 0.02, 0.05, *_TENTHS, 1),
    ),
    "gamma": Slider(
        "γ",
        "discount",
        "the discount: what a reward is worth if it comes one step later",
        (0, *_TENTHS, 0.95, 0.98, 0.99, 0.995, 0.999, 1),
    ),
    "epsilon": Slider(
        "ε",
        "exploring",
        "the chance of a random action in place of the best known one",
        (0, 0.01, 0.02, 0.05, *_TENTHS, 1),
    ),
    "softmax": Slider(
        "T",
        "softmax",
        "the temperature: the higher it is, the more often a worse action is chosen",
        (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30),
    ),
    **{
        name: Slider(setting.symbol, name.partition("_")[0], setting.about, setting.stops)
        for name, setting in OWN_SETTINGS.items()
    },
    "slip": Slider(
        "",
        "slipping",
        "the chance that a move slips sideways",
        (0, 0.05, *_TENTHS[:6], round(2 / 3, 12), 0.8, 0.9),
    ),
    "goal": Slider("", "goal pays", "the reward for reaching a goal", (0, 1, 2, 5, 10, 20, 100)),
    "hole": Slider(
        "", "hole pays", "the reward for falling in", (-100, -10, -5, -1, -0.5, -0.1, 0, 1)
    ),
    "step": Slider(
        "",
        "step pays",
        "the reward for any other step",
        (-2, -1, -0.4, -0.2, -0.1, -0.04, -0.01, 0, 0.01, 0.1, 1),
    ),
    "exit": Slider(
        "",
        "exit pays",
        "the reward of the exit under the brush, and of the next ones",
        (-100, -10, -5, -2, -1, 0, 1, 2, 5, 10, 100),
    ),
}


REWARDS = ("goal", "hole", "step")
OF_WORLDS = ("slip", *REWARDS)


def slip_of(rules: Rules) -> float:
    return round(1 - rules.success_rate, 12)


def with_slip(rules: Rules, slip: float) -> Rules:
    """1 − 2/3 is not quite the 1/3 of the usual lake, and should be."""
    rate = 1 / 3 if abs(slip - 2 / 3) < 1e-9 else round(1 - slip, 12)
    return replace(rules, success_rate=rate)


def with_setting(rules: Rules, name: str, value: float) -> Rules:
    """For one of the sliders `OF_WORLDS`."""
    if name == "slip":
        return with_slip(rules, value)
    goal, hole, step = (dict(zip(REWARDS, rules.rewards, strict=True)) | {name: value}).values()
    return replace(rules, rewards=(goal, hole, step))


class Sliders:
    """A group of sliders, of which one may be held by the keyboard."""

    def __init__(
        self,
        values: Callable[[], dict[str, float]],
        move: Callable[[str, float], None],
        kinds: Mapping[str, Slider] = SLIDERS,
    ) -> None:
        self.values, self._move, self.kinds = values, move, kinds
        self.held: str | None = None

    def commands(self) -> Iterator[Command]:
        if self.held:
            yield Command("left", "Lower the setting", partial(self.nudge, -1), "adjust")
            yield Command("right", "Raise the setting", partial(self.nudge, 1), "adjust")
            yield Command("up", "Previous slider", partial(self.select, -1), "choose")
            yield Command("down", "Next slider", partial(self.select, 1), "choose")
            yield Command("escape", "Leave the sliders", self.release, "done")

    def tab(self) -> None:
        names: list[str | None] = [None, *self.values(), None]
        self.held = names[names.index(self.held) + 1]

    def select(self, by: int) -> None:
        names = list(self.values())
        self.held = names[(names.index(self.held or names[0]) + by) % len(names)]

    def release(self) -> None:
        self.held = None

    def nudge(self, side: int) -> None:
        assert self.held
        self._set(self.held, self.kinds[self.held].beside(self.values()[self.held], side))

    def drag(self, name: str, share: float) -> None:
        self._set(name, self.kinds[name].at(share))

    def _set(self, name: str, value: float) -> None:
        """A slider that stays where it is must not branch the run."""
        if value != self.values()[name]:
            self._move(name, value)
