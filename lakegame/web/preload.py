"""Importing this loads all that a game needs. Games forked after that share its memory."""

import asyncio
import gc
import socket
from datetime import date
from itertools import product
from pathlib import Path

from lakegame.app import levels
from lakegame.app.app import LakeGame, import_screens
from lakegame.app.context import Context
from lakegame.app.dialogs.offers import named_offers
from lakegame.app.guest.copying import pack, unpack
from lakegame.app.guest.driver import size_within_reason
from lakegame.app.guest.student import StudentGame
from lakegame.app.guest.teacher import TeacherGame
from lakegame.app.opening import first_workspace
from lakegame.app.screens.lessons.state import set_up_page
from lakegame.app.session import Session
from lakegame.classroom.script import Lesson, built_in, parse
from lakegame.learners import LEARNERS
from lakegame.training.warming import exercise, warm_up
from lakegame.web.games import CAN_FORK

REHEARSED = (
    "train\n> steps 1\n> table",
    "train\n> predict",
    "play taxi",
    "watch taxi-tutorial",
    "plan",
    "compare cliff --seeds 2 --episodes 20",
)


def play(
    line: socket.socket, size: tuple[int, int], lesson: Lesson | None, link: str | None = None
) -> None:
    """Only the teacher's game is given the students' link."""
    game = TeacherGame(line, lesson, link) if link else StudentGame(line, lesson)
    game.run(size=size_within_reason(*size))


async def _rehearse() -> None:
    """Textual imports and parses much on first use."""
    session = Session(first_workspace(Context(guest=True)))
    session.navigator = session.load_engine()
    async with LakeGame(session).run_test() as pilot:
        await pilot.press("right", "3", "n", "m")
        for scene in REHEARSED if CAN_FORK else ():
            lesson = parse(f"## A page\n> {scene}\nIts *text*.", "", Path(__file__).parent)
            session.navigation.go([session.place, set_up_page(session.context, None, lesson, 0)])
            session.navigation.go([session.navigation.places[0], unpack(pack(session), session)])
            await pilot.press("J")
    while session.context.jobs.running:  # No thread may be alive at a fork.
        session.context.jobs.deliver()
        await asyncio.sleep(0.01)


for learner, actions in product(LEARNERS, (4, 6)):  # Those of the lakes and of Taxi.
    exercise(learner, False, actions)  # With no screen to keep smooth, this process may compile.
    warm_up(learner, actions=actions)
import_screens()
levels.of_the_day(date.today())
named_offers()
built_in()
asyncio.run(_rehearse())
gc.collect()
gc.freeze()  # A collection writes to every object, and so would copy all that is shared.
# Fill the gaps that collecting left, or each game would copy a shared page to use one.
_GAP_FILLERS = [b"x" * size for size in range(2, 480, 16) for _ in range(1_000_000 // (size + 33))]
