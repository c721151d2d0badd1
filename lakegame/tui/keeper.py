"""Keeps steered runs and painted lakes from being lost when the game closes."""

from pathlib import Path

from lakegame.errors import InputError
from lakegame.game.session import Session
from lakegame.storage.opening import RUN_SUFFIX


class Keeper:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.rescued: list[Path] = []

    def rescue(self) -> str | None:
        """Save each in the user's data folder. Returns why not, if that fails."""
        if self._session.guest or not self._session.features:
            return None
        from lakegame.game.arcade.arcade import Arcade
        from lakegame.storage import exports, home, runs

        try:
            for desk in self._session.desks:
                if desk.precious:
                    runs.save(desk.run, path := home.place_for(desk.world.rules.kind, RUN_SUFFIX))
                    desk.mark_saved()
                    self.rescued.append(path)
            editor = self._session.feature(Arcade).editor
            if editor and editor.precious:
                exports.write_lake(path := home.place_for("lake", ".txt"), editor)
                self.rescued.append(path)
        except InputError as problem:
            return str(problem)
        return None
