"""What the game says and asks, in the lines below the board."""

from collections.abc import Callable, Iterator
from functools import partial

from lakegame.game.mode import Command

NOTICE_SECONDS = 4.0


class Talk:
    def __init__(self) -> None:
        self.notice = ""
        """Stays until the next key or, while things move, for a few seconds."""
        self.question = ""
        self.answers: list[Command] = []
        self._notice_left = 0.0

    def tell(self, notice: str) -> None:
        self.notice, self._notice_left = notice, NOTICE_SECONDS

    def ask(self, question: str, *answers: Command) -> None:
        self.question, self.answers = question, list(answers)

    def commands(self) -> Iterator[Command]:
        """While a question is open, these are all that there is."""
        for answer in self.answers:
            yield answer._replace(do=partial(self._answer, answer.do))
        yield Command("escape", "never mind", self.drop_question, "never mind")

    def drop_question(self) -> None:
        self.question, self.answers = "", []

    def tick(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""

    def _answer(self, do: Callable[[], object]) -> None:
        self.drop_question()
        do()
