"""A run's settings as the loop reads them, and their values at each episode."""

import math
from typing import NamedTuple

import numpy as np

from lakegame.learners.dice import Dice
from lakegame.learners.exploring import Rates
from lakegame.learners.rule import rule
from lakegame.learners.table import Records
from lakegame.training.settings import Settings, Visits
from lakegame.worlds.world import World

PLAN = np.dtype(
    [
        ("key", "u8"),
        ("max_steps", "i8"),
        ("random_ties", "?"),
        *((name, "f8") for name in ("gamma", "visits")),
        *((f"alpha_{part}", "f8") for part in ("start", "end", "slope", "episodes")),
        *((f"exploring_{part}", "f8") for part in ("start", "end", "slope", "episodes")),
    ],
    align=True,
)


class Plan(NamedTuple):
    records: Records
    """One record, with the fields of PLAN."""
    own: tuple[float, ...]


def plan_of(world: World, settings: Settings) -> Plan:
    plans = np.zeros(1, PLAN)
    plan, alpha, exploring = plans[0], settings.alpha, settings.softmax or settings.epsilon
    plan["key"] = Dice.of(settings.seed).key
    plan["max_steps"], plan["gamma"] = world.max_steps, settings.gamma
    plan["random_ties"] = settings.ties == "random"

    if isinstance(alpha, Visits):
        plan["visits"] = alpha.count
    else:
        plan["alpha_start"], plan["alpha_end"] = alpha
        if not alpha.constant:
            plan["alpha_episodes"] = settings.episodes
            plan["alpha_slope"] = math.log(alpha.end / alpha.start) / settings.episodes
    plan["exploring_start"], plan["exploring_end"] = exploring
    if length := settings.decay_over * settings.episodes:
        plan["exploring_episodes"] = length
        plan["exploring_slope"] = (exploring.end - exploring.start) / max(length, 1)
    return Plan(plans, tuple(float(value) for _, value in settings.own))


@rule
def rates_at(whole_plan: Plan, episode: int, by_softmax: bool) -> Rates:
    """After so many episodes."""
    plan = whole_plan.records[0]
    alpha, exploring = plan["alpha_end"], plan["exploring_end"]
    if episode < plan["alpha_episodes"]:
        alpha = plan["alpha_start"] * math.exp(plan["alpha_slope"] * episode)
    if episode < plan["exploring_episodes"]:
        exploring = plan["exploring_start"] + plan["exploring_slope"] * episode
    epsilon, temperature = (0.0, exploring) if by_softmax else (exploring, 0.0)
    return Rates(
        alpha,
        plan["gamma"],
        epsilon,
        temperature,
        plan["random_ties"],
        plan["visits"],
        whole_plan.own,
    )


@rule
def with_alpha(rates: Rates, alpha: float) -> Rates:
    _, gamma, epsilon, temperature, random_ties, visits, own = rates
    return Rates(alpha, gamma, epsilon, temperature, random_ties, visits, own)
