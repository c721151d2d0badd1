"""Bugs in how a script ends one episode and begins the next."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lakegame.analysis.check.choices import ActionsTaken
from lakegame.analysis.check.recording import CodeLine, Recording, Trace
from lakegame.analysis.check.source import ROLL, Bug, Source
from lakegame.analysis.check.update_bugs import right_line
from lakegame.analysis.check.updates import is_own
from lakegame.worlds.model import Ints


def stepping_on(seen: ActionsTaken) -> Iterator[Bug]:
    steps, learning = seen.recording.steps, seen.learning[1:]
    after_the_end = learning[steps["terminated"][learning - 1] & ~steps["first"][learning]]
    enough = 1 if len(seen.recording.learned) else max(len(steps) // 3, 200)
    if len(after_the_end) >= enough:
        step = int(after_the_end[0])
        evidence = (
            f"The game ended at step {step:,}, and it stepped on with no reset. That happened "
            f"{len(after_the_end):,} times."
        )
        fix = "Leave the loop when step says that the game is over, and call reset."
        yield Bug(
            "steps-on",
            seen.source.step_line(step),
            "It steps on after the end",
            evidence,
            fix,
            step,
        )


def stale_start(recording: Recording, source: Source) -> Bug | None:
    """Each episode's first update goes to the state in which the one before ended."""
    strays = recording.learned[~is_own(recording, recording.learned, 0)][:20]
    taken, before = recording.steps[strays["step"]], recording.steps[strays["step"] - 1]
    stale = (
        taken["first"]
        & (strays["state"] == before["next_state"])
        & (strays["action"] == taken["action"])
    )
    if stale.sum() < max(len(strays) - 1, 3):  # The very first may be from before the loop.
        return None
    strays, taken = strays[stale], taken[stale]
    step = int(strays["step"][0])
    place = next(source.running(r"^[\w.]+\.reset\("), None) or source.step_line(step)
    evidence = (
        f"Step {step + 1:,} began an episode in state {taken['state'][0]}, but it updated state "
        f"{strays['state'][0]}, where the last one ended."
    )
    fix = f"Set {source.names['state']} to the state that reset returns."
    return Bug(
        "stale-start", place, "An episode starts from the last one's state", evidence, fix, step
    )


def unlearned_win(recording: Recording, source: Source) -> Bug | None:
    """The last step's reward never gets into the table, though other steps run the update."""
    unlearned = _unlearned_endings(recording)
    for last in (trace for trace in source.traces if trace.step in unlearned):
        for usual in source.traces:
            write = source.write_in(usual)
            goes_on = not recording.steps["terminated"][usual.step]
            if write is None or not goes_on or usual.calls != last.calls:
                continue
            if bug := _why_unlearned(recording, source, last, usual.lines[: write + 1]):
                return bug
    return None


def _unlearned_endings(recording: Recording) -> Ints:
    """The last steps whose reward was not in the table yet; none, if any such step changed it."""
    steps, changes, actions = recording.steps, recording.learned, recording.world.actions
    paid = np.flatnonzero(steps["terminated"] & (steps["reward"] != 0))
    rows = recording.mean_rows(steps["state"][paid], paid)
    values = rows[np.arange(len(paid)), steps["action"][paid]]
    due: Ints = paid[abs(values - steps["reward"][paid]) > 1e-3]
    at_ends = changes[steps["terminated"][changes["step"]]]
    due_cells = steps["state"][due].astype(int) * actions + steps["action"][due]
    changed_cells = at_ends["state"].astype(int) * actions + at_ends["action"]
    return due[:0] if np.isin(changed_cells, due_cells).any() else due


def _why_unlearned(
    recording: Recording, source: Source, last: Trace, usual: list[CodeLine]
) -> Bug | None:
    """`usual` is the lines that another step runs, up to its update."""
    names, step = source.names, last.step
    reward = recording.steps["reward"][step]
    evidence = f"Step {step + 1:,} ended the game with reward {reward:g}, and no value changed."
    if usual[-1] not in last.lines:
        cause = "The update is skipped on an episode's last step, so its reward is never learned"
        fix = (
            f"Update {names['cell']} on that step too, before any break, with "
            f"{names['reward']} as the target."
        )
        return Bug("last-step", _parting(source, usual, last.lines), cause, evidence, fix, step)
    if len(recording.learned):
        return None
    with_gamma = (line for line in reversed(usual[1:]) if names["gamma"] in source.code(line))
    place, cause = (
        source.start_of(next(with_gamma, usual[-1])),
        "The reward never gets into the table",
    )
    fix = f"The update is: {right_line(source, 'q-learning')}"
    return Bug("no-reward", place, cause, evidence, fix, step)


def _parting(source: Source, usual: list[CodeLine], last: list[CodeLine]) -> CodeLine:
    """The test at which the last step goes another way. That of ε is none of this."""
    ways = set(pairwise(last))
    for place, following in pairwise(usual):
        code = source.code(place)
        is_test = code.startswith(("if ", "while ")) and not re.search(ROLL, code)
        if is_test and place in last and (place, following) not in ways:
            return source.start_of(place)
    return source.start_of(usual[-1])
