"""The teacher's game, for the projector. It can bring everyone to its page, and ask the room."""

import socket
from collections.abc import Iterator
from functools import partial
from typing import Any

from lakegame.app.commands import Command
from lakegame.app.guest.copying import pack
from lakegame.app.guest.game import GuestGame
from lakegame.app.guest.invitation import Invitation, InvitationScreen
from lakegame.app.navigation import Place
from lakegame.app.quiz import Poll, Quiz
from lakegame.app.screens.lessons.state import screens_in, set_up_page
from lakegame.app.screens.menu.state import Menu
from lakegame.classroom.script import Lesson
from lakegame.render.text import strong


class TeacherGame(GuestGame):
    def __init__(self, line: socket.socket, lesson: Lesson | None, link: str) -> None:
        super().__init__(line, lesson, projector=True)
        session, navigation = self.session, self.session.navigation
        session.class_commands = self._class_commands
        door = partial(self.tell_server, "door")
        self._invitation = Invitation(session.mode.world, link, door, navigation.back)
        self._games[Invitation] = InvitationScreen(session, self._show_code)
        self.install_screen(self._games[Invitation], Invitation.__name__)
        self._brought_to: Place | None = None
        self._asking: Quiz | None = None
        self._questions = self._answered = 0
        self._ahead: list[str] = []
        if lesson:
            navigation.go([navigation.here, set_up_page(session.context, navigation, lesson, 0)])
        self._invite()

    async def show(self) -> None:
        await super().show()
        mode, _, page = next(
            place for place in reversed(self.session.navigation.places) if self._can_bring(place)
        )
        ahead = sorted({type(mode).__name__, *(screens_in(page.lesson) if page else ())})
        if ahead != self._ahead:
            self._ahead = ahead
            self.tell_server("ahead", ahead)

    def _can_bring(self, place: Place) -> bool:
        return not isinstance(place.mode, Menu | Invitation)

    def _class_commands(self) -> Iterator[Command]:
        place, quiz = self.session.place, self.session.place.quiz
        if place.mode is self._invitation:
            return
        if quiz and not quiz.revealed:
            hint = "" if self._is_asking(quiz) else "ask the room"
            yield Command("R", "Ask the room this question", self._bring, hint)
        elif self._can_bring(place):
            brought = f"{self._invitation.joined} brought here"
            hint = brought if place is self._brought_to else "bring everyone"
            yield Command("R", "Bring everyone here", self._bring, hint)
        yield Command("Q", "Show the students' link as a QR code, and the door", self._invite)

    def _invite(self) -> None:
        navigation = self.session.navigation
        under = [place for place in navigation.places if place.mode is not self._invitation]
        navigation.go([*under, Place(self._invitation, navigation.here.workspace)])

    def _show_code(self) -> None:
        self._tell("code", self._invitation.code if self._games[Invitation].is_active else "")

    def _is_asking(self, quiz: Quiz) -> bool:
        return quiz is self._asking and bool(quiz.poll)

    def _bring(self) -> None:
        """To ask the same question again keeps its answers."""
        self._brought_to, quiz = self.session.place, self.session.place.quiz
        if not quiz or quiz.revealed:
            self._ask(None)
        elif not self._is_asking(quiz):
            self._ask(quiz)
        self.tell_server("bring", self._questions if self._asking else 0, pack(self.session))

    def _ask(self, quiz: Quiz | None) -> None:
        if self._asking and not self._asking.revealed:
            self._asking.poll = None
        self._asking, self._answered = quiz, 0
        if quiz:
            self._questions += 1
            reveal = partial(self.tell_server, "reveal", self._questions)
            quiz.typed, quiz.poll = "", Poll(self._questions, True, reveal)
            self._show_count()

    async def hear(self, message: list[Any]) -> None:
        quiz = self._asking
        match message:
            case "here", _:
                self._show_code()
            case "room", int(joined), int(answered):
                self._invitation.joined, self._answered = joined, answered
                self._show_count()
            case "revealed", self._questions, list(answers) if quiz and quiz.poll:
                quiz.poll.answers = answers
                quiz.reveal()

    def _show_count(self) -> None:
        if self._asking and (poll := self._asking.poll):
            poll.status = [strong(f"{self._answered} of {self._invitation.joined} have answered.")]
