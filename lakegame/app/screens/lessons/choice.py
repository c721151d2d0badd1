"""A page's question with a few choices."""

from collections.abc import Callable, Iterator
from functools import partial

from lakegame.app.commands import Command
from lakegame.app.quiz import Bar, Quiz, marked, verdict
from lakegame.classroom.script import LETTERS, MultipleChoice, Placed
from lakegame.render.text import Line, Span, key, strong


class Choice(Quiz):
    def __init__(self, question: MultipleChoice, fill_in: Callable[[Placed], str]) -> None:
        self.text = fill_in(question.text)
        self._choices = dict(zip(LETTERS, map(fill_in, question.choices), strict=False))
        self._right = LETTERS[question.choices.index(question.answers[0])]
        self.because = " ".join(map(fill_in, question.because))

    def commands(self) -> Iterator[Command]:
        for letter, text in self._choices.items() if self.takes_answers else ():
            choose = partial(self._choose, letter)
            yield Command(letter, f"Answer: {text}", choose, label=letter)
        if not self.revealed and (not self.poll or self.poll.is_teachers):
            yield Command("enter", "Reveal the answer", self.submit, "reveal")

    def _choose(self, letter: str) -> None:
        self.typed = letter
        self.submit()

    def reveal(self) -> None:
        self.revealed = True

    def bars(self, answers: list[str]) -> list[Bar]:
        return [
            Bar(f"{letter}  {text}", answers.count(letter), letter == self._right)
            for letter, text in self._choices.items()
        ]

    def lines(self, width: int) -> list[Line]:
        choices = self.chart(width) or list(map(self._choice_line, self._choices))
        lines = [[strong(self.text)], [], *choices]
        if self.revealed and self.typed:
            return [*lines, [], [verdict(self.typed == self._right), f" You said {self.typed}."]]
        return [*lines, [], self.poll.status] if self.poll and not self.revealed else lines

    def _choice_line(self, letter: str) -> Line:
        text = self._choices[letter]
        if self.revealed:
            return [marked(f"{letter}  {text}", letter == self._right)]
        if not self.takes_answers:
            return [strong(f"  {letter}"), f"  {text}"]
        chosen = "● " if letter == self.typed else "  "
        return [chosen, key(letter), Span(f"  {text}", key=letter)]
