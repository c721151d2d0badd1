"""The real app with its own clock, under Textual's Pilot."""

import asyncio
from contextlib import asynccontextmanager

from lakegame.app.app import LakeGame
from tests.helpers import new_session, painted, text_of


@asynccontextmanager
async def opened(world="lake", tab="play", size=(80, 24), **options):
    app = LakeGame(new_session(world, tab, **options), screens_ready=0)
    async with app.run_test(size=size, tooltips=True) as pilot:
        await painted(pilot)
        yield pilot


def shown(pilot):
    return text_of(pilot.app)


def run_of(pilot):
    return pilot.app.session.place.workspace.run


async def until(pilot, wanted):
    """Wait for some text to be shown, or for a function to say yes."""
    async with asyncio.timeout(30):
        while not (wanted() if callable(wanted) else wanted in shown(pilot)):
            await pilot.pause(0.01)


async def place_of(pilot, text, right=0):
    await until(pilot, text)
    y, line = next((y, line) for y, line in enumerate(shown(pilot).split("\n")) if text in line)
    return line.index(text) + right, y


async def click_on(pilot, text, right=0):
    await pilot.click(offset=await place_of(pilot, text, right))
    await painted(pilot)
