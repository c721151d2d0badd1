"""Updates to work by hand, drawn from real runs, and different for each student."""

from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from lakegame.base.errors import InputError
from lakegame.learners.table import Transition, corrected, td_target
from lakegame.training.run import Run
from lakegame.worlds.world import Move, World

MOST_STUDENTS, MOST_PROBLEMS = 500, 6
UPDATES_TRIED, WINS_TRIED = 3000, 10
TOO_FEW = "This world does not give so many different sums. Try fewer students."
SEARCH = 2_000_000  # Steps within which the next such step must come.


class Problem(NamedTuple):
    """Values are rounded as they are printed, and the answer is worked from those."""

    move: Move
    truncated: bool
    alpha: Decimal
    gamma: Decimal
    row: tuple[Decimal, ...]
    next_row: tuple[Decimal, ...]
    next_action: int | None
    """SARSA's. Q-learning takes the best."""

    @property
    def future(self) -> Decimal:
        return max(self.next_row) if self.next_action is None else self.next_row[self.next_action]

    @property
    def reward(self) -> Decimal:
        return as_typed(self.move.reward)

    @property
    def old(self) -> Decimal:
        return self.row[self.move.action]

    @property
    def answer(self) -> Decimal:
        """The learners' own rules are plain Python, and so can work in exact decimals."""
        exact: Any = (self.reward, self.gamma, self.future, self.old, self.alpha)
        reward, gamma, future, old, alpha = exact
        move = self.move
        step = Transition(move.state, move.action, reward, move.next_state, move.terminated)
        return Decimal(corrected(old, td_target(step, gamma, future).value, alpha))


def as_typed(number: float) -> Decimal:
    return Decimal(f"{number:.10g}")


def as_printed(value: float) -> Decimal:
    return Decimal(f"{round(value, 2) + 0.0:.2f}")


def draw_sheets(
    world: World,
    students: int,
    problems: int,
    seed: int,
    alpha: float,
    gamma: float,
    algorithm: str,
) -> list[list[Problem]]:
    used: set[tuple[object, ...]] = set()
    dice = np.random.default_rng(seed)
    sheets = []
    for _ in range(students):
        run = Run(
            world,
            algorithm=algorithm,
            alpha=alpha,
            gamma=gamma,
            epsilon=0.5,
            seed=int(dice.integers(2**62)),
        )
        # Zeros give nothing to work out until a win, which also shows the future being left out.
        win = None if run.settings.initial_q else _draw(run, used, "reward", WINS_TRIED)
        sheet = [win] if win else []
        while len(sheet) < problems:
            run.advance(int(dice.integers(20, 400)))
            if (problem := _draw(run, used, "value", UPDATES_TRIED)) is None:
                raise InputError(TOO_FEW)
            sheet.append(problem)
        sheets.append([sheet[index] for index in dice.permutation(problems)])
    return sheets


def _draw(run: Run, used: set[tuple[object, ...]], event: str, attempts: int) -> Problem | None:
    """The next such step whose sum is worth doing, and is on no other sheet."""
    for _ in range(attempts):
        if not run.advance(SEARCH, until=event):
            break
        problem = _latest(run)
        key = (problem.old, problem.future, problem.reward, problem.move.terminated)
        if key not in used and abs(problem.answer - problem.old) >= Decimal("0.01"):
            used.add(key)
            return problem
    return None


def _latest(run: Run) -> Problem:
    step = run.last_step
    assert step
    move, q = step.move, run.q
    q[move.state, move.action] = step.updates[0].old
    row, next_row = (tuple(map(as_printed, q[state])) for state in (move.state, move.next_state))
    next_action = step.updates[0].source_action if run.settings.learner.chooses_ahead else None
    rates = as_typed(step.alpha), as_typed(step.gamma)
    return Problem(move, step.truncated, *rates, row, next_row, next_action)
