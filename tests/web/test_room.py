"""Seats and the queue, on a clock of the test's own."""

import asyncio
from types import SimpleNamespace

import pytest

from lakegame.web import room as rooms
from lakegame.web import visitor as visitors


class Guest:
    size, touch = (80, 24), False

    def __init__(self, ticket):
        self.ticket, self.told = ticket, None

    def tell(self, *message):
        self.told = message

    dismiss = tell


@pytest.fixture
def room(monkeypatch):
    room, clock = rooms.Room(2, keep_seconds=900), SimpleNamespace(now=0)
    room.ended = []

    def game(*_):
        made = SimpleNamespace(send=lambda *_: None)
        made.end = lambda: room.ended.append(made)
        return made

    def wait(seconds):
        clock.now += seconds
        room.tidy()

    def enter(ticket):
        room.arrive(guest := Guest(ticket))
        return guest

    monkeypatch.setattr(rooms, "Game", game)
    monkeypatch.setattr(rooms, "time", SimpleNamespace(monotonic=lambda: clock.now))
    room.wait, room.enter = wait, enter
    return room


def test_the_longest_gone_gives_up_a_seat_first_and_only_when_it_is_needed(room):
    first, second = room.enter("a"), room.enter("b")
    room.leave(second)
    room.wait(100)
    room.leave(first)
    room.wait(100)
    assert room.ended == []
    assert room.enter("c").told == ("seated", True)
    assert len(room.ended) == 1
    assert room.enter("a").told == ("seated", False)
    assert room.enter("b").told == ("waiting", 0)


def test_a_short_absence_loses_neither_a_seat_nor_a_place_in_the_queue(room):
    seated, _, next_up, last = map(room.enter, "abcd")
    room.leave(seated)
    room.leave(next_up)
    room.wait(20)
    assert room.enter("c").told == ("waiting", 0)
    room.wait(11)
    assert last.told == ("waiting", 0)
    assert len(room.ended) == 1


def test_a_seat_that_comes_free_waits_for_whoever_is_next(room):
    seated, _, next_up = map(room.enter, "abc")
    room.leave(seated)
    room.wait(27)
    room.leave(next_up)
    room.wait(5)
    assert room.enter("d").told == ("waiting", 1)
    assert room.enter("c").told == ("seated", True)


def test_a_game_is_kept_for_the_stated_time(room):
    room.leave(room.enter("a"))
    room.wait(899)
    assert room.ended == []
    room.wait(2)
    assert room.enter("a").told == ("seated", True)


async def test_a_slow_line_skips_frames_and_is_drawn_afresh():
    sent, redrawn = [], asyncio.Event()

    async def send(data):
        sent.append(data)

    visitor = visitors.Visitor(SimpleNamespace(send_bytes=send), ["hello", "0" * 32, 80, 24, False])
    visitor.redraw = redrawn.set
    for _ in range(1000):
        visitor.pass_on(True, b"x" * 10_000)
    sending = asyncio.create_task(visitor.keep_sending())
    await asyncio.wait_for(redrawn.wait(), 5)
    sending.cancel()
    assert sent == []
