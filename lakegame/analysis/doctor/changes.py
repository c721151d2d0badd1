"""The changes that are worth trying, the smallest and roundest first."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from lakegame.analysis.doctor.experiments import Change, Experiment
from lakegame.analysis.doctor.subject import Subject
from lakegame.training.defaults import settings_for
from lakegame.training.settings import MOST_EPISODES, Schedule, Settings, Visits, settings_with

ORDER = ("ties", "gamma", "alpha", "epsilon", "softmax", "initial_q", "decay_over", "episodes")
MOST_PAIRED = 4


def single_changes(subject: Subject, default_first: bool) -> Iterator[Change]:
    """Settings that differ from the world's defaults come first, since the defaults learn.

    Where there is time for few experiments, the default comes before the smaller changes too.
    """
    settings, usual = subject.settings, usual_settings(subject)
    names = [*ORDER[:-1], *dict(settings.own), ORDER[-1]]
    for name in sorted(names, key=lambda name: not _is_unusual(subject, usual, name)):
        values = _values(name, settings, usual)
        if name == "initial_q" and subject.first_table is None:
            values.append(max(float(subject.world.model.reward.max()), 0.0))
        elif name == "initial_q":
            values = []
        if default_first and values and name in usual.as_options():
            values.insert(0, as_option(usual.as_options()[name]))
        seen = [] if _was_adjusted(subject, name) else [settings]
        for value in values:
            if (changed := settings_with(settings, {name: value})) not in seen:
                seen.append(changed)
                yield {name: value}


def paired_changes(subject: Subject, tried: list[Experiment]) -> Iterator[Change]:
    """Two of the best single changes, and then two unusual settings put back to their defaults."""
    best: dict[str, Change] = {}
    for experiment in sorted(tried, key=lambda each: -each.win_rate):
        if experiment.finished:
            best.setdefault(next(iter(experiment.change)), experiment.change)
    usual = usual_settings(subject)
    defaults = [
        {name: as_option(value)}
        for name, value in usual.as_options().items()
        if name != "seed" and _is_unusual(subject, usual, name)
    ]
    pairs: list[Change] = []
    for changes in (list(best.values())[:MOST_PAIRED], defaults):
        for first, second in combinations(changes, 2):
            pair = {**first, **second}
            if pair not in pairs and not {"epsilon", "softmax"} <= pair.keys():
                pairs.append(pair)
                yield pair


def usual_settings(subject: Subject) -> Settings:
    return settings_for(subject.world, {"algorithm": subject.settings.algorithm})


def as_option(value: Any) -> Any:
    """As it would be typed."""
    if isinstance(value, Schedule) and value.constant:
        return value.start
    return str(value) if isinstance(value, Schedule | Visits) else value


def _was_adjusted(subject: Subject, name: str) -> bool:
    return any(each.setting == name for each in subject.adjustments)


def _is_unusual(subject: Subject, usual: Settings, name: str) -> bool:
    differs = subject.settings.as_options().get(name) != usual.as_options().get(name)
    return differs or _was_adjusted(subject, name)


def _values(name: str, settings: Settings, usual: Settings) -> list[Any]:
    default = as_option(usual.as_options().get(name))
    match name:
        case "ties":
            return [] if settings.softmax else ["random"]
        case "gamma":
            higher = {gamma for gamma in (0.9, 0.99) if gamma > settings.gamma}
            return sorted(higher | {default}, key=lambda gamma: abs(gamma - settings.gamma))
        case "alpha":
            now = settings.alpha.end if isinstance(settings.alpha, Schedule) else 0.1
            return [*_nearest_first((0.5, 0.1, 0.01), now), "0.5:0.01", default]
        case "epsilon":
            return [*_nearest_first((0.1, 0.3, 1.0), settings.epsilon.end), "1:0.05", default]
        case "softmax":
            return (
                _nearest_first((0.01, 0.1, 1.0), settings.softmax.end) if settings.softmax else []
            )
        case "decay_over":
            return [] if (settings.softmax or settings.epsilon).constant else [default]
        case "episodes":
            most = min(max(10 * settings.episodes, 2 * usual.episodes), MOST_EPISODES)
            counts = (digit * 10**power for power in range(1, 13) for digit in (1, 2, 5))
            return [count for count in counts if 2 * settings.episodes <= count <= most]
    return [default]


def _nearest_first(values: tuple[float, ...], now: float) -> list[float]:
    return sorted(values, key=lambda value: abs(math.log(value / max(now, 1e-9))))
