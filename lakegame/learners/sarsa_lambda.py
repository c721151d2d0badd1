"""SARSA(λ) with replacing traces (Sutton and Barto, 12.7)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.learners.exploring import Rates, alpha_for
from lakegame.learners.learner import Learner, Setting, Sizes, Wording
from lakegame.learners.rule import rule
from lakegame.learners.sarsa import sarsa_target
from lakegame.learners.table import Change, Floats, Table, Transition, record, set_q

FADED = 1e-6
"""A trace below this is dropped, so that a step need not go through the whole table."""


class Traces(NamedTuple):
    """The pairs that have a trace, the oldest first."""

    states: NDArray[np.uint32]
    actions: NDArray[np.uint8]
    strengths: Floats
    length: NDArray[np.uint32]


def memory(q: Floats, sizes: Sizes) -> Traces:
    room = sizes.episode_steps
    states, actions = np.zeros(room, np.uint32), np.zeros(room, np.uint8)
    return Traces(states, actions, np.zeros(room), np.zeros(1, np.uint32))


@rule
def learn(table: Table, step: Transition, rates: Rates, traces: Traces) -> None:
    """Take SARSA's error, and correct every recent pair by it, each as far as its trace goes."""
    target = sarsa_target(table, step, rates.gamma)
    error = target.value - table.q[step.state, step.action]

    (trace_decay,) = rates.own
    fade_and_mark(traces, rates.gamma * trace_decay, step.state, step.action)
    for index in range(int(traces.length[0]) - 1, -1, -1):
        state, action, trace = traces.states[index], traces.actions[index], traces.strengths[index]
        alpha, old = alpha_for(table, state, action, rates), table.q[state, action]
        new = old + alpha * trace * error
        turned = set_q(table, state, action, new)
        record(table, Change(state, action, 0, old, new, alpha, trace, turned), target)

    if step.terminated or step.truncated:
        traces.length[0] = 0


@rule
def fade_and_mark(traces: Traces, decay: float, state: int, action: int) -> None:
    """Multiply every trace by γλ, and give this pair a trace of 1 in place of any that it had."""
    count, kept = int(traces.length[0]), 0
    for index in range(1 if count == len(traces.states) else 0, count):
        old_state, old_action = traces.states[index], traces.actions[index]
        strength = traces.strengths[index] * decay
        traces.states[kept], traces.actions[kept] = old_state, old_action
        traces.strengths[kept] = strength
        # Counting the ones that stay is much quicker here than an `if`.
        replaced = (old_state == state) & (old_action == action)
        kept += int((strength >= FADED) & (not replaced))
    traces.states[kept], traces.actions[kept], traces.strengths[kept] = state, action, 1.0
    traces.length[0] = kept + 1


def strengths(traces: Traces) -> dict[tuple[int, int], float]:
    count = traces.length[0]
    pairs = zip(traces.states[:count].tolist(), traces.actions[:count].tolist(), strict=True)
    return dict(zip(pairs, traces.strengths[:count].tolist(), strict=True))


def is_sound(traces: Traces, states: int, actions: int) -> bool:
    in_world = traces.states.max() < states and traces.actions.max() < actions
    return bool(in_world and traces.length[0] <= len(traces.states))


TRACE_DECAY = Setting(
    name="trace_decay",
    symbol="λ",
    about="the trace decay: how far back along the trail each error reaches",
    default=0.9,
    stops=(0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1),
)

LEARNER = Learner(
    name="sarsa-lambda",
    title="SARSA(λ)",
    about="Like SARSA, but each error also corrects the steps before, less the older they are.",
    learn=learn,
    wordings=(Wording("its next choice Q{next}", by_trace=True),),
    memory=memory,
    most_updates=lambda sizes: sizes.episode_steps,
    settings=(TRACE_DECAY,),
    chooses_ahead=True,
    on_policy=True,
    traces=strengths,
    is_sound=is_sound,
    defaults={
        "unknown": {"alpha": "0.03:0.0003", "epsilon": "0.5:0", "decay_over": 0.8},
        "zeros": {"episodes": 100_000, "alpha": "visits:100"},
        "optimistic": {
            "episodes": 300_000,
            "alpha": "0.03:0.0003",
            "epsilon": "0.1:0.01",
            "decay_over": 0.5,
        },
        # With a long trace, one fall lowers every value on the way, and it avoids the edge.
        "costs": {"episodes": 20_000, "alpha": "0.03:0.001", "epsilon": 0, "trace_decay": 0.2},
    },
)
