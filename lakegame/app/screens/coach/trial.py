"""Trying out what a coach has arranged. Many pupils learn, and exact scores give the stars."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from lakegame.app.brush import painted
from lakegame.app.levels import Level, Task
from lakegame.app.sliders import OF_WORLDS, with_setting
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import random_baseline
from lakegame.training.run import Run
from lakegame.training.settings import Settings
from lakegame.worlds.episode import Episode
from lakegame.worlds.kind import Cell
from lakegame.worlds.model import Floats
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import Move, World

PUPILS = 100
TOO_SLOW = "ran out of time"

_world = lru_cache(8)(World)


@dataclass(frozen=True)
class Arrangement:
    """What the coach has arranged."""

    level: Level
    task: Task
    settings: dict[str, float]
    painted: tuple[Cell, ...] = ()
    steered: tuple[int, ...] = ()

    @classmethod
    def opening(cls, level: Level) -> "Arrangement":
        assert level.task
        settings = {name: slider["opens"] for name, slider in level.task.sliders.items()}
        return cls(level, level.task, settings)

    @cached_property
    def _rules(self) -> Rules:
        rules = self.level.rules
        for cell in self.painted:
            rules = painted(rules, cell, self.task.brush)
        return rules

    @cached_property
    def world(self) -> World:
        """That of the real game."""
        return _world(self.level.name, replace(self._rules, max_steps=self.task.within))

    @cached_property
    def _practice(self) -> tuple[World, Settings]:
        """The sliders act only here."""
        rules, settings = self._rules, Settings().changed(**self.task.learning)
        for name, value in self.settings.items():
            if name in OF_WORLDS:
                rules = with_setting(rules, name, value)
            else:
                settings = settings.changed(**{name: value})
        return _world(self.level.name, rules), settings

    def pupil(self, seed: int = 0) -> Run:
        """After the steering, and before its own practice."""
        world, settings = self._practice
        run = Run(world, **replace(settings, seed=seed).as_options())
        run.keep_no_checkpoints()
        for action in self.steered:
            run.steer(action)
        return run


class Tryout(NamedTuple):
    wanted: str
    """The ending that the level asks for: the win that pays most."""
    endings: dict[str, int]
    """The percentage of all the pupils' games that end in each way, the commonest first."""
    stars: int
    seed: int
    """Of a typical pupil."""
    game: list[Move]
    """A typical game of that pupil's."""
    says: str
    """Why, if that game was not won."""


def try_out(plan: Arrangement, first_seed: int = 0) -> Tryout:
    world, task = plan.world, plan.task
    pupils = [plan.pupil(first_seed + number) for number in range(PUPILS)]
    for pupil in pupils:
        pupil.advance(steps=task.practice)
    choices = [_best_or_guess(pupil.q) for pupil in pupils]

    wanted = _best_ending(plan.level.world)  # Rocks may have shut it off in `world`.
    chances = {wanted: np.zeros(PUPILS)} | _chances_of_endings(world, choices)
    endings = _percentages({event: float(each.mean()) for event, each in chances.items()})
    stars = sum(endings[wanted] >= needed for needed in task.stars)

    # The game shown is a win if most are, and else the commonest failure. Its pupil is the nearest
    # to the median who plays such a game.
    ending = wanted if stars else next(event for event in endings if event != wanted)
    by_nearness = np.argsort(abs(chances[wanted] - np.median(chances[wanted])), kind="stable")
    games = ((n, _play(world, choices[n], luck)) for luck, n in enumerate(cycle(by_nearness)))
    number, game = next((n, game) for n, game in games if ending_of(world, game) == ending)

    facts = plan.settings | {"wins": pupils[number].wins, "way": random_baseline(world).win_rate}
    says = "" if stars else _excuse(task, ending, facts)
    return Tryout(wanted, endings, stars, pupils[number].settings.seed, game, says)


def _last_moves(world: World) -> list[Move]:
    ends = world.model.terminated & (world.model.chance > 0) & world.playable[:, None, None]
    return [world.move(*at) for at in np.argwhere(ends).tolist()]


def _best_ending(world: World) -> str:
    wins = [end for end in _last_moves(world) if end.won]
    return world.event(max(wins, key=lambda end: end.reward))


def _chances_of_endings(world: World, choices: list[Floats]) -> dict[str, Floats]:
    """Exactly, for each pupil."""
    starts, limit = world.model.starts, world.max_steps
    visits = [Chain.at_random(world, each).visits(starts, limit) for each in choices]
    times_taken = np.array(visits)[..., None] * choices
    chances: dict[str, Floats] = {}
    for end in _last_moves(world):
        event, chance = world.event(end), times_taken[:, end.state, end.action] * end.chance
        chances[event] = chances.get(event, 0) + chance
    return chances | {TOO_SLOW: 1 - np.sum(list(chances.values()), axis=0)}


def ending_of(world: World, game: list[Move]) -> str:
    return world.event(game[-1]) if game[-1].terminated else TOO_SLOW


def _best_or_guess(q: Floats) -> Floats:
    """Each action's chance. A pupil takes its best one, and picks among equals at random."""
    best = q == q.max(axis=1, keepdims=True)
    chances: Floats = best / best.sum(axis=1, keepdims=True)
    return chances


def _play(world: World, choices: Floats, luck: int) -> list[Move]:
    episode, dice = Episode(world, luck), np.random.default_rng([luck, 1])
    while not episode.over:
        episode.step(int(dice.choice(world.actions, p=choices[episode.state])))
    return list(episode.moves)


def _percentages(shares: dict[str, float]) -> dict[str, int]:
    """Rounded so that they add up to 100."""
    whole = Counter({name: int(100 * share) for name, share in shares.items()})
    by_remainder = sorted(shares, key=lambda name: whole[name] - 100 * shares[name])
    whole.update(by_remainder[: 100 - whole.total()])
    return dict(whole.most_common())


def _excuse(task: Task, ending: str, facts: dict[str, float]) -> str:
    for excuse in task.says:
        ranges = [(facts[name], *excuse[name]) for name in facts if name in excuse]
        if excuse.get("ending", "") in ending and all(low <= x <= high for x, low, high in ranges):
            return str(excuse["text"])
    return ""
