"""The best stars on each level. SQLite lets two copies of the game write at once."""

import sqlite3
from contextlib import closing
from pathlib import Path

from lakegame.base.places import stamp

DAMAGE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
SCHEMA = "CREATE TABLE IF NOT EXISTS stars (level TEXT PRIMARY KEY, stars INTEGER NOT NULL)"
RAISE = """INSERT INTO stars (level, stars) VALUES (?, ?)
ON CONFLICT (level) DO UPDATE SET stars = max(stars, excluded.stars)"""


class Stars:
    def __init__(self, path: Path | None) -> None:
        """With no path, they last only as long as this object."""
        self._path = path
        self.best: dict[str, int] = {}

    def add(self, level: str, stars: int) -> str:
        """Returns what the user should know of any trouble."""
        self.best[level] = max(stars, self.best.get(level, 0))
        return self.sync()

    def sync(self) -> str:
        """Merge with the file, keeping the best of both."""
        if self._path is None:
            return ""
        try:
            try:
                self._merge(self._path)
            except sqlite3.DatabaseError as error:
                if not error.sqlite_errorname.startswith(DAMAGE):
                    raise
                aside = self._path.with_name(f"records-damaged-{stamp()}.sqlite")
                self._path.rename(aside)
                self._merge(self._path)
                return f"The records file was damaged. It is set aside as {aside}"
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            return f"Records last only until you quit, since {self._path} failed: {cause}."
        return ""

    def _merge(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=2)) as database, database:
            database.execute(SCHEMA)
            database.executemany(RAISE, self.best.items())
            rows = database.execute("SELECT level, stars FROM stars WHERE stars IN (0, 1, 2, 3)")
            self.best = {str(level): int(stars) for level, stars in rows}
