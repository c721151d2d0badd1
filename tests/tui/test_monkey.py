"""Keys, clicks and resizes in any order. LAKEGAME_LONG=1 runs a hundred times as many."""

import os
import random

import pytest
from textual import events

from tests.helpers import Game
from tests.tui.driving import opened

SEEDS = range(300 if os.environ.get("LAKEGAME_LONG") else 3)
SIZES = [(80, 24), (81, 25), (99, 31), (120, 36), (200, 50), (80, 70), (250, 24), (40, 10), (1, 1)]
WORLDS = [
    ("lake", {}),
    ("taxi", {"rainy": True}),
    ("taxi-tutorial", {"start": 328}),
    ("lake8", {"rewards": (-1000, 5, 0.5), "max_steps": 0}),
    ("cliff", {"slippery": True}),
    ("random:2", {"slippery": False, "max_steps": 1}),
    ("random:20", {"rewards": (0, 0, 0)}),
]
KEYS = [
    *"123nebEfurocihtwpdjvsymgkazlPBLA>[]?+-0x",
    "up",
    "down",
    "left",
    "right",
    "enter",
    "escape",
    "tab",
    "space",
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("world", "options"), WORLDS)
def test_every_command_can_follow_every_other(world, options, seed):
    dice, game = random.Random(seed), Game(world, learning={"episodes": 200}, **options)
    for _ in range(120):
        game.session.press(dice.choice(list(game.session.commands())).key)
        game.session.desk.prepare()
        game.session.tick(0.1)
        width, height = dice.choice(SIZES)
        canvas = game.canvas(width, height)
        assert [len(row) for row in canvas.characters] == [width] * height


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_app_survives_a_monkey(seed):
    dice = random.Random(seed)
    world, options = WORLDS[seed % len(WORLDS)]
    async with opened(world, **options) as pilot:
        app = pilot.app
        for _ in range(200):
            width, height = app.size
            if (roll := dice.random()) < 0.7:
                key = dice.choice(KEYS)
                app.post_message(events.Key(key, key if len(key) == 1 else None))
            elif roll < 0.95:
                await pilot.click(offset=(dice.randrange(width), dice.randrange(height)))
            else:
                await pilot.resize_terminal(*dice.choice(SIZES))
            if app._exit:  # The monkey found a way to quit.
                break
        await pilot.pause()
    assert app.return_code in (None, 0)
