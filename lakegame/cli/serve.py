"""`serve`: the game in a browser, one for each visitor."""

from importlib.util import find_spec

import click

from lakegame.errors import InputError, whole_number


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the room in.")
@click.option("--port", metavar="N", default="8000", show_default=True, help="0 takes a free one.")
@click.option(
    "--max-visitors", metavar="N", default="30", show_default=True, help="Each takes about 100 MB."
)
def serve(host: str, port: str, max_visitors: str) -> None:
    """Give each visitor their own game in a browser, and print the link to hand out."""
    numbers = (
        whole_number("port", port, 0, 65535),
        whole_number("max-visitors", max_visitors, 1, 1000),
    )
    if not find_spec("textual_serve"):
        raise InputError(
            'serve needs textual-serve. In the project\'s folder: pip install ".[serve]"'
        )
    from lakegame.web.server import GameServer

    GameServer(host, *numbers).serve()
