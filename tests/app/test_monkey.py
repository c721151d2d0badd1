"""Keys, clicks and resizes in any order. LAKEGAME_LONG=1 runs a hundred times as many."""

import os
import random
import re
from contextlib import suppress

import pytest
from textual import events
from textual.errors import NoWidget

from tests.app.driving import opened
from tests.helpers import Game
from tests.worlds.own_worlds import random_env

SEEDS = range(300 if os.environ.get("LAKEGAME_LONG") else 2)
SIZES = [
    (80, 24),
    (81, 25),
    (99, 31),
    (120, 36),
    (200, 50),
    (58, 32),
    (44, 44),
    (250, 24),
    (40, 10),
    (1, 1),
]
DIALOGS = "swq?JK"
WORLDS = [
    ("lake", {}),
    ("taxi", {"rainy": True}),
    ("taxi-tutorial", {"start": 328}),
    ("lake8", {"rewards": (-1000, 5, 0.5), "max_steps": 0}),
    ("cliff", {"slippery": True}),
    ("random:2", {"slippery": False, "max_steps": 1}),
    ("four-by-three", {}),
    ("windy", {"success_rate": 0.9}),
    ("bridge", {"wind": "0,1,0,2,0,0,0"}),
    ("random:20", {"rewards": (0, 0, 0)}),
    ("random-walk", {}),
    (random_env(0, 16, states=11), {}),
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
    size = SIZES[0]
    for turn in range(75):
        keys = [command.key for command in game.session.commands() if command.key not in DIALOGS]
        game.press(dice.choice(keys)).wait(0.05)
        if turn % 3 == 0 and not game.session.prompts.question:
            width, height = size = dice.choice(SIZES) if turn % 15 == 0 else size
            lines = game.screen(width, height).splitlines()
            if width >= 44 and height >= 22:
                assert re.match(r" ?\[?1.*2.*3", lines[0])
                assert any(line.strip() for line in lines[1:-5])
                for part in game.app.game.query("Board, Lines, CurveChart, Timeline, SliderBar"):
                    assert part.region.right <= width
                assert game.app.game.query_one("KeyFooter").region.bottom == height


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_app_survives_a_monkey(seed):
    dice = random.Random(seed)
    world, options = WORLDS[seed % len(WORLDS)]
    async with opened(world, **options) as pilot:
        app = pilot.app
        for _ in range(120):
            width, height = app.size
            if (roll := dice.random()) < 0.7:
                key = dice.choice(KEYS)
                app.post_message(events.Key(key, key if len(key) == 1 else None))
            elif roll < 0.95:
                with suppress(NoWidget):  # Pilot raises it for a screen that is not laid out yet.
                    await pilot.click(offset=(dice.randrange(width), dice.randrange(height)))
            else:
                await pilot.resize_terminal(*dice.choice(SIZES))
            if app._exit:  # The monkey found a way to quit.
                break
        await pilot.pause()
    assert app.return_code in (None, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_planning_survives_a_monkey(seed):
    dice = random.Random(seed)
    world, options = dice.choice(WORLDS)
    game = Game(world, "plan", **options)
    for _ in range(40):
        game.press(dice.choice([command.key for command in game.mode.commands()])).wait(0.05)
        assert game.mode.sweep.policy.sum(axis=1) == pytest.approx(1)
        assert "nan" not in game.screen()
