"""A student's game, which the teacher can bring to their page and ask a question."""

import socket
from collections.abc import Iterator
from functools import partial
from typing import Any

from lakegame.app.commands import Command
from lakegame.app.guest.copying import unpack
from lakegame.app.guest.game import GuestGame
from lakegame.app.mode import Mode
from lakegame.app.navigation import Place
from lakegame.app.quiz import Poll, Quiz
from lakegame.app.screens.catalog import SCREENS
from lakegame.app.screens.lessons.state import screens_in
from lakegame.classroom.script import Lesson
from lakegame.render.text import Line, strong, tint

SETTLING_SECONDS = 2
"""No screen is got ready for this long after a page has come. Other games are still drawing it."""


class StudentGame(GuestGame):
    def __init__(self, line: socket.socket, lesson: Lesson | None) -> None:
        super().__init__(line, lesson)
        self.session.class_commands = self._class_commands
        self._class_is_on = False
        self._ahead = screens_in(lesson) if lesson else []
        """The screens that the class is about to need. A whole room cannot build them at once."""
        self._brought: Place | None = None
        self._first_escape = ""
        """What Escape did in the teacher's scene as it came, such as closing the raw table."""
        self._number, self._answer = 0, ""
        """The room's question, and what this student has sent for it."""

    def screens_to_prepare(self) -> list[type[Mode]]:
        ahead = [kind for kind in SCREENS if kind.__name__ in self._ahead]
        return ahead or super().screens_to_prepare()

    @property
    def _is_with_the_class(self) -> bool:
        return self.session.place is self._brought

    def _class_commands(self) -> Iterator[Command]:
        if self._is_with_the_class:
            # What the student has opened since is closed first.
            if self._own_escape() in ("", self._first_escape):
                back = self.session.navigation.back
                yield Command("escape", "Back to your own game", back, "your own game")
        elif self._class_is_on:
            join = partial(self.tell_server, "join")
            yield Command("R", "Rejoin the class, on the teacher's page", join, "rejoin")

    def _own_escape(self) -> str:
        return next((c.about for c in self.session.mode.commands() if c.key == "escape"), "")

    async def hear(self, message: list[Any]) -> None:
        quiz = self._brought.quiz if self._brought else None
        match message:
            case "ahead", list(names):
                self._ahead = names
                self._preparing.set(0)
            case "scene", int(number), str(packed):
                self._preparing.set(SETTLING_SECONDS)
                await self._close_dialogs()
                self._go_to(unpack(packed, self.session))
                if number != self._number:
                    self._number, self._answer = number, ""
                self._class_is_on = True
                if number and (quiz := self.session.place.quiz):
                    quiz.typed, quiz.poll = (
                        self._answer,
                        Poll(number, False, partial(self._send, quiz)),
                    )
                    self._show_status(quiz.poll)
            case "opened", _ if self._class_is_on and not self._is_with_the_class:
                self.tell_server("join")
            case "class", bool(is_on):
                self._class_is_on = is_on
                if quiz and not is_on:  # With no teacher to reveal it, it is the student's own.
                    quiz.poll = None
                elif self._number and self._is_with_the_class:
                    self.tell_server("join")
            case "revealed", self._number if quiz and quiz.poll and not quiz.revealed:
                quiz.typed = self._answer
                quiz.reveal()

    async def _close_dialogs(self) -> None:
        self.session.prompts.question = self._question = None
        while self.screen is not self.game:
            await self.pop_screen()

    def _go_to(self, place: Place) -> None:
        session, navigation = self.session, self.session.navigation
        session.stop_waiting()
        session.prompts.notice = ""

        def is_from_class(each: Place) -> bool:
            is_scratch = bool(each.page) or each.workspace is navigation.borrowed
            return is_scratch and bool(navigation.set_aside) and each not in navigation.set_aside

        navigation.set_aside = [each for each in navigation.places if not is_from_class(each)]
        navigation.borrowed, self._brought = place.workspace, place
        navigation.go([place])
        self._first_escape = self._own_escape()

    def _send(self, quiz: Quiz) -> None:
        if quiz.typed and quiz.poll:
            self._answer = quiz.typed
            self.tell_server("answer", self._number, self._answer)
            self._show_status(quiz.poll)

    def _show_status(self, poll: Poll) -> None:
        sent: Line = [tint("good", f"Sent {self._answer}.", bold=True), " You can change it."]
        poll.status = sent if self._answer else [strong("Answer now. It is anonymous.")]
