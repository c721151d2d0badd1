"""A question with a right answer, for one person or for a whole room."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from lakegame.render.text import Line, Span, badge, muted, strong, tint


@dataclass
class Poll:
    """One game's part in a question that the room is asked."""

    number: int
    is_teachers: bool
    submit: Callable[[], object]
    """A student's sends their answer, and the teacher's has it revealed to all."""
    status: Line = ()
    answers: list[str] = field(default_factory=list)
    """Only the teacher gets them, and only once it is revealed."""


class Bar(NamedTuple):
    label: str
    size: int
    is_right: bool = False
    note: str = ""


class Quiz(ABC):
    typed = ""
    """The answer of whoever plays this game."""
    revealed = False
    poll: Poll | None = None

    @abstractmethod
    def reveal(self) -> None: ...

    @abstractmethod
    def bars(self, answers: list[str]) -> list[Bar]: ...

    @property
    def takes_answers(self) -> bool:
        return not self.revealed and not (self.poll and self.poll.is_teachers)

    @property
    def is_with_the_room(self) -> bool:
        return bool(self.poll) and not self.revealed

    def submit(self) -> None:
        if self.poll:
            self.poll.submit()
        else:
            self.reveal()

    def chart(self, width: int) -> list[Line]:
        """Of the room's answers, if there are any to show."""
        bars = self.bars(self.poll.answers) if self.poll and self.poll.answers else []
        longest = max([1, *(bar.size for bar in bars)])
        lines: list[Line] = []
        for label, size, is_right, note in bars:
            length = math.ceil(size / longest * (width - 4))
            bar = tint("good" if is_right else "accent", "▀" * length)
            count = strong(f"{size} {note}".rstrip())
            lines += [[marked(label, is_right), muted(" · "), count], ["  ", bar]]
        return lines


def marked(label: str, is_right: bool) -> Span:
    return tint("good", f"✓ {label}", bold=True) if is_right else muted(f"  {label}")


def verdict(is_right: bool) -> Span:
    return badge("good", " RIGHT ") if is_right else badge("bad", " NOT QUITE ")
