"""`serve`: the game in a browser, one for each visitor."""

from importlib.util import find_spec

import click

from lakegame.base.errors import InputError, number, whole_number
from lakegame.web.games import CAN_FORK

USUAL_SEATS = 100 if CAN_FORK else 30
"""Either number of seats takes 3 to 5 GB."""


@click.command()
@click.argument("lesson", required=False)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the room in.")
@click.option("--port", metavar="N", default="8000", show_default=True, help="0 takes a free one.")
@click.option(
    "--max-visitors",
    metavar="N",
    default=str(USUAL_SEATS),
    show_default=True,
    help="The number of seats.",
)
@click.option(
    "--keep-minutes",
    metavar="N",
    default="15",
    show_default=True,
    help="How long a game waits for its visitor to come back.",
)
@click.option("--public-url", metavar="URL", help="The address that visitors use, behind a proxy.")
def serve(
    lesson: str | None,
    host: str,
    port: str,
    max_visitors: str,
    keep_minutes: str,
    public_url: str | None,
) -> None:
    """Give each student a game in their browser.

    It prints the students' link, and then the teacher's. LESSON is a number or a file.
    """
    port_number = whole_number("port", port, 0, 65535)
    seats = whole_number("max-visitors", max_visitors, 1, 1000)
    keep_seconds = 60 * number("keep-minutes", keep_minutes, 0, 24 * 60)
    if missing := " and ".join(name for name in ("aiohttp", "segno") if not find_spec(name)):
        raise InputError(f'serve needs {missing}. In the project\'s folder: pip install ".[serve]"')
    from lakegame.web.room import Room
    from lakegame.web.server import GameServer

    chosen = None
    if lesson:
        from lakegame.cli.lesson import lesson_named  # It loads the engine.

        chosen = lesson_named(lesson)
    GameServer(Room(seats, keep_seconds), chosen, public_url).serve(host, port_number)
