"""The process that each visitor gets."""

from lakegame.catalog import make_world
from lakegame.game.desk import Desk
from lakegame.tui.app import LakeGame
from lakegame.tui.setup import bare_session

if __name__ == "__main__":
    LakeGame(bare_session(Desk(make_world()), guest=True)).run()
