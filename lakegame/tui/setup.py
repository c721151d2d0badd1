"""A session with every feature in it."""

from lakegame.classroom.teaching import Teaching
from lakegame.game.arcade.arcade import Arcade
from lakegame.game.clinic import Clinic
from lakegame.game.desk import Desk
from lakegame.game.lab import Lab
from lakegame.game.preferences import Preferences, remembered
from lakegame.game.records import Records
from lakegame.game.session import Session
from lakegame.places import data_folder


def new_session(desk: Desk, tab: str = "play", guest: bool = False) -> Session:
    """A guest's session neither reads nor writes any of the user's files."""
    session = Session(desk, tab, Preferences() if guest else remembered(), guest)
    records = Records(None if guest else data_folder() / "records.sqlite")
    session.features += [Teaching(session), Arcade(session, records), Clinic(session), Lab(session)]
    return session
