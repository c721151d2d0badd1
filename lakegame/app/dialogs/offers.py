"""What the world picker offers: the named worlds, this game's work, kept work, and files."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lakegame.app.screens.debug.workspace import ScriptWorkspace
from lakegame.app.screens.editor.state import Editor
from lakegame.app.session import Session
from lakegame.app.work import Piece
from lakegame.app.workspace import RunWorkspace, Workspace
from lakegame.base.errors import InputError
from lakegame.catalog import make_world
from lakegame.storage.autosave import BRANCHES, kept_files
from lakegame.worlds.named import NAMED
from lakegame.worlds.saved import RUN_SUFFIX
from lakegame.worlds.world import World

MOST_FILES = 200


class Offer(NamedTuple):
    name: str
    about: str
    world: World | None = None
    piece: Editor | Workspace | None = None
    path: Path | None = None
    fields: tuple[str, ...] = ()
    """What it asks for, beside a world's options."""

    def preview(self) -> World | None:
        if self.path and self.path.suffix != RUN_SUFFIX:
            with suppress(InputError):  # Opening it will say what is wrong.
                return make_world(self.path)
        return self.world


@cache
def named_offers() -> tuple[Offer, ...]:
    return tuple(
        Offer(name, named.about, World(name, named.rules)) for name, named in NAMED.items()
    )


def offers(session: Session) -> list[Offer]:
    found = list(named_offers())
    found.append(Offer("random", "A lake of any size", fields=("size", "seed")))
    if isinstance(first := session.first_workspace, ScriptWorkspace):
        found.append(Offer(first.script.path.name, "your script", first.world, first))
    found += _open_work(session.work.pieces)
    if not session.context.guest:
        found += _kept_work(session.work.paths)
        found.append(Offer("file", "Open a file by name", fields=("path",)))
        runs = sorted(Path().glob(f"*{RUN_SUFFIX}"))[:MOST_FILES]
        found += [Offer(path.name, "", path=path) for path in runs]
    return found


def _open_work(pieces: list[Piece]) -> Iterator[Offer]:
    """Worlds that were opened with options are among these, so going back needs no typing."""
    for piece in pieces:
        world = piece.world
        usual = world.name in NAMED and NAMED[world.name].rules == world.rules
        if isinstance(piece, Editor) and piece.has_unsaved_work:
            yield Offer(world.name, "painted", world, piece)
        elif not isinstance(piece, RunWorkspace):
            continue
        elif piece.has_unsaved_work:
            done = "a branch" if piece.dropped_edits else "tuned" if piece.tuned else "steered"
            yield Offer(world.name, f"{done}, at step {piece.run.steps:,}", world, piece)
        elif not usual:
            yield Offer(world.name, world.variation, world, piece)


def _kept_work(open_now: list[Path]) -> Iterator[Offer]:
    for path in kept_files():
        with suppress(OSError):
            when = time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
            name = path.stem.partition("-")[0].replace("_", " ")
            if path.suffix == RUN_SUFFIX:
                name += " branch" if path.parent == BRANCHES.path else " run"
            if path not in open_now:
                yield Offer(name, f"kept {when}", path=path)
