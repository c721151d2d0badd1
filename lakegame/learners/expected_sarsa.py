"""Expected SARSA (Sutton and Barto, 6.6)."""

from lakegame.learners import sarsa
from lakegame.learners.exploring import Rates, mean_q
from lakegame.learners.learner import Learner, NoMemory, Wording
from lakegame.learners.rule import rule
from lakegame.learners.table import Table, Transition, move_towards, td_target


@rule
def learn(table: Table, step: Transition, rates: Rates, memory: NoMemory) -> None:
    """Count on the mean over all that might be done next."""
    target = td_target(step, rates.gamma, mean_q(table, step.next_state, rates))
    move_towards(table, step.state, step.action, target, rates.alpha)


LEARNER = Learner(
    name="expected-sarsa",
    title="Expected SARSA",
    about="It counts on the mean next value, weighted by each action's chance.",
    learn=learn,
    wordings=(Wording("mean next, weighted by chance"),),
    on_policy=True,
    defaults=sarsa.DEFAULTS,
)
