"""A Gymnasium wrapper that checks each update of someone's own Q-learning loop."""

from collections import deque
from typing import Any, SupportsFloat

import numpy as np
from gymnasium import Env, Wrapper
from gymnasium.spaces import Discrete

from lakegame.analysis.check.exploration import Exploration
from lakegame.analysis.check.mistakes import WRONG_SUMS, WRONG_TARGETS, Update
from lakegame.analysis.check.watched import Watched
from lakegame.errors import InputError, number


class WrongUpdate(AssertionError):
    """The first update that was not Q-learning's."""

    def __init__(self, step: int, expected: float, found: float, slip: str, message: str) -> None:
        super().__init__(message)
        self.step, self.expected, self.found, self.slip = step, expected, found, slip


def check(
    env: Env[Any, Any], q: Any, alpha: float | None = None, gamma: float | None = None
) -> "Checked":
    """Wrap an environment, to raise `WrongUpdate` at the loop's first wrong update of `q`.

    Leave alpha out if the loop changes it; a value must then only move towards its target.
    """
    if gamma is None:
        raise InputError("Give the loop's discount, as in lakegame.check(env, q, gamma=0.99).")
    return Checked(
        env,
        q,
        None if alpha is None else number("alpha", alpha, 0, 1),
        number("gamma", gamma, 0, 1),
    )


class Checked(Wrapper[Any, Any, Any, Any]):
    """An update is made after `step` returns, so it is checked at the next call."""

    only_watches = True

    def __init__(self, env: Env[Any, Any], q: Any, alpha: float | None, gamma: float) -> None:
        super().__init__(env)
        states, actions = env.observation_space, env.action_space
        if not (isinstance(states, Discrete) and isinstance(actions, Discrete)):
            raise InputError("A Q-table needs an environment with Discrete states and actions.")
        self._table = Watched(q, int(states.n), int(actions.n))
        self._alpha, self._gamma = alpha, gamma
        self._exploration = Exploration(int(actions.n))
        self._steps = self._episodes = self._changes = self._state = self._first_state = 0
        self._pending: Update | None = None
        self._skipped: Update | None = None
        """An update that did not come. If none of its episode's do, that is a test game."""
        self._learning = False
        self._right: deque[tuple[Update, float]] = deque(maxlen=300)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._verify()
        self._skipped, self._learning = None, False
        result = self.env.reset(seed=seed, options=options)
        self._state = self._first_state = int(result[0])
        self._episodes += 1
        return result

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        self._verify()
        result = self.env.step(action)
        state, action, self._state = self._state, int(action), int(result[0])
        row, next_row = self._table.rows[state], self._table.rows[self._state]
        self._steps += 1
        self._pending = Update(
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
        self._exploration.note(row, action)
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
        return "\n".join([seen, *self._exploration.lines()])

    def _verify(self) -> None:
        update, self._pending = self._pending, None
        if update is None:
            return
        found, target = self._table.take(update.state, update.action), update.target(self._gamma)
        right = self._fits(update.old, target, found)
        if stray := self._table.stray(thorough=not right):
            raise self._wrong_cell(update, found, *stray)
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
            return abs(old + self._alpha * (target - old) - found) <= slack
        # No change at all is taken for an alpha too small to show, but only if it could be.
        moved = found != old or abs(target - old) <= 1e4 * slack
        return moved and min(old, target) - slack <= found <= max(old, target) + slack

    def _likely_slips(self, update: Update, found: float) -> list[str]:
        """Those that give this value, and would also have given the right ones before it."""
        gamma, alpha, seen = self._gamma, self._alpha, [(update, found), *self._right]
        slips = [
            slip
            for slip, targets in WRONG_TARGETS.items()
            if all(
                any(self._fits(u.old, t, new) or t == u.old == new for t in targets(u, gamma))
                for u, new in seen
            )
        ]
        return slips + [
            slip
            for slip, value in WRONG_SUMS.items()
            if alpha is not None
            and all(
                np.isclose(value(u.old, u.target(gamma), alpha), new, 1e-5, 0) for u, new in seen
            )
        ]

    def _wrong_value(self, update: Update, found: float) -> WrongUpdate:
        slips = self._likely_slips(update, found)
        unknown = "none of the usual ones; the loop may use another alpha, gamma or reward"
        return self._wrong(update, found, "; or ".join(slips[:3]) or unknown)

    def _not_learned(self, update: Update) -> WrongUpdate:
        slips = self._likely_slips(update, update.old)[:3]
        if update.terminated:
            slips.insert(
                0, "the update is skipped on an episode's last step; make it before `break`"
            )
        if not self._changes:
            none = "no update was made: the loop changes another table, or this is a test game, "
            slips.insert(int(update.terminated), none + "which belongs before check()")
        return self._wrong(update, update.old, "; or ".join(slips) or "the update is skipped")

    def _wrong_cell(self, update: Update, found: float, state: int, action: int) -> WrongUpdate:
        slip = f"the wrong cell was written: q[{state}, {action}] changed"
        if state == self._first_state != update.state and action == update.action:
            slip = (
                f"the state is never advanced (state = next_state), so q[{state}, {action}] changed"
            )
        elif state == update.next_state != update.state:
            slip += "; the update belongs to the state before the step"
        return self._wrong(update, found, slip)

    def _wrong(self, update: Update, found: float, slip: str) -> WrongUpdate:
        if self._table.whole_numbers:
            slip = "it is an integer table, which cuts off each update; make it with dtype=float"
        old, target = update.old, update.target(self._gamma)
        expected = target if self._alpha is None else old + self._alpha * (target - old)
        should = (
            f"move from {old:.8g} towards {target:.8g}"
            if self._alpha is None
            else f"go from {old:.8g} to {expected:.8g}"
        )
        ending = ", terminated" * bool(update.terminated) + ", truncated" * bool(update.truncated)
        message = (
            f"Step {update.step:,}: from state {update.state}, action {update.action} led to state "
            f"{update.next_state} with reward {update.reward:g}{ending}.\n"
            f"Expected q[{update.state}, {update.action}] to {should}, but found {found:.8g}.\n"
            f"Likely slip: {slip}."
        )
        self._table.catch_up()
        return WrongUpdate(update.step, expected, found, slip, message)
