"""The compiled sweeps over all states that exact answers are made of."""

import numpy as np
from numpy.typing import NDArray

from lakegame.base.compiling import compiled, inlined
from lakegame.worlds.model import Floats

Indices = NDArray[np.uint32]
NEGLIGIBLE = 1e-200  # Smaller chances would soon be denormal, and slow the processor down.


@inlined
def _count_visits(
    next_state: Indices, goes_on: Floats, steps: int, here: Floats, there: Floats, visits: Floats
) -> bool:
    """Add up the chance of being in each state over so many steps; say whether all play ended.

    It starts from the chances in `here`, and after an even number of steps leaves the next there.
    """
    states, outcomes = next_state.shape
    for _ in range(steps):
        playing = 0.0
        for state in range(states):
            chance = here[state]
            here[state] = 0.0
            if chance > NEGLIGIBLE:
                playing += chance
                visits[state] += chance
                for outcome in range(outcomes):
                    there[next_state[state, outcome]] += chance * goes_on[state, outcome]
        if playing < 1e-20:
            return True
        here, there = there, here
    return False


count_visits = compiled(_count_visits)


@compiled
def add_up_squares(
    chain: tuple[Indices, Floats, Floats, Floats],
    steps: int,
    here: Floats,
    there: Floats,
    total: Floats,
) -> bool:
    """As `count_visits`, for the mean square of the return.

    For each state, `here` holds the chance of being there, and that times the mean return so far.
    """
    next_state, chance, goes_on, reward = chain
    states, outcomes = next_state.shape
    for _ in range(steps):
        playing = added = 0.0
        for state in range(states):
            present, earned = here[state, 0], here[state, 1]
            here[state, 0] = here[state, 1] = 0.0
            if present > NEGLIGIBLE:
                playing += present
                for outcome in range(outcomes):
                    paid, to = reward[state, outcome], next_state[state, outcome]
                    added += chance[state, outcome] * paid * (2 * earned + present * paid)
                    there[to, 0] += goes_on[state, outcome] * present
                    there[to, 1] += goes_on[state, outcome] * (earned + present * paid)
        total[0] += added
        if playing < 1e-20:
            return True
        here, there = there, here
    return False


@inlined
def best_backup(
    next_state: Indices,
    weight: Floats,
    reward: Floats,
    values: Floats,
    state: np.uint64,
    actions: int,
    outcomes: int,
) -> float:
    """The Bellman optimality backup (Sutton and Barto, equation 4.10)."""
    best = -np.inf
    for action in range(actions):
        worth = reward[state, action]
        for outcome in range(outcomes):
            worth += weight[state, action, outcome] * values[next_state[state, action, outcome]]
        best = max(best, worth)
    return best


@compiled
def iterate_values(
    next_state: Indices,
    weight: Floats,
    reward: Floats,
    values: Floats,
    into: Floats,
    sweeps: int,
    tolerance: float,
) -> bool:
    """Sweep until no value changes by more than a share of itself; say whether that happened.

    With `into` another array, n sweeps give the best totals over n steps, in both arrays.
    With `into` the same array, news travels further in each sweep and the limit comes sooner.
    """
    states, actions, outcomes = next_state.shape
    for sweep in range(sweeps):
        settled = True
        for turn in range(states):
            state = np.uint64(turn if sweep % 2 else states - 1 - turn)
            if (actions, outcomes) == (4, 3):  # A slippery lake. Known sizes compile to less work.
                best = best_backup(next_state, weight, reward, values, state, 4, 3)
            else:
                best = best_backup(next_state, weight, reward, values, state, actions, outcomes)
            settled &= abs(best - values[state]) <= tolerance * abs(best) + NEGLIGIBLE
            into[state] = best
        for each in range(states):
            values[each] = into[each]
        if settled:
            return True
    return False


@compiled
def total_for_each(
    policies: NDArray[np.uint8],
    model: tuple[Indices, Floats, Floats, Floats],
    steps: int,
    chain: tuple[Indices, Floats],
    spare: Floats,
    totals: Floats,
) -> None:
    """For each policy, the expected sums of `step_means`. The rest is room to work in."""
    next_state, goes_on, step_means, starts = model
    for index in range(len(policies)):
        same = index > 0
        for state in range(len(starts)):
            action = policies[index, state]
            same = same and action == policies[index - 1, state]
            spare[0, state] = starts[state]
            for outcome in range(next_state.shape[2]):
                chain[0][state, outcome] = next_state[state, action, outcome]
                chain[1][state, outcome] = goes_on[state, action, outcome]
        if not same:
            for state in range(len(starts)):
                spare[1, state] = spare[2, state] = 0.0
            _count_visits(chain[0], chain[1], steps, spare[0], spare[1], spare[2])
        for state in range(len(starts)):
            for kind in range(step_means.shape[2]):
                totals[index, kind] += (
                    spare[2, state] * step_means[state, policies[index, state], kind]
                )
