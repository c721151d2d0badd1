"""Where a table was learned: the rules that its values fit best, out of those that people use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lakegame.analysis.doctor.fitting import Backups, Evidence, Fit
from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import Score, score_policy
from lakegame.worlds.model import Flags, Ints
from lakegame.worlds.world import World

# Each way in which an origin differs from the given world must lower the misfit by both of these.
DOUBT, DOUBT_SHARE = 6.0, 0.03
CLEARLY_BETTER = 0.5
"""A misfit that is only this share of another's is clearly the better fit."""
LEARNED = 0.7
"""The share of the optimal score at which a table has learned its world."""
GUESSES = frozenset({"slips", "order"})
"""Random error can look like these. A mask shows in which values were ever touched."""


class Origin(NamedTuple):
    world: World
    allowed: Flags | None
    """The actions that it could take, if it was trained with a mask."""
    fit: Fit
    differences: frozenset[str]
    """From the given world: any of `slips`, `order` and `mask`."""

    @property
    def cost(self) -> float:
        count = len(self.differences)
        return self.fit.misfit * (1 + DOUBT_SHARE * count) + DOUBT * count

    def policy(self, evidence: Evidence) -> Ints:
        """As the table was meant to be played."""
        q = evidence.q[:, np.argsort(self.fit.order)]
        if self.allowed is not None:
            q = np.where(self.allowed, q, -np.inf)
        policy: Ints = q.argmax(axis=1)
        return policy

    def score(self, evidence: Evidence) -> Score:
        return score_policy(self.world, self.policy(evidence))


def likeliest_origin(evidence: Evidence, world: World) -> Origin:
    origins = sorted(_origins(evidence, world), key=lambda origin: origin.cost)
    likeliest = origins[0]
    plainest = next(origin for origin in origins if not origin.differences & GUESSES)
    if likeliest is plainest or likeliest.cost < CLEARLY_BETTER * plainest.cost:
        return likeliest
    return likeliest if _has_learned(evidence, likeliest) else plainest


def _has_learned(evidence: Evidence, origin: Origin) -> bool:
    score, standards = origin.score(evidence), standards_of(origin.world)
    return score.win_rate > 0 and standards.share(score) >= LEARNED


def _origins(evidence: Evidence, given: World) -> Iterator[Origin]:
    masks: list[Flags | None] = [None]
    if (allowed := _action_mask(given)) is not None and _could_be_masked(evidence, allowed):
        masks.append(allowed)
    for world in _with_and_without_slips(given):
        for mask in masks:
            for fit in Backups(evidence, world, mask).fits():
                found = set() if world is given else {"slips"}
                if mask is not None:
                    found.add("mask")
                if list(fit.order) != sorted(fit.order):
                    found.add("order")
                yield Origin(world, mask, fit, frozenset(found))


@lru_cache(8)
def _with_and_without_slips(given: World) -> list[World]:
    rates = {given.kind.usual_success_rate, 1.0} - {given.rules.success_rate}
    others = [replace(given.rules, success_rate=rate) for rate in sorted(rates)]
    return [given, *(World(given.name, rules) for rules in others if given.can_slip)]


@lru_cache(8)
def _action_mask(world: World) -> Flags | None:
    """By state and action: what Gymnasium's `info["action_mask"]` allows, where there is one."""
    env = world.make_env().unwrapped
    if not hasattr(env, "action_mask"):
        return None
    return np.array([env.action_mask(state) for state in range(world.states)], bool)


def _could_be_masked(evidence: Evidence, allowed: Flags) -> bool:
    """In whatever order, no row has more values than it has allowed actions."""
    return bool(((~evidence.untouched).sum(axis=1) <= allowed.sum(axis=1)).all())
