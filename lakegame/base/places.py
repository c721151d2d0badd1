"""Where the user's own data is kept."""

import os
import secrets
import time
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("LAKEGAME_HOME") or user_data_path("lakegame", appauthor=False))


def stamp() -> str:
    """For a file's name that nothing else has, not even in another copy of the game."""
    return f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(3)}"
