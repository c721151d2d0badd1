"""`lesson`: the guided lessons, or a teacher's own."""

import sys
from os.path import lexists
from pathlib import Path

import click

from lakegame.catalog import make_world
from lakegame.classroom.script import Lesson, built_in, read_lesson
from lakegame.classroom.teaching import Teaching
from lakegame.cli.looks import look_options
from lakegame.errors import whole_number
from lakegame.game.desk import Desk
from lakegame.numerals import counted, printable
from lakegame.render.rehearsal import rehearse
from lakegame.tui.setup import new_session


@click.command()
@click.argument("which", metavar="[NUMBER | FILE]", required=False)
@click.option("--check", is_flag=True, help="Only set up every page, and report any mistake.")
@look_options
def lesson(which: str | None, check: bool) -> None:
    """Go through the lessons, or through one of your own."""
    chosen: Lesson | None = None
    own = which is not None and (lexists(which) or not which.isdecimal())
    if which:
        chosen = (
            read_lesson(Path(which))
            if own
            else built_in()[whole_number("A lesson's number", which, 1, len(built_in())) - 1]
        )
    if own or check:
        for each in [chosen] if chosen else built_in():
            rehearse(each, new_session(Desk(make_world()), guest=True))
            if check:
                click.echo(
                    printable(f"{each.title}: {counted(len(each.pages), 'page')}, no mistakes.")
                )
    if check:
        return
    from lakegame.tui.launch import launch, require_terminal

    require_terminal()
    session = new_session(Desk(make_world()))
    session.desk.prepare()
    if chosen:
        session.feature(Teaching).open(chosen)
    else:
        session.feature(Teaching).choose()
    sys.exit(launch(session))
