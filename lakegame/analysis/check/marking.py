"""Checking a whole class: each script in a process of its own, on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import TypeVar

from lakegame.analysis.check.checked import Checked
from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.parts import Job
from lakegame.analysis.check.script import Script
from lakegame.base.errors import InputError

Kept = TypeVar("Kept")


def check_all(
    jobs: Sequence[Job], required: str | None, keep: Callable[[Checked], Kept]
) -> Iterator[tuple[Job, Kept]]:
    """As they finish. Recordings are large, so only what `keep` makes of each is held."""
    stopping = Event()

    def check(job: Job) -> Kept:
        try:
            with Script(job) as script:
                while not (script.ended.wait(0.05) or stopping.is_set()):
                    pass
            return keep(Checked(script, required))
        except Exception as problem:  # One script must not cost the others their marks.
            unread = Observed(job.name, {})
            known = isinstance(problem, InputError)
            unread.unreadable = str(problem) if known else f"The check itself failed: {problem!r}"
            return keep(Checked(unread))

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        started = {pool.submit(check, job): job for job in jobs}
        for future in as_completed(started):
            yield started[future], future.result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
