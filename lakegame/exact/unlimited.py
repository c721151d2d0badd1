"""Totals over play with no step limit, by linear algebra."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import splu

from lakegame.exact.chain import Chain
from lakegame.worlds.model import Floats


def totals(chain: Chain, per_step: Floats, gamma: float = 1.0) -> Floats:
    """From each state, the expected sum of each column of `per_step`; infinite where it is."""
    states = len(per_step)
    source, outcome = np.nonzero(chain.goes_on)
    target = chain.next_state[source, outcome]
    edges = (source.astype(np.int32), target.astype(np.int32))
    step = sparse.csr_array((chain.goes_on[source, outcome], edges), shape=(states, states))

    # A loop is a group of states that play can neither leave nor end in.
    looping = np.zeros(states, bool)
    if gamma == 1:
        _, group = connected_components(step, connection="strong")
        leaves = source[group[source] != group[target]]
        looping = ~np.isin(group, np.concatenate([group[leaves], group[chain.can_end]]))

    passing = sparse.diags_array(gamma * ~looping, dtype=float) @ step
    equations = splu((sparse.eye_array(states) - passing).tocsc())
    result: Floats = equations.solve(np.where(looping[:, None], 0.0, per_step))

    for column, amounts in enumerate(per_step.T):
        for sign in (1, -1):
            paying = np.flatnonzero(looping & (sign * amounts > 0))
            if len(paying):
                reaches = np.isfinite(dijkstra(step.T, indices=paying, min_only=True))
                with np.errstate(invalid="ignore"):  # Endless gains and losses make NaN.
                    result[reaches, column] += sign * np.inf
    return result
