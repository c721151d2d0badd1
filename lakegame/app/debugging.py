"""The game, opened on a user's script."""

import sys

from lakegame.analysis.check.script import Script
from lakegame.app.context import Context
from lakegame.app.screens.debug.workspace import ScriptWorkspace
from lakegame.app.session import Session


def session_for(script: Script) -> Session:
    """The script must already have taken a step."""
    sys.setswitchinterval(0.001)  # Keys must get their turn while a job judges the recording.
    session = Session(ScriptWorkspace(Context(), script), "train")
    session.navigator = session.load_engine()
    return session
