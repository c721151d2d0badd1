"""A package that is not installed gets a stand-in, until the script needs a real answer from it."""

import ast
import builtins
import dis
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from inspect import isfunction
from pathlib import PurePath
from typing import Any, ClassVar, NoReturn

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.spying.own_code import OwnCode

PIP_NAMES = {"cv2": "opencv-python", "sklearn": "scikit-learn", "yaml": "pyyaml", "PIL": "pillow"}
BASE = "_missing_package"
"""The attribute of a class that derives from a stand-in."""


class Needed(BaseException):
    """No `except Exception` of the script's may catch it."""


class StandIn:
    """Takes any call, and does nothing. What it is asked to wrap, it hands back."""

    latest = ""
    """The package of the one that was used last."""
    files: ClassVar[dict[str, str]] = {}
    """The files that each package may have been asked to write, by their names."""

    def __init__(self, package: str = "", wrapped: Any = None) -> None:
        vars(self).update(_package=package, _wrapped=wrapped)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        StandIn.latest, first = self._package or StandIn.latest, next(iter(arguments), None)
        if isinstance(first, str | PurePath) and len(StandIn.files) < 1000:
            StandIn.files[PurePath(first).name] = self._package
        if isfunction(first) and len(arguments) == 1:  # As a decorator.
            return first
        if self._wrapped is range:
            return StandIn(self._package, range(*arguments))
        return StandIn(self._package, first if isinstance(first, Iterable) else None)

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return []
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        return StandIn(self._package, range if name in ("trange", "tnrange", "prange") else None)

    def __iter__(self) -> Iterator[Any]:
        """As a progress bar, or as in `figure, axes = plt.subplots()`."""
        caller = sys._getframe(1)  # noqa: SLF001
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[operation] == "UNPACK_SEQUENCE":
            return iter([StandIn(self._package)] * count)
        return iter(self._wrapped if isinstance(self._wrapped, Iterable) else (self, self))

    def _itself(self, *_: object) -> "StandIn":
        return self

    __getitem__ = __setitem__ = __enter__ = __and__ = __or__ = __ror__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _itself

    def _needed(self, *_: object) -> NoReturn:
        raise Needed(self._package)

    __index__ = __float__ = __lt__ = __le__ = __gt__ = __ge__ = _needed

    def __bool__(self) -> bool:
        return False

    def __exit__(self, *_: object) -> None:
        pass

    def __format__(self, _: str) -> str:
        return ""

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        package = self._package

        def __getattr__(_: object, name: str) -> Any:
            return getattr(StandIn(package), name)

        methods = {"__init__": lambda *_, **__: None, "__call__": lambda *_, **__: StandIn(package)}
        return (type("StandIn", (), methods | {"__getattr__": __getattr__, BASE: package}),)


def install(channel: Channel, own: OwnCode) -> None:
    real_import = builtins.__import__

    def stand_in_import(name: str, *more: Any, **options: Any) -> Any:
        try:
            return real_import(name, *more, **options)
        except ModuleNotFoundError as error:
            caller = sys._getframe(1)  # noqa: SLF001
            file, package = caller.f_code.co_filename, name.partition(".")[0]
            # One of the script's own files may be what failed, and it has had its turn here.
            is_own = package in sys.modules and own.holds(
                str(vars(sys.modules[package]).get("__file__") or "<")
            )
            if not own.holds(file) or is_own or _is_expected(own.text(file), caller.f_lineno):
                raise
            missing = error.name or package
            if package not in sys.modules:
                missing = missing.partition(".")[0]
            channel.note(f"{missing} is not installed here, so calls to it did nothing.")
            StandIn.latest = missing
            return StandIn(missing)

    builtins.__import__ = stand_in_import


def _is_expected(text: str, line: int) -> bool:
    """Whether the script has its own way to do without it."""
    with suppress(SyntaxError):
        tries = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Try))
        return any(node.handlers and node.lineno < line < node.handlers[0].lineno for node in tries)
    return False


def package_behind(error: BaseException) -> str:
    """The missing package that an error comes from, if it does."""
    if isinstance(error, Needed):
        return str(error)
    if isinstance(cause := error.__cause__ or error, ModuleNotFoundError):
        return str(cause.name)
    if isinstance(error, AttributeError) and isinstance(error.obj, type):
        return str(getattr(error.obj, BASE, ""))
    if isinstance(error, FileNotFoundError):
        return StandIn.files.get(PurePath(str(error.filename)).name, "")
    return StandIn.latest if "StandIn" in str(error) else ""


def how_to_get(package: str) -> str:
    top = package.partition(".")[0]
    return (
        f"it needs {package}, which is not installed here. Unless that is a file of your own, "
        f"run: pip install {PIP_NAMES.get(top, top)}"
    )
