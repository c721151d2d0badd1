"""Predict: the class works out the next update before it is shown."""

import math
from collections.abc import Iterator

from lakegame.errors import InputError
from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode
from lakegame.learners.learner import Update
from lakegame.training.run import Run
from lakegame.training.step import Step

PATIENCE = 5_000_000  # Steps; about a tenth of a second.
MOST_UPDATES = 1000
LONGEST_ANSWER = 12


class Predict(Mode):
    """While the question is open, the run stands just before the step, so nothing gives it away."""

    view = "predict"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world
        self.right = self.asked = 0
        self.typed = ""
        self.next_question()

    @property
    def takes_text(self) -> bool:
        return not self.revealed

    @property
    def answer(self) -> float | None:
        try:
            answer = float(self.typed.replace(",", "."))
        except ValueError:
            return None
        return answer if math.isfinite(answer) else None

    @property
    def correct(self) -> bool:
        return self.answer is not None and abs(self.answer - self.update.new) <= _slack(self.update)

    def commands(self) -> Iterator[Command]:
        if self.revealed:
            yield Command(
                "enter", "The next update that changes something", self.next_question, "next"
            )
        else:
            yield Command("enter", "Reveal the working", self.reveal, "reveal")

    def type(self, key: str) -> None:
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif len(key) == 1 and len(self.typed) < LONGEST_ANSWER:
            self.typed += key.replace("−", "-")

    def next_question(self) -> None:
        ahead = self.desk.run.fork()
        last_step = ahead.steps + PATIENCE
        for _ in range(MOST_UPDATES):
            if not ahead.advance(last_step - ahead.steps, until="value"):
                break
            step = ahead.last_step
            # The old value must not pass for the answer.
            update = step.update if step else None
            if step and update and abs(update.new - update.old) > 2 * _slack(update) > 1e-4:
                self._ask(step, ahead)
                return
        raise InputError("The next updates are too small to work out by hand. Go back, or raise α.")

    def _ask(self, step: Step, ahead: Run) -> None:
        self.step, self.update, self.trail = step, step.updates[0], ahead.trail
        self.desk.run.seek(ahead.steps - 1)
        self.typed, self.revealed = "", False

    def reveal(self) -> None:
        if self.typed and self.answer is None:
            raise InputError(f"{self.typed} is not a number. Write it as 0.62, .62 or 0,62.")
        self.desk.run.advance()
        self.revealed = True
        self.asked += bool(self.typed)
        self.right += self.correct


def _slack(update: Update) -> float:
    """Two decimals are enough, or two digits of a small value."""
    return (
        0.0065 if abs(update.new) >= 0.1 else max(0.051 * abs(update.new), 0.01 * abs(update.old))
    )
