"""What the game tells and asks the user."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from lakegame.app.commands import Command
from lakegame.render.text import Line

NOTICE_SECONDS = 4.0


class Question(NamedTuple):
    text: str
    answers: tuple[Command, ...]


class Prompts:
    def __init__(self) -> None:
        self.notice: Line | str = ""
        """Stays until the next key or, while things move, for a few seconds."""
        self.question: Question | None = None
        self._notice_left = 0.0

    def tell(self, notice: Line | str) -> None:
        """One that names a key is a line with a `key` in it, so that a phone can rename that."""
        self.notice, self._notice_left = notice, NOTICE_SECONDS

    def ask(self, text: str, *answers: Command) -> None:
        self.question = Question(text, answers)

    def commands(self) -> Iterator[Command]:
        """While a question is open, these are all that there is."""
        for answer in self.question.answers if self.question else ():
            yield answer._replace(do=partial(self._answer, answer.do))
        yield Command("escape", "never mind", partial(self._answer, lambda: None))

    def tick(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""

    def _answer(self, do: Callable[[], object]) -> None:
        self.question = None
        do()
