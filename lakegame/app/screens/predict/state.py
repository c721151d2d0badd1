"""Predict: the class works out the next update before it is shown."""

import math
from collections.abc import Iterator

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import Workspace
from lakegame.errors import InputError
from lakegame.learners.learner import Update
from lakegame.training.run import Run
from lakegame.training.step import Step

PATIENCE = 5_000_000  # Steps; about a tenth of a second.
MOST_UPDATES = 1000
LONGEST_ANSWER = 12


class Predict(Mode):
    """While the question is open, the run stands just before the step, so nothing gives it away."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.world = workspace, workspace.world
        self.right = self.asked = 0
        self.typed = ""
        self.next_question()

    @property
    def answer(self) -> float | None:
        try:
            answer = float(self.typed.replace(",", "."))
        except ValueError:
            return None
        return answer if math.isfinite(answer) else None

    @property
    def correct(self) -> bool:
        return self.answer is not None and abs(self.answer - self.asked_about.new) <= _slack(
            self.asked_about
        )

    def commands(self) -> Iterator[Command]:
        if self.revealed:
            yield Command(
                "enter", "The next update that changes something", self.next_question, "next"
            )
        else:
            yield Command("enter", "Reveal the working", self.reveal, "reveal")

    def takes(self, key: str) -> bool:
        return not self.revealed and (len(key) == 1 or key in ("backspace", "space"))

    def type(self, key: str) -> None:
        if key != "space":
            self.write(self.typed[:-1] if key == "backspace" else self.typed + key)

    def write(self, answer: str) -> None:
        if not self.revealed:
            self.typed = answer[:LONGEST_ANSWER].replace("−", "-")

    def next_question(self) -> None:
        ahead = self.workspace.run.fork()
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
        self.step, self.asked_about, self.trail = step, step.updates[0], ahead.trail
        self.workspace.run.seek(ahead.steps - 1)
        self.typed, self.revealed = "", False

    def reveal(self) -> None:
        if self.typed and self.answer is None:
            raise InputError(f"{self.typed} is not a number. Write it as 0.62, .62 or 0,62.")
        self.workspace.run.advance()
        self.revealed = True
        self.asked += bool(self.typed)
        self.right += self.correct


def _slack(update: Update) -> float:
    """Two decimals are enough, or two digits of a small value."""
    return (
        0.0065 if abs(update.new) >= 0.1 else max(0.051 * abs(update.new), 0.01 * abs(update.old))
    )
