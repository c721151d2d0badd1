"""`play`, `watch` and `train`: the game, in that mode."""

import sys
from pathlib import Path
from typing import Any

import click

from lakegame.cli.looks import look_options
from lakegame.cli.options import WORLDS, learning_options, table_option, world_options
from lakegame.storage.opening import open_desk


def _opening(tab: str, about: str) -> click.Command:
    @click.command(tab, help=about, epilog=WORLDS + "\nIt may also be a saved run (.lakegame).")
    @click.argument("world_name", metavar="[WORLD]", required=False)
    @table_option
    @click.option("--world", hidden=True)
    @world_options
    @learning_options
    @look_options
    def command(
        world_name: str | None, world: str | None, table: Path | None, **options: Any
    ) -> None:
        desk = open_desk(world_name or world, options, table)
        from lakegame.tui.launch import launch
        from lakegame.tui.setup import bare_session

        sys.exit(launch(bare_session(desk, tab)))

    return command


play = _opening("play", "Play the game yourself.")
watch = _opening("watch", "Watch the learned, optimal or random player.")
train = _opening("train", "See an agent learn, step by step or flat out.")
