"""Tables of many kinds, each with how it was really made."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

import lakegame

LEARNERS = ("q-learning", "q-learning", "q-learning", "sarsa", "expected-sarsa", "double-q")
STYLES = (
    {},
    {"alpha": 0.1, "epsilon": (1, 0.01), "gamma": 0.99},
    {"alpha": 0.1, "epsilon": 0.1, "gamma": 0.9},
    {"alpha": 0.8, "epsilon": (1, 0.01), "gamma": 0.95, "ties": "first"},
    {"alpha": 0.5, "epsilon": (1, 0.1), "gamma": 0.9, "ties": "first"},
    {"alpha": (0.5, 0.01), "epsilon": 0.3, "gamma": 0.97},
)


class Known(NamedTuple):
    q: np.ndarray
    world: object
    """Where it is diagnosed."""
    causes: frozenset
    """How the place where it was learned differs from that."""
    share: float
    """Of the optimal score, where it was learned and as it was meant to be played."""
    about: str


@cache
def world_of(name, slips, rewards=None):
    switch = "rainy" if name == "taxi" else "slippery"
    return lakegame.make_world(name, rewards=rewards, **{switch: slips})


@cache
def best_return(world):
    return lakegame.solve(world).score.mean_return


@cache
def taxi_mask():
    env = world_of("taxi", False).make_env().unwrapped
    return np.array([env.action_mask(state) for state in range(500)], bool)


def trained_with_the_mask(world, dice, episodes):
    """The loop of Gymnasium's tutorial on action masks, over the transition table."""
    table, starts = world.model.table(), np.flatnonzero(world.model.starts).tolist()
    allowed = [np.flatnonzero(row).tolist() for row in taxi_mask()]
    q, gamma = [[0.0] * 6 for _ in range(500)], dice.choice([0.8, 0.9, 0.95])
    for _ in range(episodes):
        state = dice.choice(starts)
        for _ in range(200):
            action = max(allowed[state], key=q[state].__getitem__)
            if dice.random() < 0.1:
                action = dice.choice(allowed[state])
            outcomes = table[state][action]
            [(_, after, reward, over)] = dice.choices(outcomes, [each[0] for each in outcomes])
            future = 0 if over else max(q[after][each] for each in allowed[after])
            q[state][action] += 0.3 * (reward + gamma * future - q[state][action])
            state = after
            if over:
                break
    return np.array(q)


def known_table(seed):
    dice = random.Random(seed)
    name = dice.choice(["lake", "lake", "lake8", "taxi", "taxi", "cliff"])
    slips, causes, learned_on, rewards = dice.random() < 0.5, set(), name, None
    if name.startswith("lake") and (roll := dice.random()) < 0.2:
        if roll < 0.1:
            learned_on = f"random:{4 if name == 'lake' else 8}:{dice.randrange(50)}"
            causes.add("map")
        else:
            rewards = dice.choice([(1, -1, 0), (10, -5, -0.1), (100, -10, -1), (1, -1, -0.01)])
            causes.add("rewards")
    home = world_of(learned_on, slips, rewards)
    masked = name == "taxi" and dice.random() < 0.3
    options = dice.choice(STYLES) | {"algorithm": dice.choice(LEARNERS), "seed": seed}
    options["episodes"] = dice.choice([100, 500, 2000, 10_000, 30_000])

    if dice.random() < 0.1:
        options = {"gamma": dice.choice([0.9, 0.95, 0.99])}
        q = lakegame.solve(home, **options).q
        q = np.where(taxi_mask(), q, 0) if masked else q
    elif masked:
        options = {"episodes": dice.choice([100, 500, 1500])}
        q = trained_with_the_mask(home, dice, options["episodes"])
    else:
        q = lakegame.train(home, max_steps=home.max_steps or 500, **options).q
    played = np.where(taxi_mask(), q, -np.inf) if masked else q
    found, best = lakegame.score(played, home).mean_return, best_return(home)
    share = 1 - (best - found) / abs(best)

    if masked:
        causes.add("mask")
    order = list(range(home.actions))
    if dice.random() < 0.3:
        while order == sorted(order):
            dice.shuffle(order)
        causes.add("order")
    if other_slips := dice.random() < 0.35:
        causes.add("slips")
    about = f"{seed}: {learned_on}, slips {slips}, rewards {rewards}, {options}, order {order}"
    return Known(q[:, order], world_of(name, slips != other_slips), frozenset(causes), share, about)
