"""The parts of the app that its first frame, or a refusal, does not wait for.

See also `lakegame/later.py`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lakegame.later import Later

if TYPE_CHECKING:
    from lakegame.analysis import standards as standards
    from lakegame.app import debugging as debugging
    from lakegame.app import launch as launch
    from lakegame.app import navigator as navigator
    from lakegame.app.dialogs import help as help
    from lakegame.app.dialogs import palette as palette
    from lakegame.app.dialogs import picker as picker
    from lakegame.app.dialogs import question as question
    from lakegame.app.dialogs import saving as saving
    from lakegame.app.screens import catalog as catalog
    from lakegame.storage import runs as runs
    from lakegame.storage.tables import opening as opening
    from lakegame.training import run as run
    from lakegame.training import settings as settings
    from lakegame.training import warming as warming
else:
    standards = Later("lakegame.analysis.standards")
    run = Later("lakegame.training.run")
    settings = Later("lakegame.training.settings")
    warming = Later("lakegame.training.warming")
    debugging = Later("lakegame.app.debugging")
    launch = Later("lakegame.app.launch")
    navigator = Later("lakegame.app.navigator")
    help = Later("lakegame.app.dialogs.help")
    palette = Later("lakegame.app.dialogs.palette")
    picker = Later("lakegame.app.dialogs.picker")
    question = Later("lakegame.app.dialogs.question")
    saving = Later("lakegame.app.dialogs.saving")
    catalog = Later("lakegame.app.screens.catalog")
    runs = Later("lakegame.storage.runs")
    opening = Later("lakegame.storage.tables.opening")


def import_screens() -> None:
    """Ahead of their first use, so that no key waits for them."""
    for name in (
        "screens.catalog",
        "dialogs.help",
        "dialogs.picker",
        "dialogs.question",
        "dialogs.saving",
    ):
        import_module(f"lakegame.app.{name}")
