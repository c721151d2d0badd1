"""The usual wrong ways to write the Q-learning update, and the values that each would give."""

from collections.abc import Callable
from typing import NamedTuple


class Update(NamedTuple):
    """A transition, and the rows of the table as they were before it was learned from."""

    step: int
    state: int
    action: int
    reward: float
    next_state: int
    terminated: bool
    truncated: bool
    row: list[float]
    next_row: list[float]

    @property
    def old(self) -> float:
        return self.row[self.action]

    def target(self, gamma: float, future: float | None = None) -> float:
        if self.terminated:
            return self.reward
        return self.reward + gamma * (max(self.next_row) if future is None else future)


Targets = Callable[[Update, float], list[float]]
Values = Callable[[float, float, float], float]

# From an update and gamma, the targets that the slip could have aimed at.
WRONG_TARGETS: dict[str, Targets] = {
    "the future is dropped on a time-out; only `terminated` should drop it": lambda u, g: [
        u.reward if u.truncated else u.target(g)
    ],
    "the future is kept after the end; when `terminated`, the target is just the reward": (
        lambda u, g: [u.reward + g * max(u.next_row)]
    ),
    "the maximum is over the wrong row: the old state's, not the next one's": lambda u, g: [
        u.target(g, max(u.row)),
        u.reward + g * max(u.row),
    ],
    "the maximum starts at 0, so it cannot be negative": lambda u, g: [
        u.target(g, max(0, *u.next_row))
    ],
    "a term is missing: the future, gamma * max(q[next_state])": lambda u, _: [u.reward],
    "a term is missing: the reward": lambda u, g: [u.target(g) - u.reward],
    "a term is missing: gamma": lambda u, _: [u.target(1)],
    "a bracket is misplaced: gamma multiplies only the maximum, not `- q[state, action]`": (
        lambda u, g: [u.target(g) + (1 - g) * u.old, u.target(g)][: 1 + u.terminated]
    ),
    "it uses argmax, the best action's number, in place of max": lambda u, g: [
        u.target(g, u.next_row.index(max(u.next_row)))
    ],
    "this is SARSA: it uses the next action's value in place of the maximum": lambda u, g: [
        u.target(g, value) for value in u.next_row
    ],
}
# From the old value, the right target and alpha, the value that the slip would write.
WRONG_SUMS: dict[str, Values] = {
    "a term is missing: `- q[state, action]` inside the brackets, or the (1 - alpha)": (
        lambda old, target, alpha: old + alpha * target
    ),
    "a term is missing: the old value; use += or add q[state, action]": (
        lambda old, target, alpha: alpha * (target - old)
    ),
    "a term is missing: (1 - alpha) * q[state, action]": lambda _, target, alpha: alpha * target,
    "a term is missing: alpha": lambda _, target, __: target,
    "alpha and 1 - alpha are swapped": lambda old, target, alpha: target + alpha * (old - target),
    "the error has the wrong sign": lambda old, target, alpha: old - alpha * (target - old),
}
