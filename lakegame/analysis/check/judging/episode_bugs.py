"""Bugs in how a script ends one episode and begins the next."""

import ast
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lakegame.analysis.check.judging.inference import at_own_settings
from lakegame.analysis.check.judging.mending import mend
from lakegame.analysis.check.judging.source_code import Bug, Fix, SourceCode
from lakegame.analysis.check.judging.training_steps import TrainingSteps
from lakegame.analysis.check.judging.updates import is_own
from lakegame.analysis.check.recording import CodeLine, LineTrace, Recording
from lakegame.worlds.model import Ints

FEWEST_EPISODES = 20


def after_the_end(training: TrainingSteps) -> Ints:
    """The steps of training that were taken in a game that was over."""
    steps, later = training.recording.steps, training.steps[training.steps > 0]
    found: Ints = later[steps["terminated"][later - 1] & ~steps["first"][later]]
    return found


def stepping_on(training: TrainingSteps) -> Iterator[Bug]:
    recording, source, steps = training.recording, training.source, after_the_end(training)
    if len(steps) < 2:
        return
    step = int(steps[0])
    evidence = (
        f"The game ended at step {step:,}, and training stepped on with no reset. That happened "
        f"{len(steps):,} times."
    )
    reset = recording.site_of(step).reset
    if reset and recording.loops[step] != recording.loops[step - 1]:
        cause = "This reset takes the environment from an episode that had already been begun"
        fix = Fix("Play these games before the training episode's own reset, or reset after them.")
        yield Bug("stale-reset", source.start_of(reset), cause, evidence, fix, step)
    else:
        fix = Fix("Leave the loop when this step says that the game is over, and call reset.")
        yield Bug(
            "steps-on", source.step_line(step), "It steps on after the end", evidence, fix, step
        )


def same_seed(training: TrainingSteps) -> Iterator[Bug]:
    """It matters only where the world has some luck in it."""
    recording, source, world = training.recording, training.source, training.recording.world
    if not world or training.episodes < FEWEST_EPISODES:
        return
    repeats = np.array([site.same_seed is not None for site in recording.sites])
    again = training.starts[repeats[recording.steps["site"][training.starts]]]
    slips, many_starts = world.has_luck, world.model.starts.max() < 1
    if len(again) < 0.9 * training.episodes or not (slips or many_starts):
        return
    step = int(again[0])
    place = recording.site_of(step).same_seed
    assert place
    same = "has the same slips in the same order"
    if many_starts:
        same = f"starts in state {recording.steps['state'][step]}"
    evidence = f"{len(again):,} of {training.episodes:,} episodes repeat the seed, so each {same}."
    fix = Fix("Give the seed once, before the first episode.")
    for call in source.nodes_at(place, ast.Call):
        if others := [word for word in call.keywords if word.arg == "seed"]:
            kept = [word for word in call.keywords if word not in others]
            fix = source.rewritten(place, {call: ast.unparse(ast.Call(call.func, call.args, kept))})
    cause = "Every episode has the same seed"
    yield Bug("same-seed", source.start_of(place), cause, evidence, fix, step)


def stale_start(recording: Recording, source: SourceCode) -> Iterator[Bug]:
    """Each episode's first update goes to the state in which the one before ended."""
    strays = recording.learned[~is_own(recording, recording.learned, 0)][:20]
    taken, before = recording.steps[strays["step"]], recording.steps[strays["step"] - 1]
    stale = (
        taken["first"]
        & (strays["state"] == before["next_state"])
        & (strays["action"] == taken["action"])
    )
    if stale.sum() < max(len(strays) - 1, 3):  # The very first may be from before the loop.
        return
    step, states = int(strays["step"][stale][0]), recording.states
    place = source.start_of(recording.site_of(step).reset or source.step_line(step))
    evidence = (
        f"Step {step + 1:,} began an episode in state {states[taken['state'][stale][0]]}, but it "
        f"updated state {states[strays['state'][stale][0]]}, where the last one ended."
    )
    rule, assigned = at_own_settings(source), source.assignment(place)
    name = mend(recording, source, rule, step)[0].names["state"] if rule else "the loop's state"
    fix = Fix(f"Set {name} to the state that this reset returns.")
    if rule and assigned and isinstance(pair := assigned[0], ast.Tuple):
        fix = source.rewritten(place, {pair.elts[0]: name})
    cause = "An episode starts from the last one's state"
    yield Bug("stale-start", place, cause, evidence, fix, step)


def update_outside_loop(recording: Recording, source: SourceCode) -> Iterator[Bug]:
    """One value changes in each episode, at its end, and no other step runs the update."""
    changed = recording.learned["step"]
    if len(changed) < FEWEST_EPISODES or not np.diff(changed).all():
        return
    step = int(changed[0])
    place, traces = source.update_line(step), source.training_traces
    runs = {trace.step: trace.lines.count(place) for trace in traces if place in trace.lines}
    ends = recording.ends  # A pause for test games is among them.
    ends = ends[recording.steps["terminated"][ends] | recording.is_cut(ends)]
    # Monte Carlo runs its update for every step. A line with calls in it is traced more than once.
    if 0 < max(runs.values(), default=0) <= 3 and np.isin([*changed, *runs], ends).all():
        cause = "The update runs only after each episode, so only its last step is learned from"
        evidence = f"All {len(changed):,} changes of a value came at the end of an episode."
        fix = Fix("Move it into the loop over steps, before the state moves on.")
        yield Bug("outside-loop", place, cause, evidence, fix, step)


def unlearned_win(recording: Recording, source: SourceCode) -> Iterator[Bug]:
    """The last step's reward never gets into the table, though other steps run the update."""
    unlearned = _unlearned_endings(recording)
    for last in (trace for trace in source.training_traces if trace.step in unlearned):
        for usual in source.training_traces:
            write = source.write_in(usual)
            goes_on = not recording.steps["terminated"][usual.step]
            if write is not None and goes_on and usual.lines[0] == last.lines[0]:
                yield from _why_unlearned(recording, source, last, usual.lines[: write + 1])


def _unlearned_endings(recording: Recording) -> Ints:
    """The last steps whose reward was not in the table yet; none, if any such step changed it."""
    steps, changes, actions = recording.steps, recording.learned, len(recording.actions)
    paid = np.flatnonzero(steps["terminated"] & (steps["reward"] != 0))
    rows = recording.mean_rows(steps["state"][paid], paid)
    values = rows[np.arange(len(paid)), steps["action"][paid]]
    due: Ints = paid[abs(values - steps["reward"][paid]) > 1e-3]
    at_ends = changes[steps["terminated"][changes["step"]]]
    due_cells = steps["state"][due].astype(int) * actions + steps["action"][due]
    changed_cells = at_ends["state"].astype(int) * actions + at_ends["action"]
    return due[:0] if np.isin(changed_cells, due_cells).any() else due


def _why_unlearned(
    recording: Recording, source: SourceCode, last: LineTrace, usual: list[CodeLine]
) -> Iterator[Bug]:
    """`usual` is the lines that another step runs, up to its update."""
    step = last.step
    reward = recording.steps["reward"][step]
    evidence = f"Step {step + 1:,} ended the game with reward {reward:g}, and no value changed."
    if usual[-1] not in last.lines:
        cause = "The update is skipped on an episode's last step, so its reward is never learned"
        fix = Fix("Make the update before this test. On the last step, the target is the reward.")
        yield Bug(
            "last-step", _parting(recording, source, usual, last.lines), cause, evidence, fix, step
        )
    elif not len(recording.learned) and 0 not in source.values_of("alpha"):
        place, fix = source.start_of(usual[-1]), Fix("The target must have the reward in it.")
        if rule := at_own_settings(source):
            place, fix, _ = mend(recording, source, rule, step)[0]
        yield Bug("no-reward", place, "The reward never gets into the table", evidence, fix, step)


def _parting(
    recording: Recording, source: SourceCode, usual: list[CodeLine], last: list[CodeLine]
) -> CodeLine:
    """The first test at which the last step goes a way that no other step does."""
    others = (t for t in source.training_traces if not recording.steps["terminated"][t.step])
    ways = {way for t in others for way in pairwise(t.lines[: (source.write_in(t) or 0) + 1])}
    tests = (
        place
        for place, following in pairwise(last)
        if isinstance(source.statement(place), ast.If | ast.While)
        and place in usual
        and (place, following) not in ways
    )
    return source.start_of(next(tests, usual[-1]))
