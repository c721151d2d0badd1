"""Ways to use the game without a terminal, and independent references to compare with."""

import time

import numpy as np

from lakegame import make_world
from lakegame.game.desk import Desk
from lakegame.game.truth import FRAME
from lakegame.render.frame import paint_frame
from lakegame.tui.setup import new_session


class Game:
    """A session, with what the screen does around it."""

    def __init__(self, world="lake", tab="play", learning=None, **options):
        self.session = new_session(
            Desk(make_world(world, **options), {"seed": 0} | (learning or {})), tab
        )
        self.session.desk.prepare()

    @property
    def mode(self):
        return self.session.mode

    @property
    def run(self):
        return self.session.desk.run

    def press(self, keys):
        for key in keys.split():
            self.session.catch_up()
            self.session.press(key)
            self.session.desk.prepare()
            self.session.catch_up()
            while self.session.visit.hurrying:
                self.session.tick(0.02)
        return self

    def choose(self, entry):
        """Open something from the menu."""
        names = [each.name for each in self.press("m").mode.entries]
        return self.press("down " * names.index(entry) + "enter")

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.session.catch_up()
            self.session.tick(0.05)
        return self

    def frame(self, width, height):
        self.session.catch_up()
        return paint_frame(self.session, width, height)

    def canvas(self, width=80, height=24):
        while True:
            canvas = self.frame(width, height)
            if not FRAME.owing:
                return canvas
            time.sleep(0.002)  # A thread is working it out.

    def screen(self, width=80, height=24):
        return str(self.canvas(width, height))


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
