"""Who has which seat, who waits, and how the processor is shared."""

import asyncio
import json
import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from lakegame.app.guest.messages import FOR_SERVER, SCREEN
from lakegame.web.games import Game
from lakegame.web.visitor import Visitor

SAFE_SECONDS = 30
"""For this long, a seat is held for someone who has lost their connection, even if others wait."""
FOR_MOVING_PICTURES = 0.4
"""The share of the processor that all games' frames may take. The rest is for keys."""


class Seat:
    game: Game

    def __init__(self, heard: Callable[["Seat", list[Any]], None]) -> None:
        self._heard = heard
        self.visitor: Visitor | None = None
        self.left_at = self.drew_at = time.monotonic()
        self.share = 0.0

    def show(self, kind: int, data: bytes) -> None:
        self.drew_at = time.monotonic()
        if kind == FOR_SERVER:
            self._heard(self, json.loads(data))
        elif self.visitor:
            self.visitor.pass_on(kind == SCREEN, data)

    def give_to(self, visitor: Visitor, is_new: bool) -> None:
        if self.visitor:
            self.visitor.dismiss("moved")
        self.visitor, visitor.redraw = visitor, partial(self.game.send, "here", visitor.touch)
        visitor.tell("seated", is_new)
        self.game.send("resize", *visitor.size)
        visitor.redraw()


class Room:
    def __init__(self, most_seats: int, keep_seconds: float) -> None:
        self._most_seats, self._keep_seconds = most_seats, keep_seconds
        self.game_arguments: tuple[object, ...] = ()
        self.heard: Callable[[Seat, list[Any]], None] = lambda seat, message: None
        """Gets what each game says to the server."""
        self.is_closed = False
        """To newcomers. They wait, and those who have a seat can still come back to it."""
        self._seats: dict[str, Seat] = {}
        self._waiting: dict[str, Visitor] = {}
        self._places: dict[str, float] = {}
        """The queue: each ticket, and when it was last seen. A place is held as a seat is."""

    @property
    def seats(self) -> list[Seat]:
        return list(self._seats.values())

    def arrive(self, visitor: Visitor) -> None:
        if seat := self._seats.get(visitor.ticket):
            seat.give_to(visitor, is_new=False)
            return
        if earlier := self._waiting.get(visitor.ticket):
            earlier.dismiss("moved")
        self._waiting[visitor.ticket], self._places[visitor.ticket] = visitor, time.monotonic()
        self.tidy()

    def leave(self, visitor: Visitor) -> None:
        if self._waiting.get(visitor.ticket) is visitor:
            del self._waiting[visitor.ticket]
        if seat := self.seat_of(visitor):
            seat.visitor, seat.left_at = None, time.monotonic()
            seat.game.send("away")

    def seat_of(self, visitor: Visitor) -> Seat | None:
        seat = self._seats.get(visitor.ticket)
        return seat if seat and seat.visitor is visitor else None

    def tidy(self) -> None:
        """Call this a few times a second."""
        now = time.monotonic()
        self._free_seats(now)
        self._let_in(now)
        self._share_processor(now)

    async def close(self) -> None:
        games = [seat.game for seat in self._seats.values()]
        for visitor in self._waiting.values():
            visitor.dismiss("ended")
        self._most_seats = 0
        for game in games:
            game.end()
        await asyncio.gather(*(game.task for game in games))

    def _free_seats(self, now: float) -> None:
        """The longest gone first."""
        gone = [(seat.left_at, ticket) for ticket, seat in self._seats.items() if not seat.visitor]
        for left_at, ticket in sorted(gone):
            wanting = 0 if self.is_closed else len(self._waiting)
            needed = len(self._seats) + wanting > self._most_seats
            if now - left_at > self._keep_seconds or (needed and now - left_at > SAFE_SECONDS):
                self._seats.pop(ticket).game.end()

    def _let_in(self, now: float) -> None:
        ahead = 0
        for ticket, seen in list(self._places.items()):
            if ticket not in self._waiting:
                if now - seen > SAFE_SECONDS:
                    del self._places[ticket]
                else:
                    ahead += 1
            elif not self.is_closed and len(self._seats) + ahead < self._most_seats:
                del self._places[ticket]
                self._seat(self._waiting.pop(ticket))
            else:
                self._places[ticket] = now
                self._waiting[ticket].tell("closed" if self.is_closed else "waiting", ahead)
                ahead += 1

    def _seat(self, visitor: Visitor) -> None:
        seat, arguments = Seat(self.heard), (visitor.size, *self.game_arguments)
        try:
            seat.game = Game(arguments, seat.show, partial(self._ended, visitor.ticket, seat))
        except OSError:  # The machine has no more processes or files to give.
            visitor.dismiss("ended")
            return
        self._seats[visitor.ticket] = seat
        seat.give_to(visitor, is_new=True)
        self.heard(seat, ["join"])

    def _ended(self, ticket: str, seat: Seat) -> None:
        if self._seats.get(ticket) is seat:
            del self._seats[ticket]
        if seat.visitor:
            seat.visitor.dismiss("ended")

    def _share_processor(self, now: float) -> None:
        busy = [seat for seat in self._seats.values() if now - seat.drew_at < 1]
        share = min(FOR_MOVING_PICTURES * (os.cpu_count() or 1) / max(len(busy), 1), 1.0)
        for seat in busy:
            if seat.share != share:
                seat.share = share
                seat.game.send("share", share)
