"""The moments of a run that are worth going back to."""

from typing import NamedTuple

from lakegame.training.history import STEER
from lakegame.training.run import Run


class Moment(NamedTuple):
    step: int
    episode: int
    what: str


def length(run: Run) -> int:
    """The episodes that the timeline covers."""
    return max(run.settings.episodes, run.furthest.episodes)


def moments(run: Run) -> list[Moment]:
    """In the order of their steps."""
    clock = run.furthest.clock[0]
    found = [
        Moment(done.step + (done.what == STEER), done.episode, "intervention")
        for done in run.history.interventions
    ]
    for what in ("reward", "win"):
        if step := int(clock[f"first_{what}_step"]):
            found.append(Moment(step, int(clock[f"first_{what}_episode"]), f"first {what}"))
    return sorted(found)
