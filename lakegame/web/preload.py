"""Importing this loads all that a game needs. Games forked after that share its memory."""

import asyncio
import gc
from datetime import date
from itertools import product

from lakegame.app import later, levels
from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.dialogs.offers import named_offers
from lakegame.app.guest.game import play
from lakegame.app.opening import first_workspace
from lakegame.app.session import Session
from lakegame.classroom.script import built_in
from lakegame.learners import LEARNERS
from lakegame.training.warming import warm_up

__all__ = ["play"]


async def _rehearse() -> None:
    """Textual imports and parses much on first use."""
    session = Session(first_workspace(Context(guest=True)))
    session.navigator = session.load_engine()
    async with LakeGame(session).run_test() as pilot:
        await pilot.press("right", "3", "n", "m")
    while session.context.jobs.running:  # No thread may be alive at a fork.
        session.context.jobs.deliver()
        await asyncio.sleep(0.01)


for learner, actions in product(LEARNERS, (4, 6)):  # Those of the lakes and of Taxi.
    warm_up(learner, actions=actions)
later.import_screens()
levels.of_the_day(date.today())
named_offers()
built_in()
asyncio.run(_rehearse())
gc.collect()
gc.freeze()  # A collection writes to every object, and so would copy all that is shared.
