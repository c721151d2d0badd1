"""The process that each visitor gets."""

from lakegame.app.app import LakeGame
from lakegame.app.context import Context
from lakegame.app.opening import first_workspace
from lakegame.app.session import Session

if __name__ == "__main__":
    LakeGame(Session(first_workspace(Context(guest=True)))).run()
