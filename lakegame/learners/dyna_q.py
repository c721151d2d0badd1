"""Dyna-Q (Sutton and Barto, 8.2), with a model that counts outcomes so that it is right on ice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lakegame.learners.dice import SIDES, learner_rolls, one_of
from lakegame.learners.exploring import Rates, alpha_for
from lakegame.learners.learner import Learner, Setting, Sizes, Wording
from lakegame.learners.q_learning import q_target
from lakegame.learners.rule import rule
from lakegame.learners.table import Floats, Ints, Table, Transition, move_towards, recalled

REAL, IMAGINED = range(2)
MOST_PLANNING_STEPS = 200


class LearnedModel(NamedTuple):
    """What has come of each state and action, and how often. Indexed [state, action, outcome]."""

    counts: Ints
    next_states: NDArray[np.uint32]
    rewards: Floats
    ends: NDArray[np.bool_]
    tried_states: NDArray[np.uint32]
    """With `tried_actions`, a list of the pairs that it has tried."""
    tried_actions: NDArray[np.uint8]
    tried: Ints
    """The length of that list."""


def memory(q: Floats, sizes: Sizes) -> LearnedModel:
    shape = (*q.shape, sizes.outcomes)
    return LearnedModel(
        counts=np.zeros(shape, np.int64),
        next_states=np.zeros(shape, np.uint32),
        rewards=np.zeros(shape),
        ends=np.zeros(shape, bool),
        tried_states=np.zeros(q.size, np.uint32),
        tried_actions=np.zeros(q.size, np.uint8),
        tried=np.zeros(1, np.int64),
    )


@rule
def learn(table: Table, step: Transition, rates: Rates, model: LearnedModel) -> None:
    """Learn from the real step as Q-learning does, and then from steps that the model imagines."""
    target = q_target(table, step, rates.gamma)
    move_towards(table, step.state, step.action, target, rates.alpha, REAL)
    remember(model, step)
    (planning_steps,) = rates.own
    for turn in range(int(planning_steps)):
        dream = imagine(model, learner_rolls(step.dice, turn))
        alpha = alpha_for(table, dream.state, dream.action, rates)
        target = q_target(table, dream, rates.gamma)
        move_towards(table, dream.state, dream.action, target, alpha, IMAGINED)


@rule
def remember(model: LearnedModel, step: Transition) -> None:
    state, action = step.state, step.action
    if model.counts[state, action, 0] == 0:
        model.tried_states[model.tried[0]], model.tried_actions[model.tried[0]] = state, action
        model.tried[0] += 1
    for outcome in range(model.counts.shape[2]):
        at = (state, action, outcome)
        if model.counts[at] == 0:
            model.next_states[at], model.rewards[at] = step.next_state, step.reward
            model.ends[at] = step.terminated
        known = (model.next_states[at], model.rewards[at], model.ends[at])
        if known == (step.next_state, step.reward, step.terminated):
            model.counts[at] += 1
            return


@rule
def imagine(model: LearnedModel, rolls: tuple[int, int]) -> Transition:
    """A pair that was tried, and one of its outcomes, each as often as it really came."""
    pair = one_of(model.tried[0], rolls[0])
    state, action = model.tried_states[pair], model.tried_actions[pair]
    total = 0
    for each in range(model.counts.shape[2]):
        total += model.counts[state, action, each]
    left, outcome = int(rolls[1] / SIDES * total), 0
    for each in range(model.counts.shape[2] - 1):
        left -= model.counts[state, action, each]
        outcome += int(left >= 0)
    at = (state, action, outcome)
    return recalled(state, action, model.rewards[at], model.next_states[at], model.ends[at])


def is_sound(model: LearnedModel, states: int, actions: int) -> bool:
    furthest = max(model.next_states.max(), model.tried_states.max())
    in_world = furthest < states and model.tried_actions.max() < actions
    listed = model.tried[0] == np.count_nonzero(model.counts[..., 0])
    return bool(in_world and listed and model.counts.min() >= 0)


PLANNING_STEPS = Setting(
    name="planning_steps",
    symbol="n",
    about="the planning steps: how many steps it imagines after each real one",
    default=10,
    stops=(0, 1, 2, 5, 10, 20, 50, 100, MOST_PLANNING_STEPS),
    whole=True,
)

LEARNER = Learner(
    name="dyna-q",
    title="Dyna-Q",
    about="It remembers what its moves led to, and also learns from moves that it only imagines.",
    learn=learn,
    wordings=(Wording("best next"), Wording("best next", imagined=True)),
    memory=memory,
    most_updates=lambda _: 1 + MOST_PLANNING_STEPS,
    settings=(PLANNING_STEPS,),
    is_sound=is_sound,
    # Each value is updated many times for each try, so α must be smaller to average luck out.
    defaults={
        "zeros": {"alpha": "0.1:0.001", "decay_over": 0.8},
        "optimistic": {"alpha": "0.1:0.001", "epsilon": "0.3:0.05"},
        "costs": {"episodes": 20_000, "alpha": "visits:30", "epsilon": "0.1:0"},
    },
)
