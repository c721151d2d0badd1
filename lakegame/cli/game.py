"""`play`, `watch` and `train`: the game, in that mode."""

import sys
from typing import Any

import click

from lakegame.catalog import make_world
from lakegame.cli.options import WORLDS, checked, learning_options, world_argument, world_options
from lakegame.errors import InputError


def _opening(tab: str, about: str) -> click.Command:
    @click.command(tab, help=about, epilog=WORLDS)
    @world_argument
    @world_options
    @learning_options
    def command(world_name: str, **options: Any) -> None:
        of_world, of_learning = checked(options)
        world = make_world(world_name, **of_world)
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            raise InputError(
                "The game needs a terminal. Without one, use run, solve, score or inspect."
            )
        from lakegame.game.session import Session
        from lakegame.tui.app import LakeGame

        app = LakeGame(Session(world, tab, of_learning))
        app.run()
        sys.exit(app.return_code)

    return command


play = _opening("play", "Play the game yourself.")
watch = _opening("watch", "Watch the learned, optimal or random player.")
train = _opening("train", "See an agent learn, step by step or flat out.")
