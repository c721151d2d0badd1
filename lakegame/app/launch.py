"""Opening the game in a terminal, and seeing to it that closing it loses nothing."""

import sys
from contextlib import suppress

from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.opening import first_workspace
from lakegame.app.session import Session
from lakegame.app.terminal import guarded
from lakegame.base.errors import InputError
from lakegame.base.numerals import printable


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise InputError(
            "The game needs a terminal. Without one, use run, solve, score or serve.\n"
            "A run that is saved as .html is a replay for any browser."
        )


def begin() -> int:
    """With no command at all."""
    return launch(first_session())


def first_session() -> Session:
    """A coach level opens once the engine has loaded."""
    workspace = first_workspace(Context())
    return Session(workspace, "play" if workspace.level else "coach")


def launch(session: Session) -> int:
    """Returns the exit code."""
    require_terminal()
    session.context.preferences.keep_overrides()  # As if they had been chosen in the game.
    app = LakeGame(session)

    def keep_work() -> None:
        with suppress(InputError):  # On quitting, the user has been told of this.
            session.work.save_now()

    try:
        with guarded(app.exit, keep_work):
            try:
                app.run()
            finally:
                keep_work()
    finally:
        for path in session.work.paths:
            print(printable(f'Your unsaved work was kept. To open it:\n  lakegame train "{path}"'))
    return app.return_code or 0
