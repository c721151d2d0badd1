"""The real app, under Textual's Pilot."""

import asyncio
from contextlib import asynccontextmanager

from lakegame import make_world
from lakegame.game.desk import Desk
from lakegame.tui.app import LakeGame
from lakegame.tui.setup import new_session


@asynccontextmanager
async def opened(world="lake", tab="play", size=(80, 24), **options):
    session = new_session(Desk(make_world(world, **options), {"seed": 0}), tab)
    session.desk.prepare()
    async with LakeGame(session).run_test(size=size) as pilot:
        yield pilot


def shown(pilot):
    stage = pilot.app.game.stage
    return "\n".join(stage.render_line(y).text for y in range(stage.size.height))


async def until(pilot, wanted):
    """Wait for some text to be shown, or for a function to say yes."""
    async with asyncio.timeout(60):
        while not (wanted() if callable(wanted) else wanted in shown(pilot)):
            await pilot.pause(0.01)


async def click_on(pilot, text, right=0):
    y, line = next((y, line) for y, line in enumerate(shown(pilot).split("\n")) if text in line)
    await pilot.click(offset=(line.index(text) + right, y))
    await pilot.pause()
