"""Putting a session together."""

from lakegame.game.desk import Desk
from lakegame.game.preferences import Preferences, remembered
from lakegame.game.session import Session
from lakegame.places import data_folder


def bare_session(desk: Desk, tab: str = "play", guest: bool = False) -> Session:
    """Enough for the first frame. A guest's session neither reads nor writes the user's files."""
    session = Session(desk, tab, Preferences() if guest else remembered(), guest)
    return with_features(session) if desk.ready else session


def with_features(session: Session) -> Session:
    """All of these need the engine, so the screen adds them while that loads."""
    from lakegame.classroom.teaching import Teaching
    from lakegame.game.arcade.arcade import Arcade
    from lakegame.game.clinic import Clinic
    from lakegame.game.lab import Lab
    from lakegame.game.records import Records

    if not session.features:
        records = Records(None if session.guest else data_folder() / "records.sqlite")
        session.features = [
            Teaching(session),
            Arcade(session, records),
            Clinic(session),
            Lab(session),
        ]
    return session


def new_session(desk: Desk, tab: str = "play", guest: bool = False) -> Session:
    return with_features(bare_session(desk, tab, guest))
