"""Where a table was learned: the rules that its values fit best, out of those that people use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lakegame.analysis.doctor.fitting import EXACT, SAMPLE, Backups, Evidence, Fit, all_orders
from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import Score, score_policy
from lakegame.worlds.model import Flags, Ints
from lakegame.worlds.rules import Rules
from lakegame.worlds.taxi import EAST, WEST, Fare
from lakegame.worlds.world import World

# Each way in which an origin differs from the given world must lower the misfit by both of these.
DOUBT, DOUBT_SHARE = 6.0, 0.03
CLEARLY_BETTER = 0.5
"""A misfit of this share of another's is no accident."""
TIGHT, LOOSE = 1.0, 2.3
"""The mean cost of a value, in a close fit and in a poor one."""
NO_BETTER = 0.85
ENOUGH_VALUES = 24
LEARNED = 0.7
"""The share of the optimal score at which a table has learned its world."""
GUESSES = frozenset({"slips", "order", "rewards", "walls"})
"""Noise can pass for these. A mask or a map shows in which values were ever touched."""


class Origin(NamedTuple):
    world: World
    allowed: Flags | None
    """The actions that it could take, if it was trained with a mask."""
    fit: Fit
    differences: frozenset[str]
    """From the given world: any of `slips`, `order`, `mask`, `rewards`, `map` and `walls`."""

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


def likeliest_origin(evidence: Evidence, world: World, other_rewards: bool) -> Origin:
    """`other_rewards` says that it holds values which this world's rewards cannot give."""
    origins = sorted(_origins(evidence, world, other_rewards), key=lambda origin: origin.cost)
    likeliest = origins[0]
    plainest = next(origin for origin in origins if not origin.differences & GUESSES)
    if likeliest is plainest:
        return plainest
    if "rewards" in likeliest.differences:
        # With three rewards to choose, even a wrong update's values fit better than before.
        clear = likeliest.fit.misfit < TIGHT * evidence.count
    else:
        clear = likeliest.cost < CLEARLY_BETTER * plainest.cost
    return likeliest if clear or _has_learned(evidence, likeliest) else plainest


def fits_nothing(evidence: Evidence, origin: Origin) -> bool:
    """Whether even the likeliest rules fit poorly, and no better than with the rows shuffled."""
    if evidence.count < ENOUGH_VALUES or origin.fit.misfit < LOOSE * evidence.count:
        return False
    q = evidence.q.copy()
    q[evidence.states] = q[np.random.default_rng(0).permutation(evidence.states)]
    shuffled = Backups(Evidence(q, evidence.initial_q), origin.world, origin.allowed)
    return origin.fit.misfit > NO_BETTER * min(fit.misfit for fit in shuffled.fits())


def _has_learned(evidence: Evidence, origin: Origin) -> bool:
    score, standards = origin.score(evidence), standards_of(origin.world)
    return score.win_rate > 0 and standards.share(score) >= LEARNED


def _origins(evidence: Evidence, given: World, other_rewards: bool) -> Iterator[Origin]:
    masks: list[Flags | None] = [None]
    if (allowed := _action_mask(given)) is not None and _could_be_masked(evidence, allowed):
        masks.append(allowed)
    for world, differences in _worlds(evidence, given, other_rewards):
        for mask in masks:
            for fit in Backups(evidence, world, mask).fits():
                found = set(differences)
                if mask is not None:
                    found.add("mask")
                if list(fit.order) != sorted(fit.order):
                    found.add("order")
                yield Origin(world, mask, fit, frozenset(found))


def _worlds(
    evidence: Evidence, given: World, other_rewards: bool
) -> Iterator[tuple[World, set[str]]]:
    """Each world to consider, with how it differs from the given one."""
    yield given, set()
    if given.edited:
        return
    rates = {given.rules.success_rate, given.kind.usual_success_rate, 1.0}
    maps = {given.rules.tiles, _likely_map(evidence, given)}
    for rate in sorted(rates):
        for tiles in sorted(maps):
            rules = replace(given.rules, success_rate=rate, tiles=tiles)
            differences = set()
            if rate != given.rules.success_rate:
                differences.add("slips")
            if tiles != given.rules.tiles:
                differences.add("map")
            world = _world(given.name, rules) if differences else given
            if differences:
                yield world, differences
            if "rewards" in given.kind.options and not given.rules.extended:
                guesses = _likely_rewards(evidence, world) if other_rewards else {Rules.rewards}
                for rewards in sorted(guesses - {rules.rewards}):
                    paid = replace(rules, rewards=rewards)
                    yield _world(given.name, paid), differences | {"rewards"}
    if given.rules.kind == "taxi" and not given.rules.slippery:
        yield _taxi_v2(given), {"walls"}


@lru_cache(16)
def _world(name: str, rules: Rules) -> World:
    return World(name, rules)


@lru_cache(2)
def _taxi_v2(taxi: World) -> World:
    """Its second row of cells had no wall."""
    next_state = taxi.model.next_state.copy()
    for state in range(taxi.states):
        if (fare := Fare.of(state))[:2] == (1, 1):
            beyond = fare._replace(column=2).state
            next_state[state, EAST], next_state[beyond, WEST] = beyond, state
    return World("Taxi-v2", taxi.rules, replace(taxi.model, next_state=next_state))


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


def _likely_map(evidence: Evidence, world: World) -> tuple[str, ...]:
    """Nobody learns in a hole, so rows with values are ice, and the rest are taken for holes."""
    blank, old = evidence.blank, "".join(world.rules.tiles)
    if not old or world.rules.extended or not blank.any() or (blank | world.playable).all():
        return world.rules.tiles
    tiles = np.where(blank, "H", "F")
    goals = [state for state, tile in enumerate(old) if tile == "G" and blank[state]]
    if not goals:
        cells = np.array([world.kind.cell(state) for state in range(world.states)])
        from_best = abs(cells - cells[evidence.best.argmax()]).sum(axis=1)
        goals = [int(np.where(blank, from_best, world.states).argmin())]
    tiles[goals] = "G"
    start = old.index("S")
    tiles[evidence.states[0] if blank[start] else start] = "S"
    return tuple("".join(row) for row in tiles.reshape(world.kind.rows, -1))


def _likely_rewards(evidence: Evidence, world: World) -> set[tuple[float, float, float]]:
    """What the goal, a hole and a step seem to have paid.

    Each value is regressed on the chances of those three and on the next value, in every order of
    the actions at once, with less and less weight on the values that do not fit.
    """
    win, fall = world.step_means[..., 0], world.step_means[..., 3]
    states = evidence.states
    beside_goal = states[win[states].any(axis=1)]  # They alone tell what it pays.
    states = np.union1d(states[:: len(states) // SAMPLE + 1], beside_goal)
    terms = np.stack([win, fall, 1 - win - fall, Backups(evidence, world).ahead], axis=-1)
    by_order = np.stack([terms[states][:, order] for order in all_orders(world.actions)])
    by_order = by_order.reshape(len(by_order), -1, 4)

    values, moved = evidence.q[states].ravel(), ~evidence.untouched[states].ravel()
    scale = np.repeat(evidence.scale[states], world.actions)
    gaps = np.ones(by_order.shape[:2])
    for _ in range(12):
        weights = moved / scale**2 / (gaps + EXACT) ** 1.5
        weighted = (by_order * weights[..., None]).swapaxes(1, 2)
        found = np.linalg.pinv(weighted @ by_order) @ (weighted @ values)[..., None]
        gaps = abs((by_order @ found)[..., 0] - values) / scale
    best = found[(np.log1p(gaps / EXACT) * moved).sum(axis=1).argmin(), :3, 0]

    best[abs(best) < 1e-3 * abs(best).max()] = 0
    goal, hole, step = (float(f"{reward:.2g}") for reward in best)
    # Where ends are seldom met, the values that lead there have not got as far as their rewards.
    highest, lowest = (float(f"{end:.2g}") for end in (evidence.q.max(), evidence.q.min()))
    return {(goal, hole, step), (max(goal, highest), min(hole, lowest), step)}
