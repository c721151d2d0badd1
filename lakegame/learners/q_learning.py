"""Q-learning (Sutton and Barto, 6.5)."""

from lakegame.learners.exploring import Rates
from lakegame.learners.learner import Learner, NoMemory, Wording
from lakegame.learners.rule import rule
from lakegame.learners.table import Table, Target, Transition, max_q, move_towards, td_target


@rule
def learn(table: Table, step: Transition, rates: Rates, memory: NoMemory) -> None:
    """Count on the best next action, whatever is done next."""
    move_towards(table, step.state, step.action, q_target(table, step, rates.gamma), rates.alpha)


@rule
def q_target(table: Table, step: Transition, gamma: float) -> Target:
    """R + γ × max over a of Q(S′, a)."""
    return td_target(step, gamma, max_q(table, step.next_state))


LEARNER = Learner(
    name="q-learning",
    title="Q-learning",
    about="It counts on the best next value, whatever it really does next.",
    learn=learn,
    wordings=(Wording("best next"),),
)
