"""The manual's loop, with Gymnasium's own lake and our dice."""

import re
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np

import lakegame
from lakegame.learners.dice import SIDES, Dice, choice_rolls, one_of, world_rolls

PAGE = Path(__file__).parents[2] / "docs" / "training.md"


class OurDice:
    """Stands in for NumPy's generator. Each step begins with its call of `random`."""

    dice = Dice.of(0)

    def random(self):
        self.dice = self.dice._replace(step=self.dice.step + 1)
        return choice_rolls(self.dice)[0] / SIDES

    def choice(self, among):
        roll = choice_rolls(self.dice)[1]
        return one_of(among, roll) if np.isscalar(among) else among[one_of(60, roll) % len(among)]


def test_the_manuals_loop_gives_the_real_loops_table(monkeypatch):
    ours, env, names = OurDice(), gymnasium.make("FrozenLake-v1"), {}
    env.unwrapped.np_random = SimpleNamespace(random=lambda: world_rolls(ours.dice)[0] / SIDES)
    monkeypatch.setattr(np.random, "default_rng", lambda _: ours)
    monkeypatch.setattr(gymnasium, "make", lambda _: env)
    exec(
        re.search(r"textbook loop.*?```python(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1],
        names,
    )
    run = lakegame.train("lake", alpha=0.1, gamma=0.99, epsilon=0.3, episodes=1000)
    assert run.q.any()
    assert np.array_equal(names["q"], run.q)
