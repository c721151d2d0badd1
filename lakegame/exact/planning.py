"""Value iteration and policy iteration as the textbook has them: one whole sweep at a time."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lakegame.exact.solving import USUAL_GAMMA, look_ahead
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

SETTLED = 1e-7
LONGEST_EVALUATION = 100  # Sweeps, at γ 1, where a policy that loops loses more for ever.


class Sweep(NamedTuple):
    number: int
    kind: str
    """`start`, `backup`, `evaluation` or `improvement`."""
    before: Floats
    """The values that it looked ahead to."""
    values: Floats
    policy: Ints
    changed: int = 0
    """In how many states an improvement changed the action."""
    done: bool = False
    evaluations: int = 0
    """How many sweeps have evaluated this policy so far."""
    cut_short: bool = False
    """Whether an improvement came before the values had settled."""

    @property
    def change(self) -> float:
        return float(abs(self.values - self.before).max())

    @property
    def settled(self) -> bool:
        return self.change <= SETTLED * float(abs(self.values).max())


def planning_gamma(world: World, gamma: float) -> float:
    """γ 1 serves only where every move costs. Elsewhere a loop could pass for the best policy."""
    model = world.model
    if gamma < 1 or (model.reward[model.goes_on > 0] < 0).all():
        return gamma
    return USUAL_GAMMA


def first_sweep(world: World) -> Sweep:
    zeros = np.zeros(world.states)
    return Sweep(0, "start", zeros, zeros, np.zeros(world.states, np.int64))


def backups(world: World, gamma: float, values: Floats) -> Floats:
    """Each action's mean reward, plus the discounted value of where it leads."""
    return look_ahead(world, world.step_means[..., 1], gamma, values)


def value_iteration(world: World, gamma: float, last: Sweep) -> Sweep:
    """Every state takes the value of its best action (Sutton and Barto, 4.4)."""
    q = backups(world, gamma, last.values)
    sweep = Sweep(last.number + 1, "backup", last.values, q.max(axis=1), q.argmax(axis=1))
    return sweep._replace(done=sweep.settled)


def policy_iteration(world: World, gamma: float, last: Sweep) -> Sweep:
    """Evaluate the policy until its values settle, then improve it; and again (4.3)."""
    q = backups(world, gamma, last.values)
    kept = q[np.arange(world.states), last.policy]
    settled = last.kind == "evaluation" and last.settled
    cut_short = not settled and gamma == 1 and last.evaluations >= LONGEST_EVALUATION
    if not (settled or cut_short):
        sweep = Sweep(last.number + 1, "evaluation", last.values, kept, last.policy)
        return sweep._replace(evaluations=last.evaluations + 1)
    # Changing only for a clear gain keeps it from flitting between equally good actions.
    better = q.max(axis=1) - kept > 2 * SETTLED * abs(kept).max()
    policy, changed = np.where(better, q.argmax(axis=1), last.policy), int(better.sum())
    sweep = Sweep(last.number + 1, "improvement", last.values, last.values, policy, changed)
    return sweep._replace(done=settled and not changed, cut_short=cut_short)


METHODS: dict[str, Callable[[World, float, Sweep], Sweep]] = {
    "Value iteration": value_iteration,
    "Policy iteration": policy_iteration,
}
