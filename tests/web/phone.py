"""A visitor's game on a touch screen, with no server or browser around it."""

import asyncio
from contextlib import asynccontextmanager

from textual.app import App

from lakegame.app.guest.driver import Told
from lakegame.app.guest.student import StudentGame
from tests.helpers import painted, text_of

SMALL = (51, 29)
"""The cells that the page gives a phone of 360×560."""


class Phone(StudentGame):
    def __init__(self):
        super().__init__(None, None)
        self.session.start = self.frames.keep_going = lambda *_, **__: None
        self.told = {}

    def get_driver_class(self):
        return App.get_driver_class(self)

    def _tell(self, kind, *parts):
        self.told[kind] = parts

    @property
    def places(self):
        """Each one's label, or "" where a tap does nothing."""
        return [each["id"] and each["label"] for each in self.told["buttons"][0]["places"]]

    @property
    def words(self):
        return " ".join(text_of(self).split())

    def id_of(self, label):
        """Of the button with this label, or else of the entry under More that begins with it."""
        [layout] = self.told["buttons"]
        placed = [each for each in layout["places"] if each["id"] and each["label"] == label]
        listed = [each for each in layout["more"] if each["label"].startswith(label)]
        return [*placed, *listed][0]["id"]

    async def send(self, *messages):
        """All at once, as after a stall in the network. Then wait until all is at rest."""
        for message in messages:
            self.post_message(Told(list(message)))
        await painted(self.pilot)
        while self.session.context.jobs.running or getattr(self.session.mode, "hurrying", False):
            self.session.tick(0.02)
            await asyncio.sleep(0.002)
            await self.send_nothing()
        await self.send_nothing()

    async def send_nothing(self):
        self._wake()
        await painted(self.pilot)

    async def tap(self, *labels):
        for label in labels:
            await self.send(("button", self.id_of(label)))

    async def choose(self, *entries):
        """From the menu, and then from the lists that it leads to."""
        await self.tap("Menu")
        for entry in entries:
            menu = self.session.mode
            menu.choose([each.name for each in menu.entries].index(entry))
            await self.tap("open")


@asynccontextmanager
async def phone(size=SMALL):
    game = Phone()
    async with game.run_test(size=size) as game.pilot:
        await game.send(("here", True))
        yield game
