"""A copy-on-write overlay: a script reads the user's files, and changes only copies of them.

The overlay is one folder, laid out like the whole disk. The copy of /home/ann/q.npy is
FOLDER/home/ann/q.npy, and either path means the same file to the script. `file_functions.py` sends
each of Python's file calls here, to be given the right path of the two.

The process really works in the copy of its working folder. So a relative path that is never seen
here still leads into the overlay. `bypasses.py` deals with the other ways around it.
"""

# pathlib would call the functions that lead here.
# ruff: noqa: PTH100, PTH112, PTH113, PTH114, PTH116, PTH117, PTH118, PTH119, PTH120

import errno
import io
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, Self
from urllib.parse import quote, unquote

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
MOST_LINKS = 40

real = SimpleNamespace(**vars(os), open_file=io.open)
"""The functions as they were before any was replaced."""


def copy_of(folder: str, path: str) -> str:
    drive, rest = os.path.splitdrive(path)
    drive = quote(drive.removesuffix(":"), safe="")
    return os.path.join(folder, drive, rest.lstrip(os.sep)).rstrip(os.sep)


def original_of(folder: str, path: str) -> str:
    """A path outside the overlay's folder is its own original."""
    if not is_within(folder, path):
        return path
    rest = path[len(folder) :] or os.sep
    if os.sep == "/":
        return rest
    drive, _, rest = os.path.normpath(rest)[1:].partition(os.sep)
    return (f"{drive}:" if len(drive) == 1 else unquote(drive)) + os.sep + rest


def is_within(folder: str, path: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def is_device(path: str) -> bool:
    """Such as /dev/null, or a pipe. It holds nothing that could be lost."""
    try:
        mode = real.stat(path).st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _mode_of(path: str) -> int:
    """0 if nothing is there."""
    try:
        return int(real.lstat(path).st_mode)
    except OSError:
        return 0


def _error(code: int, path: str) -> OSError:
    return OSError(code, os.strerror(code), path)


class FileOverlay:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._removed: set[str] = set()
        """Originals that must look as if they were gone, with all that is in them."""
        self._opened: dict[int, str] = {}
        """The path of each descriptor, for calls that take a `dir_fd`."""
        self._without_links = lru_cache(maxsize=4096)(self._follow_links)

    # Where a path leads

    def for_reading(self, path: Any, dir_fd: int | None = None, follow: bool = True) -> str:
        return self._find(self._original(path, dir_fd, follow))

    def for_changing(self, path: Any, dir_fd: int | None = None, follow: bool = True) -> str:
        return self._copy(self._original(path, dir_fd, follow))

    def _for_opening(self, path: Any, flags: int, dir_fd: int | None = None) -> str:
        if is_device(named := self._absolute(path, dir_fd)):
            return named
        follow = not flags & (os.O_EXCL | getattr(os, "O_NOFOLLOW", 0))
        original = self._original(path, dir_fd, follow)
        if not flags & WRITING:
            return self._find(original)
        replaces = flags & (os.O_CREAT | os.O_TRUNC | os.O_EXCL) == os.O_CREAT | os.O_TRUNC
        if replaces and stat.S_ISREG(_mode_of(original)):  # Its contents need no copying.
            self._copy(os.path.dirname(original))
            return copy_of(self.folder, original)
        return self._copy(original)

    def _absolute(self, path: Any, dir_fd: int | None = None) -> str:
        if isinstance(path, int):
            return self._opened[path]
        name = os.fsdecode(path)
        if not name:
            raise _error(errno.ENOENT, name)
        start = self.getcwd() if dir_fd is None else self._opened[dir_fd]
        name = os.path.join(start, name)
        if os.sep != "/":  # Windows takes either slash, and reads `..` before it looks at links.
            name = os.path.abspath(name)
        return original_of(self.folder, name)

    def _original(self, path: Any, dir_fd: int | None = None, follow: bool = True) -> str:
        """The one name that a file has here, however the script spells it."""
        return self._without_links(self._absolute(path, dir_fd), follow, 0)

    def _follow_links(self, path: str, follow: bool, links: int) -> str:
        parent, name = os.path.split(path)
        if parent == path:
            return path
        if links > MOST_LINKS:
            raise _error(errno.ELOOP, path)
        parent = self._without_links(parent, True, links)
        path = os.path.normpath(os.path.join(parent, name))
        try:
            target = real.readlink(self._find(path)) if follow else None
        except (OSError, ValueError):  # It is no link.
            target = None
        if target is None:
            return path
        target = os.path.join(parent, target.removeprefix("\\\\?\\"))
        return self._without_links(original_of(self.folder, target), True, links + 1)

    def _find(self, original: str) -> str:
        copy = copy_of(self.folder, original)
        try:
            real.lstat(copy)
        except FileNotFoundError:
            return copy if self._is_removed(original) else original
        return copy

    def _is_removed(self, original: str) -> bool:
        if not self._removed:
            return False
        parent = os.path.dirname(original)
        return os.path.normcase(original) in self._removed or (
            parent != original and self._is_removed(parent)
        )

    def _copy(self, original: str) -> str:
        """Make its copy, if it exists and has none yet. That of a folder starts empty."""
        copy, parent = copy_of(self.folder, original), os.path.dirname(original)
        if _mode_of(copy):
            return copy
        if parent != original:
            self._copy(parent)
        mode = 0 if self._is_removed(original) else _mode_of(original)
        with suppress(FileExistsError):  # Another thread has just made it.
            if stat.S_ISDIR(mode):
                real.mkdir(copy)
            elif stat.S_ISLNK(mode):
                real.symlink(self._link_target(real.readlink(original)), copy)
            elif stat.S_ISREG(mode):
                with real.open_file(original, "rb") as old, real.open_file(copy, "xb") as new:
                    shutil.copyfileobj(old, new)
                status = real.stat(original)
                real.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        return copy

    def _copy_all(self, original: str) -> str:
        copy = self._copy(original)
        if stat.S_ISDIR(_mode_of(copy)):
            for name in self.listdir(original):
                self._copy_all(os.path.join(original, name))
        return copy

    def _link_target(self, target: str) -> str:
        """A link in the overlay must not lead out of it."""
        return copy_of(self.folder, self._absolute(target)) if os.path.isabs(target) else target

    def _hide(self, original: str) -> None:
        if _mode_of(original):
            self._removed.add(os.path.normcase(original))
        self._without_links.cache_clear()

    # What the script calls, under Python's own names

    def open_file(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if not isinstance(file, int):
            flags = {"w": os.O_CREAT | os.O_TRUNC, "x": os.O_CREAT | os.O_EXCL}
            flags |= {"a": os.O_CREAT, "+": os.O_RDWR}
            file = self._for_opening(file, sum(flags[each] for each in flags if each in mode))
        return real.open_file(file, mode, *more, **options)

    def open(self, path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
        place = self._for_opening(path, flags, dir_fd)
        descriptor: int = real.open(place, flags, mode)
        self._opened[descriptor] = original_of(self.folder, place)
        return descriptor

    def getcwd(self) -> str:
        return original_of(self.folder, real.getcwd())

    def chdir(self, path: Any) -> None:
        real.chdir(self.for_changing(path))

    def listdir(self, path: Any = None) -> list[Any]:
        original = self._original(os.curdir if path is None else path)
        place = self._find(original)
        names = set() if place == original else set(real.listdir(place))
        if place == original or stat.S_ISDIR(_mode_of(original)):
            every = real.listdir(original)
            names |= {each for each in every if not self._is_removed(os.path.join(original, each))}
        if original == os.path.dirname(self.folder):  # In there, a walk would start from the root.
            names.discard(os.path.basename(self.folder))
        return sorted(map(os.fsencode, names) if isinstance(path, bytes) else names)

    def scandir(self, path: Any = None) -> "Listing":
        path = os.curdir if path is None else path
        parent, original = "" if isinstance(path, int) else os.fspath(path), self._original(path)
        return Listing(FolderEntry(parent, original, name) for name in self.listdir(path))

    def remove(self, path: Any, *, dir_fd: int | None = None) -> None:
        original = self._original(path, dir_fd, follow=False)
        if self._find(original) != original or not stat.S_ISREG(_mode_of(original)):
            real.remove(self._copy(original))
        self._hide(original)

    def rmdir(self, path: Any, *, dir_fd: int | None = None) -> None:
        original = self._original(path, dir_fd, follow=False)
        copy = self._copy(original)
        if stat.S_ISDIR(_mode_of(copy)) and self.listdir(original):
            raise _error(errno.ENOTEMPTY, original)
        real.rmdir(copy)
        self._hide(original)

    def replace(
        self, src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None
    ) -> None:
        old = self._original(src, src_dir_fd, follow=False)
        new = self._original(dst, dst_dir_fd, follow=False)
        real.replace(self._copy_all(old), self._copy_all(new))
        self._hide(old)
        self._hide(new)

    def link(self, src: Any, dst: Any, **options: Any) -> None:
        old = self.for_changing(src, options.pop("src_dir_fd", None))
        real.link(old, self.for_changing(dst, options.pop("dst_dir_fd", None), False), **options)

    def symlink(self, src: Any, dst: Any, *more: Any, **options: Any) -> None:
        link = self.for_changing(dst, options.pop("dir_fd", None), follow=False)
        real.symlink(self._link_target(os.fsdecode(src)), link, *more, **options)
        self._without_links.cache_clear()


class FolderEntry:
    """An `os.DirEntry`, with its path as the script spelled it."""

    def __init__(self, parent: Any, original_parent: str, name: Any) -> None:
        self.name, self.path = name, os.path.join(parent, name)
        self._original = os.path.join(original_parent, os.fsdecode(name))

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self._original, follow_symlinks=follow_symlinks)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self._original) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self._original) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self._original)

    def is_junction(self) -> bool:
        return False

    def __fspath__(self) -> Any:
        return self.path


class Listing(Iterator[FolderEntry]):
    """What `os.scandir` returns."""

    def __init__(self, entries: Iterator[FolderEntry]) -> None:
        self._entries = entries

    def __next__(self) -> FolderEntry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: object) -> None:
        pass

    __exit__ = close
