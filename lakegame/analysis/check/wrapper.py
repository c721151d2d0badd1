"""A Gymnasium wrapper that checks each update of someone's own Q-learning loop."""

from collections import deque
from typing import Any, NamedTuple, SupportsFloat

import numpy as np
from gymnasium import Env, Wrapper
from gymnasium.spaces import Discrete

from lakegame.analysis.check.judging.choices import MOST_JUDGED, ActionsTaken, exploring_in_words
from lakegame.analysis.check.judging.mistakes import (
    FUTURE_KEPT,
    IN_THE_TARGET,
    MISTAKES,
    USUAL_NAMES,
    Formula,
    harmless_endings,
)
from lakegame.analysis.check.judging.mistakes import right as right_update
from lakegame.analysis.check.judging.updates import Updates
from lakegame.analysis.check.spying.watched import Watched
from lakegame.base.errors import InputError, number
from lakegame.learners.table import Transition, corrected, td_target
from lakegame.worlds.model import Flags, Floats

CELLS_PER_STEP = 4000  # An array is compared in full this often; other tables a hundredth as often.
SARSA = "this is SARSA: it uses the next action's value in place of the maximum"
NO_UPDATE = (
    "no update was made: the loop changes another table, this is a test game, which belongs "
    "before check(), or it learns later, as Monte Carlo does, which `lakegame check` can follow"
)


class SeenStep(NamedTuple):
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

    def target(self, gamma: float) -> float:
        step = Transition(self.state, self.action, self.reward, self.next_state, self.terminated)
        return td_target(step, gamma, max(self.next_row)).value


class WrongUpdate(AssertionError):
    """The first update that was not Q-learning's."""

    def __init__(self, step: int, expected: float, found: float, slip: str, message: str) -> None:
        super().__init__(message)
        self.step, self.expected, self.found, self.slip = step, expected, found, slip

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.step, self.expected, self.found, self.slip, str(self))


def check(
    env: Env[Any, Any], q: Any, alpha: float | None = None, gamma: float | None = None
) -> "CheckedEnv":
    """Wrap an environment, to raise `WrongUpdate` at the loop's first wrong update of `q`.

    Leave alpha out if the loop changes it; a value must then only move towards its target.
    """
    if gamma is None:
        raise InputError("Give the loop's discount, as in lakegame.check(env, q, gamma=0.99).")
    return CheckedEnv(
        env,
        q,
        None if alpha is None else number("alpha", alpha, 0, 1),
        number("gamma", gamma, 0, 1),
    )


class CheckedEnv(Wrapper[Any, Any, Any, Any]):
    """An update is made after `step` returns, so it is checked at the next call."""

    only_watches = True

    def __init__(self, env: Env[Any, Any], q: Any, alpha: float | None, gamma: float) -> None:
        super().__init__(env)
        states, actions = env.observation_space, env.action_space
        if not (isinstance(states, Discrete) and isinstance(actions, Discrete)):
            raise InputError("A Q-table needs an environment with Discrete states and actions.")
        self._table = Watched(q, int(states.n), int(actions.n))
        if self._table.shares_rows:
            raise InputError(
                "All of q's rows are one list, as [[0] * 4] * 16 makes. Use numpy.zeros."
            )
        cells = int(states.n * actions.n) * (1 if self._table.is_array else 100)
        self._period = 1 + cells // CELLS_PER_STEP
        self._inner: Any = env.unwrapped
        self._alpha, self._gamma = alpha, gamma
        self._choices: list[tuple[list[float], int]] = []
        self._every = 1
        """The rows and actions of every so many steps."""
        self._largest_reward, self._mask = 0.0, None
        self._steps = self._episodes = self._changes = self._state = self._first_state = 0
        self._pending: SeenStep | None = None
        self._skipped: SeenStep | None = None
        """An update that did not come. If none of its episode's do, that is a test game."""
        self._learning = False
        self._inner_state: int | None = None
        """The environment's own `s`, through which a loop may set its start."""
        self._right: deque[tuple[SeenStep, float]] = deque(maxlen=300)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._verify()
        self._skipped, self._learning = None, False
        result = self.env.reset(seed=seed, options=options)
        self._state = self._first_state = int(result[0])
        self._inner_state = getattr(self._inner, "s", None)
        self._episodes += 1
        return result

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        self._verify()
        if self._inner_state is not None and self._inner.s != self._inner_state:
            self._state = self._first_state = int(self._inner.s)
        result = self.env.step(action)
        self._inner_state = getattr(self._inner, "s", None)
        state, action, self._state = self._state, int(action), int(result[0])
        row, next_row = self._table.rows[state], self._table.rows[self._state]
        self._steps += 1
        self._pending = SeenStep(
            self._steps,
            state,
            action,
            float(result[1]),
            self._state,
            result[2],
            result[3],
            row,
            next_row,
        )
        self._largest_reward = max(self._largest_reward, abs(self._pending.reward))
        self._mask = result[4].get("action_mask")
        if not self._steps % self._every:
            self._choices.append((row, action))
            if len(self._choices) == MOST_JUDGED:
                self._choices, self._every = self._choices[1::2], 2 * self._every
        return result

    def close(self) -> None:
        self.env.close()
        self._verify()

    def report(self) -> str:
        """What it saw of the updates and of the exploring."""
        self._verify()
        seen = f"{self._steps:,} steps in {self._episodes:,} episodes, and no wrong update."
        if self._changes:
            seen += f" {self._changes:,} of them changed a value."
        else:
            seen += " But no value has changed yet, so that proves little."
        rows = np.reshape([row for row, _ in self._choices], (-1, self._table.shape[1]))
        choices = ActionsTaken(rows, np.array([action for _, action in self._choices], int))
        missing, quarter = choices.never_drawn, len(rows) // 4
        early, late = choices.epsilon(slice(quarter)), choices.epsilon(slice(3 * quarter, None))
        lines = [f"Action {action} was never tried when exploring." for action in missing]
        if missing:
            lines.append("Draw with env.action_space.sample(); randint(1, 4) never gives 0.")
        return "\n".join([seen, *lines, exploring_in_words(early, late)])

    def _verify(self) -> None:
        update, self._pending = self._pending, None
        if update is None:
            return
        self._table.take(update.state, update.action)
        found = self._table.rows[update.state][update.action]
        right = self._fits(update.old, update.target(self._gamma), found)
        if not right and self._is_harmless(update, found):
            self._changes += found != update.old
            return
        if (not right or not update.step % self._period) and (strays := self._table.strays()):
            raise self._wrong_cell(update, found, *strays[0])
        if found != update.old:
            if self._skipped or not right:
                raise (
                    self._not_learned(self._skipped)
                    if self._skipped
                    else self._wrong_value(update, found)
                )
            self._changes += 1
            self._learning = True
            self._right.append((update, found))
        elif not right:
            unlearned_end = update.terminated and not self._skipped and not update.old
            if self._learning or not self._changes or unlearned_end or self._table.whole_numbers:
                raise self._not_learned(update)
            self._skipped = self._skipped or update

    def _fits(self, old: float, target: float, found: float) -> bool:
        slack = self._table.precision * (abs(old) + abs(target)) + self._table.tiny
        if self._alpha is not None:
            return abs(corrected(old, target, self._alpha) - found) <= slack
        # No change at all is taken for an alpha too small to show, but only if it could be.
        moved = found != old or abs(target - old) <= 1e4 * slack
        return moved and min(old, target) - slack <= found <= max(old, target) + slack

    def _is_harmless(self, update: SeenStep, found: float) -> bool:
        """Whether it differs from Q-learning in a way that `lakegame check` passes too."""
        u = self._as_updates([(update, found)])

        def ways(alpha: float) -> list[Floats]:
            found = harmless_endings(u, u.best, alpha, self._gamma, self._largest_reward)
            allowed = u.next_row if self._mask is None else u.next_row[:, self._mask != 0]
            return [*found.values(), right_update(u, allowed.max(axis=1), alpha, self._gamma)]

        ends = zip(
            ways(self._alpha or 0), ways(1 if self._alpha is None else self._alpha), strict=True
        )
        moved = self._alpha is not None or found != update.old
        return moved and any(_between(u, *pair).all() for pair in ends)

    def _as_updates(self, seen: list[tuple[SeenStep, float]]) -> Updates:
        columns = map(np.array, zip(*(update for update, _ in seen), strict=True))
        named, zeros = dict(zip(SeenStep._fields, columns, strict=True)), np.zeros(len(seen), int)
        return Updates(
            **named,
            table=zeros,
            next_action=zeros,
            other_row=named["next_row"],
            new=np.array([new for _, new in seen]),
            precision=np.full(len(seen), self._table.precision),
        )

    def _likely_slips(self, update: SeenStep, found: float) -> list[str]:
        """Those that give this value, and would also have given the right ones before it."""
        u = self._as_updates([(update, found), *self._right])

        def explains(formula: Formula, future: Floats) -> Flags:
            if self._alpha is not None:
                return u.matches(formula(u, future, self._alpha, self._gamma))
            return _between(u, *(formula(u, future, alpha, self._gamma) for alpha in (0, 1)))

        mistakes = [FUTURE_KEPT, *(IN_THE_TARGET if self._alpha is None else MISTAKES)]
        slips = [
            m.cause.format(**USUAL_NAMES) for m in mistakes if explains(m.formula, u.best).all()
        ]
        if np.any([explains(right_update, value) for value in u.next_row.T], axis=0).all():
            slips.insert(min(len(slips), 2), SARSA)
        return slips

    def _wrong_value(self, update: SeenStep, found: float) -> WrongUpdate:
        slips = self._likely_slips(update, found)
        unknown = "none of the usual ones; the loop may use another alpha, gamma or reward"
        return self._wrong(update, found, "; or ".join(slips[:3]) or unknown)

    def _not_learned(self, update: SeenStep) -> WrongUpdate:
        slips = self._likely_slips(update, update.old)[:3]
        if update.terminated:
            slips.insert(
                0, "the update is skipped on an episode's last step; make it before `break`"
            )
        if not self._changes:
            slips.insert(int(update.terminated), NO_UPDATE)
        return self._wrong(update, update.old, "; or ".join(slips) or "the update is skipped")

    def _wrong_cell(self, update: SeenStep, found: float, state: int, action: int) -> WrongUpdate:
        slip = f"the wrong cell was written: q[{state}, {action}] changed"
        if len(self._table.strays()) > 1 or found != update.old:
            slip = (
                "other values changed too, as in Monte Carlo or Dyna; `lakegame check` follows "
                "more rules"
            )
        elif state == self._first_state != update.state and action == update.action:
            slip = (
                f"the state is never advanced (state = next_state), so q[{state}, {action}] changed"
            )
        elif state == update.next_state != update.state:
            slip += "; the update belongs to the state before the step"
        return self._wrong(update, found, slip, stray=(state, action))

    def _wrong(
        self, update: SeenStep, found: float, slip: str, stray: tuple[int, int] | None = None
    ) -> WrongUpdate:
        if self._table.whole_numbers:
            slip = "it is an integer table, which cuts off each update; make it with dtype=float"
        old, target = update.old, update.target(self._gamma)
        expected = target if self._alpha is None else corrected(old, target, self._alpha)
        should = (
            f"move from {old:.8g} towards {target:.8g}"
            if self._alpha is None
            else f"go from {old:.8g} to {expected:.8g}"
        )
        ending = ", terminated" if update.terminated else ""
        if update.truncated:
            ending += ", truncated"
        differs = f"Expected q[{update.state}, {update.action}] to {should}, but found {found:.8g}."
        if stray and self._fits(old, target, found):
            differs = (
                f"q[{update.state}, {update.action}] is right, but q[{stray[0]}, {stray[1]}] "
                "changed too."
            )
        message = (
            f"Step {update.step:,}: from state {update.state}, action {update.action} led to state "
            f"{update.next_state} with reward {update.reward:g}{ending}.\n"
            f"{differs}\n"
            f"Likely slip: {slip}."
        )
        for cell in self._table.strays():
            self._table.take(*cell)
        return WrongUpdate(update.step, expected, found, slip, message)


def _between(u: Updates, one: Floats, other: Floats) -> Flags:
    return (np.minimum(one, other) - u.slack <= u.new) & (u.new <= np.maximum(one, other) + u.slack)
