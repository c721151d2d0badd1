"""A session with every feature in it."""

from lakegame.game.arcade.arcade import Arcade
from lakegame.game.clinic import Clinic
from lakegame.game.desk import Desk
from lakegame.game.lab import Lab
from lakegame.game.records import Records
from lakegame.game.session import Session
from lakegame.places import data_folder


def new_session(desk: Desk, tab: str = "play") -> Session:
    session = Session(desk, tab)
    session.features.append(Arcade(session, Records(data_folder() / "records.sqlite")))
    session.features.append(Clinic(session))
    session.features.append(Lab(session))
    return session
