"""What play in a world is measured against."""

import math
from functools import cached_property, lru_cache

from lakegame.catalog import make_world
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import Score, score_policy, score_random
from lakegame.exact.solving import USUAL_GAMMA, Ceiling, Solution, ceiling, yardstick
from lakegame.worlds.model import Flags
from lakegame.worlds.world import World

NEAR = 0.05
"""A score within this share of the optimal one is as good as it gets."""


def share_of(found: float, best: float) -> float:
    """A score as a share of the best, from 0 up, whichever side of zero the best is on."""
    if not math.isfinite(found):
        return 0.0
    if best > 0:
        return max(found / best, 0.0)
    return 1.0 if found >= best else best / found


def is_near(found: float, best: float) -> bool:
    return found >= best - NEAR * abs(best)


class Standards:
    """Each is worked out when first asked for, and once."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.solution = lru_cache(8)(self._solve)

    def _solve(self, gamma: float) -> Solution:
        return yardstick(self.world, gamma)

    @property
    def optimal(self) -> Score:
        return self.solution(USUAL_GAMMA).score

    @cached_property
    def random(self) -> Score:
        return score_random(self.world)

    @cached_property
    def ceiling(self) -> Ceiling:
        return ceiling(self.world)

    @cached_property
    def route(self) -> Flags:
        """The states that optimal play is likely enough to pass through to matter."""
        chain = Chain.following(self.world, self.solution(USUAL_GAMMA).policy)
        starts = self.world.model.starts
        likely: Flags = chain.visits(starts, self.world.horizon) >= 0.05 * starts.max()
        return likely

    @cached_property
    def other_ice(self) -> "Standards | None":
        """The same lake, firm if this one is slippery and slippery if it is firm."""
        if self.world.edited or not self.world.layout.on_ice:
            return None
        return Standards(make_world(self.world, slippery=not self.world.rules.slippery))

    def curve_mark(self, gamma: float) -> float:
        """Where the optimal mark stands on a curve, which is scored within the horizon."""
        policy = self.solution(gamma).policy
        return score_policy(self.world, policy, self.world.horizon).headline(self.world)

    def share(self, score: Score, gamma: float = USUAL_GAMMA) -> float:
        return share_of(score.headline(self.world), self.solution(gamma).score.headline(self.world))


@lru_cache(8)
def standards_of(world: World) -> Standards:
    return Standards(world)
