"""The game with its clock turned by hand, and independent references to compare with."""

import asyncio
import os
import time
from contextlib import AsyncExitStack

import numpy as np
import pytest

from lakegame import make_world
from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.screens.catalog import SCREENS
from lakegame.app.screens.train.state import Training
from lakegame.app.session import Session
from lakegame.app.workspace import RunWorkspace

OPEN_GAMES = []
posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs links, signals, a terminal or odd file names"
)


def new_session(world="lake", tab="play", learning=None, guest=False, **options):
    """With the engine loaded."""
    learning = {"seed": 0} | (learning or {})
    session = Session(RunWorkspace(Context(guest), make_world(world, **options), learning), tab)
    session.navigator = session.load_engine()
    return session


def strips_of(app):
    """What the compositor shows: a widget that was not repainted shows what it showed before."""
    return app.screen._compositor.render_strips()


def text_of(app):
    return "\n".join(strip.text.rstrip() for strip in strips_of(app))


async def painted(pilot):
    """Wait until messages, layout and repaints are through, with no sleeping."""
    for _ in range(4):
        await pilot._wait_for_screen()
        pilot.app.screen._on_timer_update()


class Game:
    """A session. The app is put around it when its screen is first looked at."""

    def __init__(self, *arguments, session=None, **options):
        self.session = session or new_session(*arguments, **options)
        self._pilot = None
        self.settle()

    @property
    def mode(self):
        return self.session.mode

    @property
    def workspace(self):
        return self.session.place.workspace

    @property
    def run(self):
        return self.workspace.run

    def settle(self):
        """Wait for every job, and for training that is hurrying somewhere."""
        session = self.session
        while True:
            session.update()
            has_run = isinstance(self.workspace, RunWorkspace) and self.workspace.ready
            training = self.workspace.mode(Training) if has_run else None
            if training and training.hurrying:
                training.tick(0.02)
            elif session.context.jobs.running:
                time.sleep(0.001)
            else:
                return self

    def press(self, keys):
        for key in keys.split():
            self.session.press(key)
            self.settle()
        return self

    def choose(self, entry):
        """Open something from the menu."""
        names = [each.name for each in self.press("m").mode.entries]
        return self.press("down " * names.index(entry) + "enter")

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.session.tick(0.05)
            self.settle()
        return self

    def screen(self, width=80, height=24):
        return "\n".join(strip.text.rstrip() for strip in self.strips(width, height))

    def words(self, width=80, height=24):
        return " ".join(self.screen(width, height).split())

    def strips(self, width=80, height=24, settled=True):
        if settled:
            self.settle()
        if not self._pilot:
            self._loop = asyncio.Runner(loop_factory=asyncio.new_event_loop)
            self._exits = AsyncExitStack()
            self._pilot = self._loop.run(self._open(width, height))
            OPEN_GAMES.append(self)
        return self._loop.run(self._show(width, height))

    async def _open(self, width, height):
        self.app = app = LakeGame(self.session)
        app.frames.keep_going = self.session.start = lambda *_, **__: None
        return await self._exits.enter_async_context(app.run_test(size=(width, height)))

    async def _show(self, width, height):
        if self.app.size != (width, height):
            await self._pilot.resize_terminal(width, height)
        await self.app.show()
        await painted(self._pilot)
        return strips_of(self.app)

    def mount_every_screen(self):
        """As the app does in its first seconds."""

        async def mount():
            for kind in SCREENS:
                await self.app._get_screen(self.app._game_for(kind))[1]

        self._loop.run(mount())

    def close(self):
        self._loop.run(self._exits.aclose())
        self._loop.close()


def play_in_gymnasium(env, q, episodes):
    """Each episode's return and length, as a tutorial's test loop finds them."""
    results = []
    env.reset(seed=1)
    for _ in range(episodes):
        state, total, steps, over = env.reset()[0], 0.0, 0, False
        while not over:
            state, reward, terminated, truncated, _ = env.step(int(np.argmax(q[state])))
            total, steps, over = total + reward, steps + 1, terminated or truncated
        results.append((total, steps))
    return np.array(results)


def cell_text(game, state, size=(80, 24)):
    """The words in a state's cell on the screen, a list for each of its rows."""
    lines, board = game.screen(*size).split("\n"), game.app.game.board
    grid = board.canvas.grid
    x, y = board.region.offset + board._corner + grid.corner(game.mode.world.kind.cell(state))
    rows = lines[y : y + grid.cell_height]
    return [row[x : x + grid.cell_width].replace("▀", " ").split() for row in rows]
