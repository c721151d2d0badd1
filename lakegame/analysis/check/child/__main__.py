"""Run a script or a notebook as it is, and tell the parent what it does."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from lakegame.analysis.check.child import file_functions, landlock
from lakegame.analysis.check.child.channel import Channel
from lakegame.analysis.check.parts import Job, read_parts


def main(job: Job, folder: str) -> None:
    landlock.write_only_in(folder)
    if job.most_bytes and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (job.most_bytes, job.most_bytes))
    channel, parts = Channel(), {} if job.is_module else read_parts(Path(job.name))
    overlay = file_functions.install(folder)
    # These import NumPy, which keeps a reference to `open`. It must get the overlay's.
    from lakegame.analysis.check.child import bypasses, missing, old_gym, running, stand_ins
    from lakegame.analysis.check.spying.own_code import OwnCode
    from lakegame.analysis.check.spying.spy import Spy

    own = OwnCode(parts)
    spy = Spy(channel, own, job.most_steps)
    bypasses.install(overlay, channel, own)
    keyboard = stand_ins.install(channel, own, spy)
    old_gym.install(channel, own)
    missing.install(channel, own)
    running.run(job, channel, own, spy, keyboard)
    spy.finish()
    channel.send("end")
    with suppress(OSError, ValueError):
        sys.stdout.flush()


if __name__ == "__main__":
    os.environ.update(MPLBACKEND="Agg", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    main(Job(*json.loads(sys.argv[1])), sys.argv[2])
