"""Value iteration, policy evaluation and policy iteration as the textbook has them, by sweeps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lakegame.exact.chain import Chain
from lakegame.exact.scoring import score_random
from lakegame.exact.solving import TIE, USUAL_GAMMA, Solution, look_ahead, solve
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

SETTLED = 1e-7
AS_GOOD = 0.01  # Equally good policies can differ a little within a step limit.
LONGEST_EVALUATION = 300  # Sweeps, at γ 1, where a policy that loops loses more for ever.


class Sweep(NamedTuple):
    number: int
    kind: str
    """`start`, `backup`, `evaluation` or `improvement`; or `solved`, which skips to the end."""
    before: Floats
    """The values that it looked ahead to."""
    values: Floats
    policy: Floats
    """By state and action: the chance of taking it."""
    changed: int = 0
    """In how many states an improvement changed the action."""
    done: bool = False
    evaluations: int = 0
    """How many sweeps have evaluated this policy so far."""
    cut_short: bool = False
    """Whether the sweeps stopped before they had reached their end."""

    @property
    def change(self) -> float:
        return float(abs(self.values - self.before).max())

    @property
    def settled(self) -> bool:
        return self.change <= SETTLED * float(abs(self.values).max())


def planning_gamma(world: World, gamma: float) -> float:
    """γ 1 serves only where every state has a way to an end, and every choice costs.

    Elsewhere a loop could pass for the best policy, or a value could fall for ever.
    """
    model = world.model
    if gamma < 1:
        return gamma
    if world.has_choices and (model.reward[model.goes_on > 0] >= 0).any():
        return USUAL_GAMMA
    from lakegame.exact.unlimited import totals

    steps = totals(Chain.at_random(world, random_policy(world)), np.ones((world.states, 1)))
    return gamma if np.isfinite(steps).all() else USUAL_GAMMA


def random_policy(world: World) -> Floats:
    return np.full((world.states, world.actions), 1 / world.actions)


def always(world: World, actions: Ints) -> Floats:
    """The policy that takes one action in each state."""
    return np.eye(world.actions)[actions]


def first_sweep(world: World, policy: Floats) -> Sweep:
    zeros = np.zeros(world.states)
    return Sweep(0, "start", zeros, zeros, policy)


def backups(world: World, gamma: float, values: Floats) -> Floats:
    """Each action's mean reward, plus the discounted value of where it leads."""
    return look_ahead(world, world.step_means[..., 1], gamma, values)


def value_iteration(world: World, gamma: float, last: Sweep) -> Sweep:
    """Every state takes the value of its best action (Sutton and Barto, 4.4)."""
    q = backups(world, gamma, last.values)
    values = q.max(axis=1, keepdims=True)
    best = q >= values - TIE * abs(values)
    policy = best / best.sum(axis=1, keepdims=True)
    sweep = Sweep(last.number + 1, "backup", last.values, values[:, 0], policy)
    return sweep._replace(done=sweep.settled)


def policy_evaluation(world: World, gamma: float, last: Sweep) -> Sweep:
    """Every state takes the mean value of the policy's actions (4.1)."""
    values = (last.policy * backups(world, gamma, last.values)).sum(axis=1)
    sweep = Sweep(last.number + 1, "evaluation", last.values, values, last.policy)
    return sweep._replace(done=sweep.settled, evaluations=last.evaluations + 1)


def policy_iteration(world: World, gamma: float, last: Sweep) -> Sweep:
    """Evaluate the policy until its values settle, then improve it; and again (4.3)."""
    settled = last.kind == "evaluation" and last.settled
    cut_short = not settled and gamma == 1 and last.evaluations >= LONGEST_EVALUATION
    if not (settled or cut_short):
        return policy_evaluation(world, gamma, last)._replace(done=False)

    # Changing only for a clear gain keeps it from flitting between equally good actions.
    q = backups(world, gamma, last.values)
    kept = (last.policy * q).sum(axis=1)
    better = q.max(axis=1) - kept > 2 * SETTLED * abs(kept).max()
    policy = np.where(better[:, None], always(world, q.argmax(axis=1)), last.policy)
    changed = int(better.sum())
    sweep = Sweep(last.number + 1, "improvement", last.values, last.values, policy, changed)
    return sweep._replace(done=settled and not changed, cut_short=cut_short)


def optimum(world: World, gamma: float, last: Sweep) -> Sweep:
    """Where both kinds of iteration end."""
    return _solved(solve(world, gamma), last)


def _solved(solution: Solution, last: Sweep) -> Sweep:
    policy = always(solution.world, solution.policy)
    return Sweep(last.number, "solved", solution.values, solution.values, policy, done=True)


def confirmed(world: World, gamma: float, last: Sweep) -> Sweep:
    """The last sweep of an iteration if its policy is optimal, and otherwise the optimum.

    Far from a reward, and with a low γ, what decides the best action is too small a change to
    keep the sweeps going.
    """
    solution = solve(world, gamma)
    solved = _solved(solution, last)
    is_wrong = (last.policy > 0) & ~solution.best_actions
    own = score_random(world, world.horizon, last.policy).mean_return
    best = score_random(world, world.horizon, solved.policy).mean_return
    if not is_wrong[world.playable].any() and own >= best - AS_GOOD * abs(best):
        return last
    return solved._replace(cut_short=True)


def evaluated(world: World, gamma: float, last: Sweep) -> Sweep:
    """Where policy evaluation ends. If some value falls for ever, it is cut short."""
    from lakegame.exact.unlimited import totals

    earned = (last.policy * world.step_means[..., 1]).sum(axis=1, keepdims=True)
    values = totals(Chain.at_random(world, last.policy), earned, gamma)[:, 0]
    if np.isfinite(values).all():
        return Sweep(last.number, "solved", values, values, last.policy, done=True)
    for _ in range(LONGEST_EVALUATION):
        last = policy_evaluation(world, gamma, last)
    return last._replace(done=True, cut_short=True)


SweepRule = Callable[[World, float, Sweep], Sweep]


class Method(NamedTuple):
    name: str
    sweep: SweepRule
    end: SweepRule


VALUE_ITERATION = Method("Value iteration", value_iteration, optimum)
POLICY_ITERATION = Method("Policy iteration", policy_iteration, optimum)
POLICY_EVALUATION = Method("Policy evaluation", policy_evaluation, evaluated)
METHODS = (VALUE_ITERATION, POLICY_ITERATION, POLICY_EVALUATION)
