"""Modules that are imported on first use, so that the game's first frame does not wait for them.

The other such place is `app/later.py`, for the app's own screens.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any


class Later:
    """Stands in for a module."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    import charset_normalizer as charset_normalizer
    import gymnasium as gymnasium
    from gymnasium.envs import toy_text as toy_text
    from numba.core import event as event
    from scipy import special as special

    from lakegame.exact import sweeps as sweeps
    from lakegame.exact import unlimited as unlimited
    from lakegame.notebook import cards as cards
    from lakegame.training import loops as loops
    from lakegame.worlds import lake_env as lake_env
    from lakegame.worlds import maps as maps
    from lakegame.worlds import own_env as own_env
    from lakegame.worlds import saved as saved
    from lakegame.worlds import table_env as table_env
else:
    charset_normalizer = Later("charset_normalizer")
    gymnasium = Later("gymnasium")
    toy_text = Later("gymnasium.envs.toy_text")
    event = Later("numba.core.event")
    cards = Later("lakegame.notebook.cards")
    special = Later("scipy.special")
    sweeps = Later("lakegame.exact.sweeps")
    unlimited = Later("lakegame.exact.unlimited")
    loops = Later("lakegame.training.loops")
    lake_env = Later("lakegame.worlds.lake_env")
    maps = Later("lakegame.worlds.maps")
    saved = Later("lakegame.worlds.saved")
    own_env = Later("lakegame.worlds.own_env")
    table_env = Later("lakegame.worlds.table_env")
