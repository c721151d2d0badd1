"""`play`, `watch`, `train` and `plan`: the game, in that mode."""

import sys
from pathlib import Path
from typing import Any

import click

from lakegame.app.context import Context
from lakegame.app.opening import open_workspace
from lakegame.app.session import Session
from lakegame.cli.looks import look_options
from lakegame.cli.options import WORLDS, learning_options, table_option, world_options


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
        workspace = open_workspace(Context(), world_name or world, options, table)
        from lakegame.app.launch import launch

        sys.exit(launch(Session(workspace, tab)))

    return command


play = _opening("play", "Play the game yourself.")
watch = _opening("watch", "Watch the learned, optimal or random player.")
train = _opening("train", "See an agent learn, step by step or at full speed.")
plan = _opening("plan", "Work out values from the rules, a sweep at a time.")
