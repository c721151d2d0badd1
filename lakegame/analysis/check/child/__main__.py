"""Run a script or a notebook as it is, and tell the parent what it does."""

import linecache
import os
import sys
import traceback
import types
from contextlib import suppress
from pathlib import Path

from lakegame.analysis.check.child import old_gym, stand_ins
from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.parts import read_parts
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.spy import Spy


def main(script: Path, most_steps: int) -> None:
    channel, parts = Channel(), read_parts(script)
    own = OwnCode(parts)
    spy = Spy(channel, own, most_steps)
    stand_ins.install(channel, spy)
    old_gym.install(channel, own)

    sys.argv, sys.path[:0] = [str(script)], [str(script.resolve().parent)]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(__file__=str(script), **stand_ins.notebook_names(script))
    failure = ""
    try:
        for name, text in parts.items():
            linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
            exec(compile(text, name, "exec", dont_inherit=True), vars(module))
    except SystemExit as ending:
        failure = f"It exited with: {ending.code}" if ending.code else ""
    except BaseException as error:
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        failure = "".join(traceback.format_exception(type(error), error, frames))
    spy.finish()
    channel.send("end", failure)
    with suppress(OSError, ValueError):
        sys.stdout.flush()


if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "Agg"
    main(Path(sys.argv[1]), int(sys.argv[2]))
