"""What play in a world is measured against."""

import math
from functools import cached_property, lru_cache

from lakegame.catalog import make_world
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import Score, random_baseline, score_policy
from lakegame.exact.solving import Ceiling, Solution, ceiling, yardstick
from lakegame.training.defaults import settings_for
from lakegame.training.settings import Settings
from lakegame.worlds.model import Flags, Floats, Ints
from lakegame.worlds.world import World

NEAR = 0.05
"""A score within this share of the optimal one is as good as it gets."""


def share_of(found: float, best: float) -> float:
    """A return as a share of the best, from 0 to 1, whichever side of zero the best is on."""
    if found >= best:
        return 1.0
    if not math.isfinite(found):
        return 0.0
    if best > 0:
        return max(found / best, 0.0)
    return abs(best / found)


def is_near(found: float, best: float) -> bool:
    return found >= best or found >= best - NEAR * abs(best)


class Standards:
    """Each is worked out when first asked for, and once."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._solve = lru_cache(8)(lambda gamma: yardstick(world, gamma))

    @cached_property
    def defaults(self) -> Settings:
        return settings_for(self.world, {})

    def solution(self, gamma: float | None = None) -> Solution:
        """Optimal play at a discount: by default, the one that the world's defaults train with."""
        return self._solve(self.defaults.gamma if gamma is None else gamma)

    @property
    def optimal(self) -> Score:
        return self.solution().score

    @property
    def random(self) -> Score:
        return random_baseline(self.world)

    @cached_property
    def ceiling(self) -> Ceiling:
        return ceiling(self.world)

    @cached_property
    def visits(self) -> Floats:
        """How often optimal play is in each state, in one episode."""
        chain = Chain.following(self.world, self.solution().policy)
        return chain.visits(self.world.model.starts, self.world.horizon)

    @property
    def route(self) -> Flags:
        """The states that optimal play is likely enough to pass through to matter."""
        likely: Flags = self.visits >= 0.05 * self.world.model.starts.max()
        return likely

    @cached_property
    def other_ice(self) -> "Standards | None":
        """The same lake, firm if this one is slippery and slippery if it is firm."""
        if self.world.edited or not self.world.kind.played_both_ways:
            return None
        return Standards(make_world(self.world, slippery=not self.world.rules.slippery))

    def curve_mark(self, gamma: float | None) -> float:
        """Optimal play's score within the horizon, as a comparison's curves are scored."""
        solution = self.solution(gamma)
        if self.world.max_steps:
            return solution.score.headline(self.world)
        return score_policy(self.world, solution.policy, self.world.horizon).headline(self.world)

    def share(self, score: Score, gamma: float | None = None) -> float:
        """A grade goes by what the world pays, which is not always for winning."""
        return share_of(score.mean_return, self.solution(gamma).score.mean_return)

    def mark(self, policy: Ints, gamma: float | None = None) -> float:
        """As `share`. But where a game can only be won or drag on, dragging on counts as 0.

        On Taxi, a few games that never end take a nearly right table's return below 0.
        """
        world, best = self.world, self.solution(gamma)
        possible, found = world.model.chance > 0, score_policy(world, policy)
        step = float(world.model.reward[possible & ~world.wins].max(initial=-math.inf))
        can_be_lost = (possible & world.model.terminated & ~world.wins)[world.playable].any()
        if can_be_lost or not -math.inf < step < 0 < best.score.mean_return:
            return self.share(found, gamma)
        dragging_on = step * world.horizon
        gain = found.mean_return - dragging_on
        if found.win_rate < 1:  # No start counts for less than dragging on, whatever its penalties.
            returns = Chain.following(world, policy).returns(world.horizon)
            gain = float((returns - dragging_on).clip(0) @ world.model.starts)
        return share_of(gain, best.score.mean_return - dragging_on)


@lru_cache(8)
def standards_of(world: World) -> Standards:
    return Standards(world)
