"""Every-visit Monte Carlo control with a step size (Sutton and Barto, 5.4 and equation 6.1)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.learners.exploring import Rates
from lakegame.learners.learner import Learner, Sizes, Wording
from lakegame.learners.rule import rule
from lakegame.learners.table import (
    Floats,
    Table,
    Transition,
    max_q,
    move_towards,
    recalled,
    td_target,
)

RETURN, CUT_SHORT = range(2)


class EpisodeSoFar(NamedTuple):
    states: NDArray[np.uint32]
    actions: NDArray[np.uint8]
    rewards: Floats
    alphas: Floats
    length: NDArray[np.uint32]


def memory(q: Floats, sizes: Sizes) -> EpisodeSoFar:
    room = sizes.episode_steps
    states, actions = np.zeros(room, np.uint32), np.zeros(room, np.uint8)
    return EpisodeSoFar(states, actions, np.zeros(room), np.zeros(room), np.zeros(1, np.uint32))


@rule
def learn(table: Table, step: Transition, rates: Rates, episode: EpisodeSoFar) -> None:
    """Wait for the end. Then move each value on the way towards the return that followed it."""
    remember(episode, step, rates.alpha)
    steps = int(episode.length[0])
    if not (step.terminated or step.truncated or steps == len(episode.states)):
        return

    # A game that was cut short has no whole return, so the best value there stands for the rest.
    next_state, terminated = step.next_state, step.terminated
    later_return, kind = max_q(table, next_state), CUT_SHORT
    for time in range(steps - 1, -1, -1):
        state, action = episode.states[time], episode.actions[time]
        past_step = recalled(state, action, episode.rewards[time], next_state, terminated)
        target = td_target(past_step, rates.gamma, later_return)  # G ← R + γ × G
        move_towards(table, state, action, target, episode.alphas[time], kind)
        next_state, terminated = state, False
        later_return, kind = target.value, RETURN
    episode.length[0] = 0


@rule
def remember(episode: EpisodeSoFar, step: Transition, alpha: float) -> None:
    time = episode.length[0]
    episode.states[time], episode.actions[time] = step.state, step.action
    episode.rewards[time], episode.alphas[time] = step.reward, alpha
    episode.length[0] = time + 1


def waiting(episode: EpisodeSoFar) -> dict[tuple[int, int], float]:
    steps = episode.length[0]
    pairs = zip(episode.states[:steps].tolist(), episode.actions[:steps].tolist(), strict=True)
    return dict.fromkeys(pairs, 1.0)


def is_sound(episode: EpisodeSoFar, states: int, actions: int) -> bool:
    in_world = episode.states.max() < states and episode.actions.max() < actions
    return bool(in_world and episode.length[0] < len(episode.states))


LEARNER = Learner(
    name="monte-carlo",
    title="Monte Carlo",
    about="It waits for the episode's end, and learns from the return that really came.",
    learn=learn,
    wordings=(Wording("return from there"), Wording("best next")),
    memory=memory,
    most_updates=lambda sizes: sizes.episode_steps,
    on_policy=True,
    traces=waiting,
    is_sound=is_sound,
    # Whole returns are noisy, so it needs many of them.
    defaults={
        "unknown": {"alpha": "0.03:0.001", "epsilon": "0.5:0", "decay_over": 0.8},
        "zeros": {"episodes": 200_000, "alpha": "visits:30"},
        "optimistic": {"episodes": 200_000, "alpha": "0.03:0.001", "epsilon": "0.1:0"},
        "costs": {"episodes": 20_000, "alpha": "0.03:0.001", "epsilon": "0.1:0", "decay_over": 0.8},
    },
)
