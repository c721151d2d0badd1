"""Run a script or a notebook as it is, and tell the parent what it does."""

import linecache
import os
import sys
import traceback
import types
from contextlib import suppress
from pathlib import Path

from lakegame.analysis.check.child import file_functions, landlock
from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.parts import read_parts


def main(script: Path, most_steps: int, folder: str) -> None:
    landlock.write_only_in(folder)
    channel, parts = Channel(), read_parts(script)
    overlay = file_functions.install(folder)
    # These import NumPy, which keeps a reference to `open`. It must get the overlay's.
    from lakegame.analysis.check.child import bypasses, old_gym, stand_ins
    from lakegame.analysis.check.spying.own_code import OwnCode
    from lakegame.analysis.check.spying.spy import Spy

    own = OwnCode(parts)
    spy = Spy(channel, own, most_steps)
    bypasses.install(overlay, channel, own)
    stand_ins.install(channel, spy)
    old_gym.install(channel, own)

    sys.argv, sys.path[:0] = [str(script)], [str(script.resolve().parent)]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(__file__=str(script.absolute()), **stand_ins.notebook_names(script))
    failure = ""
    try:
        for name, text in parts.items():
            linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
            exec(compile(text, name, "exec", dont_inherit=True), vars(module))
    except SystemExit as ending:
        failure = f"It exited with: {ending.code}" if ending.code else ""
    except BaseException as error:
        failure = _as_traceback(error)
    spy.finish()
    channel.send("end", failure)
    with suppress(OSError, ValueError):
        sys.stdout.flush()


def _as_traceback(error: BaseException) -> str:
    """Without the frames of this package, which the script would not have had alone."""
    told, here = traceback.TracebackException.from_exception(error), Path(__file__).parent
    told.stack[:] = [frame for frame in told.stack if Path(frame.filename).parent != here]
    return "".join(told.format())


if __name__ == "__main__":
    os.environ.update(MPLBACKEND="Agg", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
