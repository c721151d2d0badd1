"""A live class, as the server sees it: where the teacher has brought everyone, and their answers.

It listens only to games, never to pages, and it knows the teacher's game by its seat.
"""

import math
import time
from typing import Any

from lakegame.app.guest.messages import line
from lakegame.web.room import Room, Seat

TEACHER_AWAY_SECONDS = 5
"""The class goes on for this long without the teacher's page, so that it can be reloaded."""


class Lecture:
    def __init__(self, room: Room) -> None:
        self.room, self.desk = room, Room(1, keep_seconds=math.inf)
        """The students' seats, and the teacher's."""
        self.room.heard, self.desk.heard = self._hear_student, self._hear_teacher
        self._is_on = self._door_closed = False
        self._ahead: list[str] = []
        self._scene = b""
        """The message that brings a game to the teacher's page."""
        self._number, self._revealed = 0, False
        """Of the question on that page. 0 is for none."""
        self._answers: dict[Seat, str] = {}
        self._counts: tuple[int, int] | None = None

    def tidy(self) -> None:
        self.desk.tidy()
        now, was_on = time.monotonic(), self._is_on
        self._is_on = any(
            seat.visitor or now - seat.left_at < TEACHER_AWAY_SECONDS for seat in self.desk.seats
        )
        self.room.is_closed = self._is_on and self._door_closed
        self.room.tidy()
        if self._scene and self._is_on != was_on:
            for seat in self.room.seats:
                seat.game.send("class", self._is_on)
        present = {seat for seat in self.room.seats if seat.visitor} | self._answers.keys()
        if (counts := (len(present), len(self._answers))) != self._counts:
            self._counts = counts
            for seat in self.desk.seats:
                seat.game.send("room", *counts)

    def _hear_teacher(self, teacher: Seat, message: list[Any]) -> None:
        match message:
            case ["join"]:  # A new game, which knows nothing of an earlier one's class.
                self._scene, self._number, self._counts, self._door_closed = b"", 0, None, False
            case "ahead", list(screens):
                self._ahead = screens
                for seat in self.room.seats:
                    seat.game.send("ahead", screens)
            case "door", bool(closed):
                self._door_closed = closed
            case "bring", int(number), str(scene):
                if number != self._number:
                    self._number, self._revealed, self._answers = number, False, {}
                self._scene, self._is_on = line("scene", number, scene), True
                for seat in self.room.seats:
                    self._bring(seat)
            case "reveal", int(number) if number == self._number and not self._revealed:
                # Sorted, so that not even their order says whose they are.
                teacher.game.send("revealed", number, sorted(self._answers.values()))
                self._revealed, self._answers = True, {}
                for seat in self.room.seats:
                    seat.game.send("revealed", number)
        self.tidy()

    def _hear_student(self, seat: Seat, message: list[Any]) -> None:
        match message:
            case ["join"] if self._is_on:
                seat.game.send("ahead", self._ahead)
                self._bring(seat)
            case "answer", int(number), str(text) if number == self._number and not self._revealed:
                self._answers[seat] = text

    def _bring(self, seat: Seat) -> None:
        seat.game.write(self._scene)
        if self._revealed:
            seat.game.send("revealed", self._number)
