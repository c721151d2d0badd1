"""The game, opened on a user's script."""

import sys

from lakegame.analysis.check.script import Script
from lakegame.app.context import Context
from lakegame.app.screens.debug.state import Follower, replay_of
from lakegame.app.session import Session
from lakegame.app.workspace import Workspace


def session_for(script: Script) -> Session:
    """Once it has taken a step."""
    sys.setswitchinterval(0.001)  # Keys must get their turn while a job judges the recording.
    context, replay = Context(), replay_of(script)
    workspace = Workspace(context, replay.world, {"gamma": replay.settings.gamma})
    workspace.script, workspace.replay = script, replay
    script.on_news = lambda: context.jobs.wake()
    session = Session(workspace, "train")
    session.routes = session.load_engine()
    session.on_update = Follower(workspace, script).update
    return session
