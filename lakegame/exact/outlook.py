"""What lies ahead after each action, if play is optimal from then on."""

from dataclasses import astuple

import numpy as np

from lakegame.exact.scoring import Means, score_policy
from lakegame.exact.solving import Solution


def outlooks(solution: Solution, state: int, steps_left: int | None) -> list[Means]:
    """For each action: the score of the rest of the game, that move included."""
    world, model = solution.world, solution.world.model
    scores = []
    for action in range(world.actions):
        means = world.step_means[state, action].copy()
        next_states, goes_on = model.next_state[state, action], model.goes_on[state, action]
        if steps_left != 1 and goes_on.any():
            starts = np.bincount(next_states, goes_on, world.states).astype(float)
            rest = score_policy(world, solution.policy, steps_left and steps_left - 1, starts)
            means += astuple(rest)
        scores.append(Means(*means.tolist()))
    return scores
