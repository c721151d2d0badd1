"""Running the user's code, and what is made of the errors in it."""

import linecache
import os
import runpy
import sys
import threading
import traceback
import types
from pathlib import Path

from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.child.missing import StandIn, how_to_get, package_behind
from lakegame.analysis.check.child.stand_ins import Keyboard
from lakegame.analysis.check.parts import CELL, Job
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.spy import Spy


def run(job: Job, channel: Channel, own: OwnCode, spy: Spy, keyboard: Keyboard) -> None:
    def report(error: BaseException) -> None:
        if isinstance(error, SystemExit) and not error.code:
            return
        if package := package_behind(error):
            spy.cut(how_to_get(package))
        if isinstance(error, MemoryError) and job.most_bytes:
            spy.cut(f"it needed over {job.most_bytes / 2**30:g} GB of memory")
        keyboard.give_up_if_it_caused(error)
        channel.send("failure", *own.failure(error))

    sys.argv, script = [job.name, *job.arguments], Path(job.name).absolute()
    # Editors put the working folder on the path too, and projects come to rely on that.
    sys.path[:0], sys.path[len(sys.path) :] = [str(script.resolve().parent)], [str(Path.cwd())]
    if job.in_its_folder:
        os.chdir(script.parent)
    threading.excepthook = lambda failed: report(failed.exc_value or Exception())
    try:
        if job.is_module:
            runpy.run_module(job.name, run_name="__main__", alter_sys=True)
        else:
            _run_parts(script, channel, own, spy)
    except BaseException as error:
        report(error)
    # As Python does before it exits. This ends the idle workers of a pool, too.
    threading._shutdown()  # type: ignore[attr-defined]  # noqa: SLF001


def _run_parts(script: Path, channel: Channel, own: OwnCode, spy: Spy) -> None:
    """A notebook goes on past a cell that fails with no step taken, as its user would."""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module)["__file__"] = str(script)
    if script.suffix.lower() == ".ipynb":
        vars(module).update(display=StandIn(), get_ipython=StandIn())
    first_error: BaseException | None = None
    unfilled = False
    for name, text in own.parts.items():
        linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        steps = spy.steps
        try:
            exec(compile(text, name, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            if CELL not in name or spy.steps > steps or isinstance(error, SystemExit):
                if spy.changes or first_error is None:
                    raise
                raise first_error from first_error.__cause__
            unfilled |= isinstance(error, SyntaxError | NotImplementedError)
            what = traceback.format_exception_only(error)[-1].strip()
            if package := package_behind(error):
                what = f"it needs {package}"
            looks = (
                "looks unfilled"
                if isinstance(error, SyntaxError | NotImplementedError)
                else "failed"
            )
            channel.note(
                f"Code cell {name.rpartition(CELL)[2]} {looks} ({what}), and the check went on."
            )
            first_error = first_error or error
            if not (unfilled or package):
                channel.send("failure", *own.failure(error))
    if first_error and not spy.changes:
        raise first_error
