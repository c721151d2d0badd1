"""How the user likes the screen, remembered between launches."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from lakegame.base.errors import InputError
from lakegame.base.places import data_folder
from lakegame.base.writing import write_whole

NAMES = ("light", "projector", "ascii", "seen_lessons")


class Preferences:
    light = projector = ascii = seen_lessons = False

    def __init__(self, path: Path | None = None) -> None:
        """With no path, nothing is remembered."""
        self._path = path
        self._overridden: dict[str, bool] = {}
        vars(self).update(self._stored())

    def change(self, **choices: bool) -> None:
        """A choice holds even where it cannot be remembered."""
        if all(getattr(self, name) == choice for name, choice in choices.items()):
            return
        vars(self).update(choices)
        self._store(choices)

    def override(self, name: str, choice: bool) -> None:
        """Make a choice that is not remembered, unless `keep_overrides` is called."""
        self._overridden.setdefault(name, getattr(self, name))
        setattr(self, name, choice)

    def keep_overrides(self) -> None:
        if self._overridden:
            self._store({name: getattr(self, name) for name in self._overridden})
        self._overridden.clear()

    def drop_overrides(self) -> None:
        vars(self).update(self._overridden)
        self._overridden.clear()

    def _store(self, choices: dict[str, bool]) -> None:
        if self._path:
            with suppress(OSError, InputError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(self._path, json.dumps(self._stored() | choices).encode())

    def toggle(self, name: str) -> None:
        self.change(**{name: not getattr(self, name)})

    def _stored(self) -> dict[str, bool]:
        try:
            stored = json.loads(self._path.read_bytes()) if self._path else {}
            return {name: stored[name] is True for name in NAMES if name in stored}
        except (OSError, ValueError, TypeError):
            return {}


def remembered() -> Preferences:
    """The user's own: one object, so that a choice holds even if it could not be written."""
    return _at(data_folder() / "preferences.json")


_at = cache(Preferences)
