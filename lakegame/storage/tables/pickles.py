"""Reads the plain data in a pickle. Nothing that a pickle names is ever imported or called.

Python's own unpickler can be made to allocate any amount, even when it is barred from calling
anything, so this walks the opcodes itself.
"""

import pickletools
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from lakegame.base.errors import InputError
from lakegame.base.other_files import IS_PYTORCH
from lakegame.storage.tables.found import check_size

MOST_OPCODES = 2_000_000
INSTEAD = 'Save the table itself instead: numpy.save("q.npy", q)'
LITERALS = re.compile(
    r"(BIN)?(INT|FLOAT)\d?|LONG\d?|(SHORT_)?(BIN)?(STRING|UNICODE|BYTES)8?|BYTEARRAY8"
)
CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}


@dataclass(eq=False)
class Name:
    """Stands in for a class or a function."""

    module: str
    name: str

    def __str__(self) -> str:
        return f"{self.module}.{self.name}"[:60]

    @property
    def short(self) -> str:
        package = self.module.split(".")[0]
        return f"{'builtins' if package == '__builtin__' else package}.{self.name}"


@dataclass(eq=False)
class Pending:
    """Stands in for a NumPy array or dtype, whose state a pickle gives afterwards."""

    value: Any = None


def plain(value: Any) -> Any:
    return value.value if isinstance(value, Pending) else value


def read_pickle(data: bytes) -> Any:
    return plain(_Reader().read(data))


class _Reader:
    def __init__(self) -> None:
        self.stack: list[Any] = []
        self.marks: list[int] = []
        self.memo: dict[int, Any] = {}
        self.unused: set[Name] = set()
        self.objects = 0

    def read(self, data: bytes) -> Any:
        for count, (opcode, argument, _) in enumerate(pickletools.genops(data)):
            if count > MOST_OPCODES:
                raise InputError(f"holds far more than a Q-table. {INSTEAD}")
            self._obey(opcode.name, argument)
        if self.unused:
            raise _refusal(next(iter(self.unused)))
        return self.stack.pop()

    def _obey(self, opcode: str, argument: Any) -> None:
        stack = self.stack
        match opcode:
            case "MEMOIZE":
                self.memo[len(self.memo)] = stack[-1]
            case "PUT" | "BINPUT" | "LONG_BINPUT":
                self.memo[argument] = stack[-1]
            case "GET" | "BINGET" | "LONG_BINGET":
                stack.append(self.memo[argument])
            case "MARK":
                self.marks.append(len(stack))
            case "PROTO" | "FRAME" | "STOP" | "READONLY_BUFFER":
                pass
            case "EMPTY_TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3" | "TUPLE":
                stack.append(tuple(map(plain, self._take(opcode))))
            case "EMPTY_LIST" | "LIST":
                stack.append(list(map(plain, self._take(opcode))))
            case "APPEND" | "APPENDS":
                items = self._take(opcode)
                list.extend(stack[-1], map(plain, items))
            case "EMPTY_DICT" | "DICT" | "SETITEM" | "SETITEMS":
                items = self._take(opcode)
                if opcode.endswith("DICT"):
                    stack.append({})
                dict.update(
                    stack[-1], zip(map(_key, items[::2]), map(plain, items[1::2]), strict=True)
                )
            case "GLOBAL" | "STACK_GLOBAL":
                parts = argument.split(" ", 1) if argument else self._take("TUPLE2")
                stack.append(Name(*(str.strip(part) for part in parts)))
                self.unused.add(stack[-1])
            case "REDUCE":
                stack.append(self._call(*self._take("TUPLE2")))
            case "BUILD":
                self._build(stack[-2], stack.pop())
            case _ if opcode in CONSTANTS:
                stack.append(CONSTANTS[opcode])
            case _ if LITERALS.fullmatch(opcode):
                stack.append(argument)
            case _:
                raise _refusal(next(iter(self.unused), "an object of its own"))

    def _take(self, opcode: str) -> list[Any]:
        """Pop the items that an opcode works on."""
        counts = {"TUPLE1": 1, "APPEND": 1, "TUPLE2": 2, "SETITEM": 2, "TUPLE3": 3}
        count = 0 if opcode.startswith("EMPTY") else counts.get(opcode)
        start = self.marks.pop() if count is None else len(self.stack) - count
        items = self.stack[start:]
        del self.stack[start:]
        return items

    def _call(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        """What the few calls that plain data needs would give."""
        if not isinstance(function, Name):
            raise _refusal("a call")
        self._use(function, *arguments)
        match function.short, [plain(argument) for argument in arguments]:
            case "numpy._reconstruct", _:
                return Pending()
            case "numpy.dtype", [str(code), *_] if re.fullmatch(r"[biufO]\d{1,2}", code):
                return Pending(np.dtype("O" if code[0] == "O" else code))
            case "numpy.scalar", [np.dtype() as dtype, data]:
                return np.frombuffer(_bytes(data), dtype).item()
            case "numpy._frombuffer", [data, np.dtype() as dtype, shape, order, *_]:
                return np.frombuffer(_bytes(data), dtype).reshape(shape, order=order)
            case "_codecs.encode", [str(text), "latin1"]:
                return text
            case (("collections.defaultdict" | "collections.OrderedDict"), [] | [Name()] | [None]):
                return {}
            case "functools.partial", _:  # A defaultdict's factory, which is never needed.
                return Name("functools", "partial object")
        raise _refusal(function)

    def _build(self, target: Any, state: Any) -> None:
        if isinstance(target, Name) and target.short == "functools.partial object":
            self._use(state[0], *state[1], *(state[2] or {}).values())
        elif not isinstance(target, Pending):
            raise _refusal("an object of its own")
        elif isinstance(target.value, np.dtype):
            target.value = target.value.newbyteorder(state[1])
        else:
            shape, dtype, fortran, data = state[-4:]
            if isinstance(data, list):  # An array of objects, as numpy.save makes of a dict.
                target.value = self._nested(data, shape)
            else:
                array = np.frombuffer(_bytes(data), plain(dtype))
                target.value = array.reshape(shape, order="F" if fortran else "C")

    def _nested(self, items: list[Any], shape: tuple[int, ...]) -> Any:
        """An array of objects as lists. A pickle gives them flat, a row at a time."""
        if not shape:
            return items[0]
        if len(shape) == 1 or not items:
            return items
        self.objects += len(items)
        check_size((self.objects,))
        return np.fromiter(items, object, len(items)).reshape(shape).tolist()

    def _use(self, *values: Any) -> None:
        self.unused -= {value for value in values if isinstance(value, Name)}


def _bytes(data: Any) -> Any:
    """Old protocols spell bytes as text."""
    return data.encode("latin-1") if isinstance(data, str) else data


def _key(key: Any) -> Any:
    # Hashing a deeply nested key would take for ever, or overflow the stack.
    parts = key if isinstance(key, tuple) and len(key) <= 8 else [key]
    if not all(part is None or isinstance(part, int | float | str) for part in parts):
        raise _refusal("a dict whose keys are not numbers or names")
    return key


def _refusal(what: object) -> InputError:
    if isinstance(what, Name) and what.short.startswith("torch."):
        return InputError(IS_PYTORCH)
    return InputError(f"holds {what}, and only plain data is read from a pickle.\n{INSTEAD}")
