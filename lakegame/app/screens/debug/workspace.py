"""A user's script as a source of steps."""

import time
from functools import partial

from lakegame.analysis.check.judging.judge import JudgedRun
from lakegame.analysis.check.observed import Arrivals
from lakegame.analysis.check.replay import Replay
from lakegame.analysis.check.script import Script
from lakegame.app.context import Context
from lakegame.app.workspace import Workspace

REST = 3
"""Between two judgings, wait this many times as long as the last one took."""


class ScriptWorkspace(Workspace):
    """It judges the recording again as that grows. The script must have taken a step."""

    def __init__(self, context: Context, script: Script) -> None:
        self.script, self.replay = script, _replay_of(script)
        super().__init__(context, self.replay.world)
        script.on_news = lambda: context.jobs.wake()
        self._judged: object = None
        self._not_before = 0.0
        self._working = False

    @property
    def source(self) -> Replay:
        return self.replay

    def update(self) -> None:
        run = _followed_run(self.script)
        due = time.monotonic() > self._not_before or self.script.ended.is_set()
        if due and not self._working and (id(run), run.steps) != self._judged:
            self._working, self._judged = True, (id(run), run.steps)
            done = partial(self._take, time.monotonic())
            self.context.jobs.start(partial(_replay_of, self.script), done)

    def _take(self, began: float, replay: Replay) -> None:
        replay.seek(self.replay.steps)
        self.replay, self._working = replay, False
        self._not_before = time.monotonic() + REST * (time.monotonic() - began)


def _followed_run(script: Script) -> Arrivals:
    """The first that learns, in the world that the script began in."""
    runs = [run for run in list(script.runs) if run.steps]
    first = next((run for run in runs if run.world), runs[0])
    runs = [run for run in runs if _rules_of(run) == _rules_of(first)]
    return next((run for run in runs if run.changes), runs[-1])


def _rules_of(run: Arrivals) -> object:
    return run.world.rules if run.world else run.world_name


def _replay_of(script: Script) -> Replay:
    return Replay(JudgedRun(_followed_run(script).so_far(), script.texts))
