"""Keeps runs that someone steered or tuned from being lost when the game closes."""

from pathlib import Path

from lakegame.errors import InputError
from lakegame.game.session import Session


class Keeper:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.rescued: list[Path] = []

    def rescue(self) -> str | None:
        """Save each such run in the user's data folder. Returns why not, if that fails."""
        for desk in self._session.desks:
            if desk.precious:
                from lakegame.files.home import rescue

                try:
                    self.rescued.append(rescue(desk.run))
                except InputError as problem:
                    return str(problem)
                desk.mark_saved()
        return None
