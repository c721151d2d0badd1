"""SARSA (Sutton and Barto, 6.4)."""

from lakegame.learners.exploring import Rates
from lakegame.learners.learner import Learner, NoMemory, Wording
from lakegame.learners.rule import rule
from lakegame.learners.table import Table, Target, Transition, move_towards, td_target


@rule
def learn(table: Table, step: Transition, rates: Rates, memory: NoMemory) -> None:
    """Count on the action that is really taken next, even an exploring one."""
    target = sarsa_target(table, step, rates.gamma)
    move_towards(table, step.state, step.action, target, rates.alpha)


@rule
def sarsa_target(table: Table, step: Transition, gamma: float) -> Target:
    """R + γ × Q(S′, A′)."""
    return td_target(step, gamma, table.q[step.next_state, step.next_action], step.next_action)


# It learns the best way to play while exploring, which is the best way only once exploring ends.
DEFAULTS = {
    "zeros": {"episodes": 100_000, "alpha": "0.1:0.001", "epsilon": "0.5:0", "decay_over": 0.8},
    "optimistic": {"episodes": 100_000, "alpha": "0.1:0.003", "epsilon": 0},
    # ε must reach 0 early, before random falls have taught it to avoid the edge.
    "costs": {"episodes": 20_000, "alpha": "0.03:0.001", "epsilon": "0.1:0", "decay_over": 0.02},
    "unknown": {"alpha": "0.1:0.001", "epsilon": "0.5:0", "decay_over": 0.8},
}

LEARNER = Learner(
    name="sarsa",
    title="SARSA",
    about="It counts on the value of the action that it really takes next.",
    learn=learn,
    wordings=(Wording("its next choice Q{next}"),),
    chooses_ahead=True,
    on_policy=True,
    defaults=DEFAULTS,
)
