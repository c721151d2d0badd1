"""The one owner of work that could be lost: steered or tuned runs, and painted lakes.

Whatever has been on screen is handed to it. It never lets go of unsaved work, so no other code
has to ask before it leaves or replaces something. Only branches, the few moves that the user
rewound away from and did not steer on, make room for each other.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Protocol

from lakegame.app.context import Context
from lakegame.base.errors import InputError
from lakegame.render.text import key
from lakegame.storage import autosave
from lakegame.worlds.world import World

AFTER_AN_EDIT, AFTER_PROGRESS = 1.0, 5.0
"""The seconds from one save to the next."""
MOST_IN_MEMORY = 40


class Piece(Protocol):
    """A workspace or a painted lake."""

    world: World

    @property
    def has_unsaved_work(self) -> bool: ...
    @property
    def edits(self) -> Hashable:
        """Changes whenever the user does something to it."""

    @property
    def progress(self) -> Hashable:
        """Changes with what could be made again, such as more training."""

    @property
    def dropped_edits(self) -> int:
        """For a branch: how many of the user's edits only it still has. Otherwise 0."""

    @property
    def file_name(self) -> str: ...
    def snapshot(self) -> Callable[[Path], None]:
        """A way to write it as it is now, which is safe in another thread."""


@dataclass
class Autosave:
    """What is known of one piece's file."""

    path: Path | None = None
    edits: Hashable = None
    progress: Hashable = None
    began: float = -math.inf
    """When its latest save began."""
    written: float = -math.inf
    """When the save that is in the file began."""
    let_go: bool = False


class Work:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._pieces: dict[Piece, Autosave] = {}
        self._on_screen: set[Piece] = set()
        self._saving, self._writing, self._complained = False, RLock(), False

    @property
    def pieces(self) -> list[Piece]:
        """The latest first."""
        return list(reversed(self._pieces))

    @property
    def paths(self) -> list[Path]:
        return [kept.path for kept in self._pieces.values() if kept.path]

    def keep(self, open_now: Iterable[Piece], branches: Sequence[Piece]) -> None:
        """Track what is open, forget what is closed and needs no saving, and save what is due."""
        open_now = list(open_now)
        for piece in (*branches, *open_now):
            self._pieces[piece] = self._pieces.pop(piece, Autosave())
        if left := self._on_screen.union(branches) - set(open_now):
            self._let_go(set(open_now))
            if any(p in self._pieces and p.has_unsaved_work and self._is_outdated(p) for p in left):
                notice = "The run that you steered or tuned is kept: "
                self._context.prompts.tell([notice, key("w"), " lists it."])
        self._on_screen = set(open_now)

        for piece, kept in self._pieces.items():
            if kept.path and not piece.has_unsaved_work and not self._saving:
                autosave.remove(kept.path)  # The user has saved it, or agreed to lose it.
                self._pieces[piece] = Autosave()
            elif not self._saving and self._seconds_until_due(piece) <= 0:
                self._saving = True
                self._context.jobs.start(self._saver(piece), self._saved, self._not_saved)

    @property
    def seconds_until_due(self) -> float:
        """Infinite while there is nothing to save, or while a save is under way."""
        waits = map(self._seconds_until_due, self._pieces)
        return math.inf if self._saving else min(waits, default=math.inf)

    def save_now(self) -> None:
        """For quitting. Raises if something cannot be kept."""
        for piece in self._pieces:
            if piece.has_unsaved_work and not self._context.guest:
                self._saver(piece)()

    def check_room(self) -> None:
        """A guest's work is not saved to a file, so it must stay in memory."""
        if self._context.guest and self._deliberate >= MOST_IN_MEMORY:
            raise InputError(
                f"A visitor can keep {MOST_IN_MEMORY} runs. Open the link in a new tab for more."
            )

    @property
    def _deliberate(self) -> int:
        return sum(piece.has_unsaved_work and not piece.dropped_edits for piece in self._pieces)

    def _is_outdated(self, piece: Piece) -> bool:
        """Whether a later piece of its kind has taken its place in the same world."""
        later = self.pieces[: self.pieces.index(piece)]
        return any(type(each) is type(piece) and each.world.same_as(piece.world) for each in later)

    def _let_branches_go(self, open_now: set[Piece]) -> None:
        """Keep the branches with the most edits, and of equal ones the latest."""
        branches = [piece for piece in self.pieces if piece.dropped_edits and piece not in open_now]
        branches.sort(key=lambda branch: -branch.dropped_edits)
        room = autosave.BRANCHES.most_runs
        if self._context.guest:
            room = min(room, max(MOST_IN_MEMORY - self._deliberate, 0))
        for branch in branches[room:]:
            kept = self._pieces.pop(branch)
            with self._writing:
                kept.let_go = True
                if kept.path:
                    autosave.remove(kept.path)

    def _let_go(self, open_now: set[Piece]) -> None:
        self._let_branches_go(open_now)
        for place, piece in enumerate(self.pieces):
            if piece in open_now:
                continue
            kept, old = self._pieces[piece], place >= MOST_IN_MEMORY
            if piece.has_unsaved_work:
                if old and kept.edits == piece.edits and kept.written == kept.began:
                    del self._pieces[piece]  # Its file is offered in its place.
            elif not kept.path and (old or self._is_outdated(piece)):
                del self._pieces[piece]

    def _seconds_until_due(self, piece: Piece) -> float:
        kept = self._pieces[piece]
        if self._context.guest or not piece.has_unsaved_work:
            return math.inf
        if piece.edits != kept.edits:
            return kept.began + AFTER_AN_EDIT - time.monotonic()
        if piece.progress != kept.progress or kept.written != kept.began:
            return kept.began + AFTER_PROGRESS - time.monotonic()
        return math.inf

    def _saver(self, piece: Piece) -> Callable[[], None]:
        kept = self._pieces[piece]
        kept.edits, kept.progress, kept.began = piece.edits, piece.progress, time.monotonic()
        folder = autosave.BRANCHES if piece.dropped_edits else autosave.WORK
        name, write, began, in_use = piece.file_name, piece.snapshot(), kept.began, set(self.paths)

        def save() -> None:
            with self._writing:
                if began < kept.written or kept.let_go:
                    return
                path = earlier = kept.path
                if path is None or path.parent != folder.path:  # A branch was taken up again.
                    path = autosave.new_place(folder, name)
                write(path)
                kept.path, kept.written = path, began
                if earlier and earlier != path:
                    autosave.remove(earlier)
                autosave.clear_oldest(folder, in_use | {path})

        return save

    def _saved(self, _: None) -> None:
        self._saving = self._complained = False

    def _not_saved(self, problem: InputError) -> None:
        if not self._complained:
            self._context.prompts.tell(f"Your work is not being kept. {problem}")
        self._saving, self._complained = False, True
