"""Copies the teacher's place into a student's game, so that nobody has to set it up again.

It is a pickle, and loading one can run code. So one only ever goes from the teacher's game, by way
of the server, to a student's game. No page can send one, and none is written to a file.
"""

import base64
import io
import pickle
import sys
import zlib
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

import cloudpickle

from lakegame.app.navigation import Place
from lakegame.app.quiz import Poll
from lakegame.app.session import Session
from lakegame.training.history import Checkpoints
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World


@lru_cache(32)
def _world(name: str, rules: Rules) -> World:
    """Those that were made before the fork are shared by every game."""
    return World(name, rules)


def _own_parts(session: Session) -> list[object]:
    """What each game has one of. The copy is tied to the student's."""
    context = session.context
    return [context, context.jobs, context.prompts, session.navigation]


def _constants() -> dict[int, str]:
    """By id, the names of such things as VALUE_ITERATION. Code tells them apart with `is`."""
    return {
        id(value): f"{module_name}:{name}"
        for module_name, module in list(sys.modules.items())
        if module_name.startswith("lakegame.")
        for name, value in vars(module).items()
        if name.isupper() and type(value).__module__.startswith("lakegame.")
    }


def pack(session: Session) -> str:
    constants = _constants()
    own = {id(part): index for index, part in enumerate(_own_parts(session))}

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, part: object) -> int | None:
            return -1 if isinstance(part, Poll) else own.get(id(part))

        def reducer_override(self, part: object) -> Any:
            """What the student has already, or can make again, is left out."""
            if id(part) in constants:
                return resolve_name, (constants[id(part)],)
            if isinstance(part, World) and not part.edited:
                return _world, (part.name, part.rules)
            if isinstance(part, Checkpoints):
                return Checkpoints, (part.kept[:1], part.spacing)
            return super().reducer_override(part)

    Packer(data := io.BytesIO()).dump(session.place)
    return base64.b64encode(zlib.compress(data.getvalue(), 1)).decode()


def unpack(packed: str, session: Session) -> Place:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, index: int) -> object:
            return None if index < 0 else _own_parts(session)[index]

    place: Place = Unpacker(io.BytesIO(zlib.decompress(base64.b64decode(packed)))).load()
    return place
