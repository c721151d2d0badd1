"""Predict: the class works out the next update or backup before it is shown."""

import math
from collections import Counter
from collections.abc import Callable, Iterator

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.quiz import Bar, Quiz
from lakegame.app.screens.predict.questions import Prediction, slack
from lakegame.base.errors import InputError
from lakegame.base.numerals import figure

LONGEST_ANSWER, MOST_WRONG_BARS = 12, 4


class Predict(Mode, Quiz):
    def __init__(self, next_prediction: Callable[[], Prediction]) -> None:
        self._next_prediction = next_prediction
        self.right = self.asked = 0
        self.next_question()
        self.world = self.prediction.before.scene.world

    def _number(self, typed: str) -> float | None:
        # A comma is a decimal point, unless the sum itself runs into thousands.
        comma = "" if abs(self.prediction.new) >= 1000 else "."
        try:
            answer = float(typed.replace(",", comma))
        except ValueError:
            return None
        return answer if math.isfinite(answer) else None

    def _matches(self, answer: float | None, value: float) -> bool:
        return answer is not None and abs(answer - value) <= slack(self.prediction.old, value)

    @property
    def correct(self) -> bool:
        return self._matches(self._number(self.typed), self.prediction.new)

    def commands(self) -> Iterator[Command]:
        if self.revealed:
            yield Command("enter", "The next question", self.next_question, "next")
        elif self.poll and not self.poll.is_teachers:
            yield Command("enter", "Send your answer", self.submit, "send")
        else:
            yield Command("enter", "Reveal the working", self.submit, "reveal")

    def takes(self, key: str) -> bool:
        """Not the keys that turn pages, nor capitals, which a teacher needs."""
        is_typing = len(key) == 1 or key in ("backspace", "space")
        return is_typing and self.takes_answers and key not in ("<", ">") and not key.isupper()

    def type(self, key: str) -> None:
        if key != "space":
            self.write(self.typed[:-1] if key == "backspace" else self.typed + key)

    def write(self, answer: str) -> None:
        if self.takes_answers:
            self.typed = answer[:LONGEST_ANSWER].replace("−", "-")

    def next_question(self) -> None:
        self.prediction = self._next_prediction()
        self.typed, self.revealed, self.poll = "", False, None

    def submit(self) -> None:
        if self.typed and self._number(self.typed) is None:
            raise InputError(f"{self.typed} is not a number. Write it as 0.62, .62 or 0,62.")
        super().submit()

    def reveal(self) -> None:
        self.prediction.take_the_step()
        self.revealed = True
        self.asked += bool(self.typed)
        self.right += self.correct

    def bars(self, answers: list[str]) -> list[Bar]:
        """Numbers are written afresh, so nobody's own text reaches the projector."""
        numbers = [number for number in map(self._number, answers) if number is not None]
        wrong = [number for number in numbers if not self._matches(number, self.prediction.new)]
        common = Counter(map(self._wrong_answer, wrong)).most_common(MOST_WRONG_BARS)
        bars = [Bar(figure(self.prediction.new), len(numbers) - len(wrong), True, "got it right")]
        bars += [Bar(label, size, note=note) for (label, note), size in common if note or size > 1]
        others = len(numbers) - sum(bar.size for bar in bars)
        return [*bars, Bar("other answers", others)] if others else bars

    def _wrong_answer(self, answer: float) -> tuple[str, str]:
        """Its label, and every known mistake that gives it."""
        matching = {
            name: value
            for name, value in self.prediction.mistakes.items()
            if self._matches(answer, value) and not self._matches(value, self.prediction.new)
        }
        return figure(next(iter(matching.values()), answer)), " or ".join(matching)
