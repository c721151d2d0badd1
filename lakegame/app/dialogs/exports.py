"""What the Save dialog offers on each screen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from lakegame.app.navigation import Place
from lakegame.app.screens.editor.state import Editor
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.session import Session
from lakegame.app.workspace import RunWorkspace
from lakegame.base.errors import InputError
from lakegame.reports.exports import PAGE_SUFFIX, curve_bytes, export
from lakegame.reports.replay import replay_page
from lakegame.storage.tables.writing import table_bytes
from lakegame.training.source import StepSource
from lakegame.worlds.maps import map_text, parse_map
from lakegame.worlds.saved import RUN_SUFFIX
from lakegame.worlds.world import World

MAP_SUFFIXES = (".txt", ".map")
TABLES = {"for NumPy": ".npy", "for a spreadsheet": ".csv"}
OF_ANY_SOURCE = {
    **{f"The table, {use}": ending for use, ending in TABLES.items()},
    "A replay, as a web page": PAGE_SUFFIX,
}


class Kind(NamedTuple):
    about: str
    ending: str
    suffixes: tuple[str, ...]
    make: Callable[[str], bytes]
    """From the suffix. It runs in a job, and nothing moves behind a dialog meanwhile."""


def kinds_for(place: Place) -> Iterator[Kind]:
    """What is on the screen, and never an agent that is not."""
    mode, workspace = place.mode, place.workspace
    if (table := mode.own_table) is not None:
        for use, ending in TABLES.items():
            make = partial(table_bytes, table, mode.world)
            yield Kind(f"These values, {use}", ending, (ending,), make)
    elif not isinstance(workspace, RunWorkspace):
        make, when = partial(_of_script, workspace.source), f"step {workspace.source.steps:,}"
        for about, ending in OF_ANY_SOURCE.items():
            yield Kind(f"{about}, as at {when}", ending, (ending,), make)
    elif isinstance(mode, TableMode):
        run, endings = workspace.run, {"The whole run, to open again": RUN_SUFFIX} | OF_ANY_SOURCE
        for about, ending in endings.items():
            yield Kind(about, ending, (ending,), partial(export, run))
        yield Kind("The curve", "-curve.csv", (".csv",), lambda _: curve_bytes(run))
    if text := _as_map(mode.world):
        yield Kind("The lake, as a map file", ".txt", MAP_SUFFIXES, lambda _: text.encode())


def mark_saved(session: Session, suffix: str) -> None:
    """Only a whole run or a map holds all of the work."""
    if suffix == RUN_SUFFIX and isinstance(workspace := session.place.workspace, RunWorkspace):
        workspace.mark_saved()
    for piece in session.work.pieces if suffix in MAP_SUFFIXES else ():
        if isinstance(piece, Editor) and piece.world.rules == session.mode.world.rules:
            piece.saved = piece.world.rules


def _as_map(world: World) -> str:
    """Empty unless a map's file can hold all of its rules."""
    if world.edited or not world.rules.tiles:
        return ""
    text = map_text(world.rules)
    try:
        return text if parse_map(text) == world.rules else ""
    except InputError:
        return ""


def _of_script(source: StepSource, suffix: str) -> bytes:
    if suffix == PAGE_SUFFIX:
        return replay_page(source, "Your own script").encode()
    return table_bytes(source.q, source.world, suffix)
