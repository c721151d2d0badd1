"""`lesson`: the guided lessons, or a teacher's own."""

import sys
from os.path import lexists
from pathlib import Path

import click

from lakegame.app.context import Context
from lakegame.app.screens.lessons.state import rehearse
from lakegame.app.session import Session
from lakegame.app.workspace import RunWorkspace
from lakegame.base.errors import whole_number
from lakegame.base.numerals import counted, printable
from lakegame.catalog import make_world
from lakegame.classroom.script import Lesson, built_in, read_lesson
from lakegame.cli.looks import look_options


def lesson_named(which: str) -> Lesson:
    """By its number or its file. Every page of a file is set up, so that a mistake shows now."""
    if which.isdecimal() and not lexists(which):
        return built_in()[whole_number("A lesson's number", which, 1, len(built_in())) - 1]
    own = read_lesson(Path(which))
    rehearse(own)
    return own


@click.command()
@click.argument("which", metavar="[NUMBER | FILE]", required=False)
@click.option("--check", is_flag=True, help="Only set up every page, and report any mistake.")
@look_options
def lesson(which: str | None, check: bool) -> None:
    """Go through the lessons, or through one of your own."""
    from lakegame.app.launch import launch, require_terminal

    chosen = lesson_named(which) if which else None
    if check:
        for each in [chosen] if chosen else built_in():
            if each in built_in():
                rehearse(each)
            click.echo(printable(f"{each.title}: {counted(len(each.pages), 'page')}, no mistakes."))
        return
    require_terminal()
    session = Session(RunWorkspace(Context(), make_world()))
    session.navigator = navigator = session.load_engine()
    if chosen:
        navigator.lessons.open(chosen)
    else:
        navigator.lessons.choose()
    sys.exit(launch(session))
