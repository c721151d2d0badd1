"""Libraries and programs that open files without Python's functions, and so miss the overlay.

Known libraries that open files in C are given the overlay's paths, and so is ffmpeg. Other programs
are not run. Whatever else Python reports is refused. On Linux, `landlock.py` refuses the rest.
"""

import errno
import multiprocessing.spawn
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import PurePath
from types import ModuleType
from typing import Any, NamedTuple, NoReturn
from urllib.parse import urlsplit

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.child.overlay import WRITING, FileOverlay, is_device, is_within, real
from lakegame.analysis.check.spying.own_code import OwnCode, stack


class LibraryOpener(NamedTuple):
    """A function that hands a path to C, and which of its arguments that is."""

    name: str
    position: int
    keyword: str
    only_reads: bool = False
    suffixes: tuple[str, ...] = ()
    """Those of other files that it uses, beside the one that is named."""


OPENERS = {
    "_sqlite3": [LibraryOpener("connect", 0, "database", suffixes=("-wal", "-journal"))],
    "_dbm": [LibraryOpener("open", 0, "filename", suffixes=(".db", ".dir", ".pag"))],
    "_gdbm": [LibraryOpener("open", 0, "filename")],
    "torch.serialization": [LibraryOpener("save", 1, "f")],
    "h5py": [LibraryOpener("File.__init__", 1, "name")],
    "tables": [LibraryOpener("File.__init__", 1, "filename")],
    "pandas.io.parquet": [
        LibraryOpener("read_parquet", 0, "path", only_reads=True),
        LibraryOpener("to_parquet", 1, "path"),
    ],
    "cv2": [
        LibraryOpener("imread", 0, "filename", only_reads=True),
        LibraryOpener("imwrite", 0, "filename"),
        LibraryOpener("VideoWriter", 0, "filename"),
    ],
    "pygame.image": [
        LibraryOpener("load", 0, "file", only_reads=True),
        LibraryOpener("save", 1, "file"),
    ],
}
DO_NOTHING = [sys.executable, "-I", "-S", "-c", "import os\nwhile os.read(0, 1 << 16): pass"]
"""It takes in whatever is piped to it, so that the script's writes do not fail."""
CHANGING_EVENTS = {
    "os.chmod": 1,
    "os.link": 2,
    "os.mkdir": 1,
    "os.remove": 1,
    "os.rename": 2,
    "os.rmdir": 1,
    "os.truncate": 1,
    "os.utime": 1,
    "sqlite3.connect": 1,
}
"""Audit events, each with how many of its first arguments are paths."""
STARTING_EVENTS = ("os.exec", "os.posix_spawn", "os.spawn", "os.startfile", "os.system")


def install(overlay: FileOverlay, channel: Channel, own: OwnCode) -> None:
    sys.meta_path.insert(0, Libraries(overlay))
    for name in OPENERS.keys() & sys.modules.keys():
        _redirect_library(overlay, sys.modules[name])
    _run_no_programs(overlay, channel, own)
    sys.addaudithook(_guard(overlay.folder))


class Libraries(MetaPathFinder):
    """Redirects each library of `OPENERS` as soon as it has been imported."""

    def __init__(self, overlay: FileOverlay) -> None:
        self._overlay = overlay

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in OPENERS:
            return None
        for finder in sys.meta_path:
            if finder is not self and (spec := finder.find_spec(name, path, target)):
                if spec.loader:
                    spec.loader = LibraryLoader(spec.loader, self._overlay)
                return spec
        return None


class LibraryLoader(Loader):
    def __init__(self, loader: Loader, overlay: FileOverlay) -> None:
        self._loader, self._overlay = loader, overlay

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self._loader
        self._loader.exec_module(module)
        _redirect_library(self._overlay, module)


def _redirect_library(overlay: FileOverlay, module: ModuleType) -> None:
    for opener in OPENERS[module.__name__]:
        class_name, _, name = opener.name.rpartition(".")
        holder = vars(module).get(class_name) if class_name else module
        if holder and name in vars(holder):  # The user may have a tables.py of their own.
            setattr(holder, name, _redirected(getattr(holder, name), opener, overlay))


def _redirected(function: Any, opener: LibraryOpener, overlay: FileOverlay) -> Callable[..., Any]:
    locate = partial(_locate, opener, overlay)

    @wraps(function)
    def redirected(*arguments: Any, **options: Any) -> Any:
        given = list(arguments)
        if opener.position < len(given):
            given[opener.position] = locate(given[opener.position])
        elif opener.keyword in options:
            options[opener.keyword] = locate(options[opener.keyword])
        return function(*given, **options)

    return redirected


def _locate(opener: LibraryOpener, overlay: FileOverlay, path: Any) -> Any:
    if not isinstance(path, str | bytes | os.PathLike):  # It is an open file.
        return path
    name = os.fsdecode(path)
    if name in ("", ":memory:"):
        return path
    if name.startswith("file:"):  # SQLite takes these too.
        from urllib.request import url2pathname

        parts = urlsplit(name)
        place = PurePath(_locate(opener, overlay, url2pathname(parts.path)))
        return f"{place.as_uri()}?{parts.query}" if place.is_absolute() else path
    if "://" in name:  # pandas reads from the web too.
        return path
    for suffix in opener.suffixes:
        overlay.for_changing(name + suffix)
    return overlay.for_reading(name) if opener.only_reads else overlay.for_changing(name)


def _run_no_programs(overlay: FileOverlay, channel: Channel, own: OwnCode) -> None:
    real_start = subprocess.Popen.__init__

    def skip(command: Any) -> int:
        channel.note(f"A check runs no other program, so its call of {_name(command)} did nothing.")
        return 0

    @wraps(real_start)
    def start(process: Any, args: Any, *more: Any, **options: Any) -> None:
        if _is_ffmpeg(args) and not options.get("shell") and not options.get("cwd"):
            args = [args[0], *(_for_ffmpeg(overlay, os.fsdecode(each)) for each in args[1:])]
        elif not _library_is_loading(own):
            skip(args)
            args = DO_NOTHING
            options |= {"shell": False, "executable": None, "cwd": None, "env": None}
        real_start(process, args, *more, **options)

    def refuse_worker(name: str) -> NoReturn:
        raise PermissionError("A check starts no new Python, which could change your files.")

    subprocess.Popen.__init__ = start  # type: ignore[method-assign, assignment]
    vars(os)["system"] = skip
    # A forked worker has the overlay too. One that starts afresh would not.
    vars(multiprocessing.spawn)["get_preparation_data"] = refuse_worker
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"


def _name(command: Any) -> str:
    """That of the program in a command line, or in a list of arguments."""
    first = command[0] if isinstance(command, list | tuple) else command
    return PurePath(*os.fsdecode(first).split()[:1]).name


def _is_ffmpeg(command: Any) -> bool:
    """imageio, MoviePy and Matplotlib make videos with it, and may fail without."""
    return isinstance(command, list) and PurePath(os.fsdecode(command[0])).name.startswith("ffmpeg")


def _for_ffmpeg(overlay: FileOverlay, argument: str) -> str:
    """Any argument may be a path. A relative one leads to its copy as it is."""
    if not argument or is_device(argument):
        return argument
    copy = overlay.for_changing(argument)
    return copy if PurePath(argument).is_absolute() else argument


def _library_is_loading(own: OwnCode) -> bool:
    """Libraries then run programs to learn about the system, as Matplotlib does for its fonts."""
    for frame in stack():
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        if own.holds(frame.f_code.co_filename):
            break
    return False


def _guard(folder: str) -> Callable[[str, tuple[Any, ...]], None]:
    watched = {"open", *CHANGING_EVENTS, *STARTING_EVENTS}

    def refuse_if_outside(path: Any) -> None:
        if isinstance(path, int):
            return
        place = os.path.normpath(PurePath(real.getcwd(), os.fsdecode(path)))
        if not (is_within(folder, place) or is_device(place)):
            raise PermissionError(errno.EACCES, "A check may not change your files", place)

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in watched:
            return
        if event == "open":
            if arguments[2] & WRITING:
                refuse_if_outside(arguments[0])
        elif event in CHANGING_EVENTS:
            for path in arguments[: CHANGING_EVENTS[event]]:
                refuse_if_outside(path)
        elif not any(frame.f_globals is vars(subprocess) for frame in stack()):  # See Popen.
            raise PermissionError("A check runs no other program.")

    return guard
