"""Puts the overlay in place of Python's file functions, for the rest of the process."""

import io
import os
import sys
import tempfile
from collections.abc import Callable
from functools import update_wrapper
from inspect import isbuiltin
from typing import Any

from lakegame.analysis.check.child.overlay import FileOverlay, original_of

METHODS = "open getcwd chdir scandir listdir remove rmdir replace link symlink"
"""The functions of `os` that `FileOverlay` replaces. The rest only get a new path."""
READERS = "stat lstat access readlink statvfs getxattr listxattr"
CHANGERS = "chmod lchmod chown lchown chflags lchflags utime truncate setxattr removexattr"
MAKERS = "mkdir mkfifo mknod"
PATH_TESTS = "exists lexists isdir isfile islink isjunction"
"""In `os.path`. On Windows these are written in C, and do not call `os.stat`."""
NOT_FOLLOWING = f"lstat readlink lchmod lchown lchflags lexists islink isjunction {MAKERS}"
"""These act on a link itself."""


class Replacement:
    """Like a built-in function, and unlike one in Python, it is no method when a class holds it."""

    def __init__(self, original: Callable[..., Any], function: Callable[..., Any]) -> None:
        update_wrapper(self, original)
        self._function = function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        try:
            return self._function(*arguments, **options)
        except OSError as error:
            if error.filename and arguments and error.filename2 is None:
                given = arguments[0]
                error.filename = os.fspath(given) if isinstance(given, os.PathLike) else given
            raise


def install(folder: str) -> FileOverlay:
    """Call it early, before libraries keep references to the real functions."""
    overlay = FileOverlay(folder)
    functions: dict[Any, Callable[..., Any]] = {
        io.open: overlay.open_file,
        os.unlink: overlay.remove,
        os.rename: overlay.replace,
        os.getcwdb: lambda: os.fsencode(overlay.getcwd()),
    }
    for name in METHODS.split():
        functions[getattr(os, name)] = getattr(overlay, name)
    for module, names, locate in (
        (os, READERS, overlay.for_reading),
        (os, f"{CHANGERS} {MAKERS}", overlay.for_changing),
        (os.path, PATH_TESTS, overlay.for_reading),
    ):
        for name in names.split():
            if isbuiltin(function := getattr(module, name, None)):
                functions[function] = _redirected(function, name, locate)
    _replace_everywhere({old: Replacement(old, new) for old, new in functions.items()})
    if sys.platform == "win32":
        vars(sys.modules["_winapi"]).pop("CopyFile2", None)  # Then shutil copies with `open`.
        abspath = os.path.abspath  # It asks Windows for the working folder, not `os.getcwd`.
        vars(os.path)["abspath"] = lambda path: original_of(folder, abspath(os.fsdecode(path)))
    overlay.chdir(os.curdir)
    tempfile.tempdir = overlay.for_changing(tempfile.gettempdir())
    return overlay


def _redirected(
    function: Callable[..., Any], name: str, locate: Callable[..., str]
) -> Callable[..., Any]:
    follows, is_test = name not in NOT_FOLLOWING.split(), name in PATH_TESTS.split()

    def redirected(path: Any, *more: Any, dir_fd: int | None = None, **options: Any) -> Any:
        if isinstance(path, int) or not os.fspath(path):
            return function(path, *more, **options)
        try:
            place = locate(path, dir_fd, follows and options.get("follow_symlinks", True))
        except (OSError, ValueError):
            if is_test:
                return False
            raise
        return function(place, *more, **options)

    return redirected


def _replace_everywhere(replacements: dict[Any, Replacement]) -> None:
    """The modules that are loaded already have their own names for these functions."""
    for module in list(sys.modules.values()):
        classes = [each for each in vars(module).values() if isinstance(each, type)]
        for holder in (module, *classes):
            for name, value in list(vars(holder).items()):
                function = value.__func__ if isinstance(value, staticmethod) else value
                if isbuiltin(function) and function in replacements:
                    setattr(holder, name, replacements[function])
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        able.update([replacements[function] for function in able if function in replacements])
