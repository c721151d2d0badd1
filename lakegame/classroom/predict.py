"""Predict: the class works out the next update before it is shown."""

import math
from collections.abc import Iterator

from lakegame.errors import InputError
from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode

PATIENCE = 5_000_000  # Steps; about a tenth of a second.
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
        """Two decimals are enough, or two digits of a small value."""
        new = self.step.new
        slack = 0.0065 if abs(new) >= 0.1 else max(0.051 * abs(new), 0.01 * abs(self.step.old))
        return self.answer is not None and abs(self.answer - new) <= slack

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
        elif key in "0123456789.,-−" and len(self.typed) < LONGEST_ANSWER:
            self.typed += key.replace("−", "-")

    def next_question(self) -> None:
        run, start = self.desk.run, self.desk.run.steps
        if not run.advance(PATIENCE, until="value"):
            run.seek(start)
            raise InputError(
                f"No value changes in the next {PATIENCE:,} steps, so there is nothing to predict."
            )
        assert run.last_step
        self.step, self.trail = run.last_step, run.trail
        run.seek(run.steps - 1)
        self.typed, self.revealed = "", False

    def reveal(self) -> None:
        if self.typed and self.answer is None:
            raise InputError(f"{self.typed} is not a number. Write it as 0.62, .62 or 0,62.")
        self.desk.run.advance()
        self.revealed = True
        self.asked += bool(self.typed)
        self.right += self.correct
