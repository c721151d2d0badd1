"""Predict: the class works out the next update or backup before it is shown."""

import math
from collections.abc import Callable, Iterator

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.screens.predict.questions import Problem, slack
from lakegame.errors import InputError

LONGEST_ANSWER = 12


class Predict(Mode):
    def __init__(self, next_problem: Callable[[], Problem]) -> None:
        self._next_problem = next_problem
        self.right = self.asked = 0
        self.typed, self.revealed = "", False
        self.next_question()
        self.world = self.problem.before.scene.world

    @property
    def answer(self) -> float | None:
        # A comma is a decimal point, unless the sum itself runs into thousands.
        comma = "" if abs(self.problem.new) >= 1000 else "."
        try:
            answer = float(self.typed.replace(",", comma))
        except ValueError:
            return None
        return answer if math.isfinite(answer) else None

    @property
    def correct(self) -> bool:
        old, new = self.problem.old, self.problem.new
        return self.answer is not None and abs(self.answer - new) <= slack(old, new)

    def commands(self) -> Iterator[Command]:
        if self.revealed:
            yield Command("enter", "The next question", self.next_question, "next")
        else:
            yield Command("enter", "Reveal the working", self.reveal, "reveal")

    def takes(self, key: str) -> bool:
        is_typing = len(key) == 1 or key in ("backspace", "space")
        return is_typing and not self.revealed and key not in ("<", ">")  # They turn pages.

    def type(self, key: str) -> None:
        if key != "space":
            self.write(self.typed[:-1] if key == "backspace" else self.typed + key)

    def write(self, answer: str) -> None:
        if not self.revealed:
            self.typed = answer[:LONGEST_ANSWER].replace("−", "-")

    def next_question(self) -> None:
        self.problem = self._next_problem()
        self.typed, self.revealed = "", False

    def reveal(self) -> None:
        if self.typed and self.answer is None:
            raise InputError(f"{self.typed} is not a number. Write it as 0.62, .62 or 0,62.")
        self.problem.take_the_step()
        self.revealed = True
        self.asked += bool(self.typed)
        self.right += self.correct
