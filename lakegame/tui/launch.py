"""Opening the game in a terminal, and seeing to it that closing it loses nothing."""

import sys

from lakegame.errors import InputError
from lakegame.game.session import Session
from lakegame.numerals import printable
from lakegame.tui.app import LakeGame


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise InputError("The game needs a terminal. Without one, use run, solve, score or serve.")


def launch(session: Session) -> int:
    """Returns the exit code."""
    require_terminal()
    session.preferences.keep_overrides()  # As if they had been chosen in the game.
    app = LakeGame(session)
    try:
        app.run()
    finally:
        app.game.keeper.rescue()
        for path in app.game.keeper.rescued:
            print(printable(f'Your unsaved work was kept. To open it:\n  lakegame train "{path}"'))
    return app.return_code or 0
