"""What the Save dialog offers on each screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lakegame.app.navigation import Place
from lakegame.app.screens.editor.state import Editor
from lakegame.reports.exports import PAGE_SUFFIX, RUN_SUFFIXES, curve_bytes, export
from lakegame.reports.replay import replay_page
from lakegame.storage.tables.writing import TABLE_SUFFIXES, table_bytes
from lakegame.training.source import StepSource
from lakegame.worlds.maps import map_text
from lakegame.worlds.saved import RUN_SUFFIX

MAP_SUFFIXES = (".txt", ".map")
OF_ANY_SOURCE = {
    "The table, for NumPy": ".npy",
    "The table, for a spreadsheet": ".csv",
    "A replay, as a web page": PAGE_SUFFIX,
}


class Kind(NamedTuple):
    about: str
    ending: str
    suffixes: tuple[str, ...]
    make: Callable[[str], bytes]
    """From the suffix. It runs in a job, and nothing moves behind a dialog meanwhile."""


def kinds_for(place: Place) -> list[Kind]:
    mode, workspace = place.mode, place.workspace
    if isinstance(mode, Editor):
        text = map_text(mode.world.rules)
        return [Kind("The lake, as a map file", ".txt", MAP_SUFFIXES, lambda _: text.encode())]
    if workspace.replay:
        suffixes, make = (*TABLE_SUFFIXES, PAGE_SUFFIX), partial(_of_script, workspace.replay)
        return [Kind(about, ending, suffixes, make) for about, ending in OF_ANY_SOURCE.items()]
    run, endings = workspace.run, {"The whole run, to open again": RUN_SUFFIX} | OF_ANY_SOURCE
    return [
        *(Kind(about, end, RUN_SUFFIXES, partial(export, run)) for about, end in endings.items()),
        Kind("The curve", "-curve.csv", (".csv",), lambda _: curve_bytes(run)),
    ]


def mark_saved(place: Place, suffix: str) -> None:
    """Only a whole run or a map holds all of the work."""
    if isinstance(place.mode, Editor) and suffix in MAP_SUFFIXES:
        place.mode.saved = place.mode.world.rules
    elif suffix == RUN_SUFFIX:
        place.workspace.mark_saved()


def _of_script(source: StepSource, suffix: str) -> bytes:
    if suffix == PAGE_SUFFIX:
        return replay_page(source, "Your own script").encode()
    return table_bytes(source.q, source.world, suffix)
