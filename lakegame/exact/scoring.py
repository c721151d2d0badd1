"""What a policy earns, as an exact expectation."""

import math
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lakegame.base.shown import ShownInNotebooks
from lakegame.exact.chain import Chain
from lakegame.exact.portions import MOST_WORK
from lakegame.exact.spread import std_return
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World


@dataclass(frozen=True)
class Means:
    """Means over all possible episodes. With no step limit, a loop makes some infinite."""

    win_rate: float
    mean_return: float
    mean_steps: float
    mean_penalties: float

    @property
    def reward_per_move(self) -> float:
        return self.mean_return / self.mean_steps if math.isfinite(self.mean_steps) else math.nan

    def headline(self, world: World) -> float:
        """The one figure that tells good play from bad in this world."""
        return float(getattr(self, world.kind.measure))


class Score(Means, ShownInNotebooks):
    """The exact figures of one policy in one world."""

    def __init__(
        self, world: World, chain: Callable[[], Chain], per_step: Floats, steps: int, starts: Floats
    ) -> None:
        """The chain is made again when it is needed, since it is large and scores are kept."""
        if steps:
            means = chain().visits(starts, steps) @ per_step
        else:
            from lakegame.exact.unlimited import totals

            with np.errstate(invalid="ignore"):
                means = starts[starts > 0] @ totals(chain(), per_step)[starts > 0]
        # Rounded, so that a sure win is 1 and not 0.9999999999999998.
        super().__init__(*(float(f"{mean:.12g}") + 0.0 for mean in means))
        self.world, self._chain, self._steps, self._starts = world, chain, steps, starts

    def __repr__(self) -> str:
        figures = asdict(self) | {"std_return": self.std_return}
        return f"Score({', '.join(f'{name}={value:.6g}' for name, value in figures.items())})"

    @cached_property
    def std_return(self) -> float:
        """The standard deviation of one episode's return."""
        return std_return(self._chain(), self._starts, self._steps, self.mean_return)


def score_policy(
    world: World, policy: Ints, steps: int | None = None, starts: Floats | None = None
) -> Score:
    """The score of taking `policy[state]`, within `steps` or else the world's limit."""
    per_step = world.step_means[np.arange(world.states), policy]
    chain = partial(Chain.following, world, policy.astype(np.uint8))
    starts = world.model.starts if starts is None else starts
    return Score(world, chain, per_step, steps or world.max_steps, starts)


@lru_cache(8)
def random_baseline(world: World) -> Score:
    """Random play within the step limit, which both the defaults and the reports ask for."""
    return score_random(world)


def score_random(world: World, steps: int | None = None, weights: Floats | None = None) -> Score:
    """The score of taking actions by chance: equally often, unless there are `weights`."""
    weights = np.full(world.actions, 1 / world.actions) if weights is None else weights
    chain = partial(Chain.at_random, world, weights)
    per_step = (weights[..., None] * world.step_means).sum(axis=1)
    return Score(world, chain, per_step, steps or world.max_steps, world.model.starts)


def remembering_scorer(world: World, steps: int | None = None) -> Callable[[NDArray[Any]], Score]:
    """As `score_policy`, with each distinct policy scored once."""

    @cache
    def score(policy: bytes) -> Score:
        return score_policy(world, np.frombuffer(policy, np.uint8).astype(int), steps)

    return lambda policy: score(policy.astype(np.uint8).tobytes())


def score_policies(world: World, policies: NDArray[np.uint8]) -> Floats:
    """A row of Means' fields for each, within the world's horizon, without holding up threads."""
    from lakegame.exact.sweeps import total_for_each

    model, totals = world.model, np.zeros((len(policies), 4))
    room = (world.states, model.chance.shape[2])
    if len(policies) * world.horizon * math.prod(room) > MOST_WORK:
        # One call for them all would keep Ctrl+C waiting.
        score = remembering_scorer(world, world.horizon)
        return np.array([astuple(score(policy)) for policy in policies])
    total_for_each(
        policies,
        (model.next_state.astype(np.uint32), model.goes_on, world.step_means, model.starts),
        world.horizon,
        (np.zeros(room, np.uint32), np.zeros(room)),
        np.zeros((3, world.states)),
        totals,
    )
    return totals
