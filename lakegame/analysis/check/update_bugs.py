"""Bugs in how a script writes to its table."""

from collections.abc import Iterator

import numpy as np

from lakegame.analysis.check.inference import Rule
from lakegame.analysis.check.mistakes import FUTURE_KEPT, TIME_OUT, Mistake, right
from lakegame.analysis.check.recording import Recording
from lakegame.analysis.check.source import Bug, Source
from lakegame.analysis.check.updates import Updates, is_own
from lakegame.base.numerals import plain

FUTURES = {
    "sarsa": "(the value of the next action in {next_row})",
    "double-q": "(the other table's value of the best action in {next_row})",
}
MATTERS, VANISHED = 0.01, 1e-7


def right_line(source: Source, algorithm: str) -> str:
    future = FUTURES.get(algorithm, "max({next_row})")
    return f"{{cell}} += {{alpha}} * ({{reward}} + {{gamma}} * {future} - {{cell}})".format(
        **source.names
    )


def wrong_sum(
    recording: Recording, source: Source, rule: Rule, u: Updates, mistake: Mistake
) -> Bug | None:
    """At the first update that the mistake makes a difference to."""
    alpha, gamma = rule.fit.alpha, rule.fit.gamma or 0.0
    future = rule.future(u, recording.world)
    should = right(u, future, alpha, gamma)
    differs = abs(mistake.formula(u, future, alpha, gamma) - should) > 4 * u.slack
    if not differs.any():
        return None
    at, names = int(differs.argmax()), source.names
    step = int(u.step[at])
    about = "" if rule.fit.last_alpha is None else "about "
    evidence = (
        f"At step {step + 1:,}, action {u.action[at]} led from state {u.state[at]} to "
        f"{u.next_state[at]} "
        f"with reward {u.reward[at]:g}. Its value should have gone from {plain(u.old[at], 6)} to "
        f"{about}{plain(should[at], 6)}, but became {plain(u.new[at], 6)}."
    )
    fix = f"The update is: {right_line(source, rule.algorithm)}"
    if mistake is FUTURE_KEPT:
        fix = f"When the game is over, use {names['reward']} alone as the target."
    return Bug(
        mistake.kind,
        source.blame(step, mistake.part),
        sentence(mistake.cause.format(**names)),
        evidence,
        fix,
        step,
    )


def future_kept(recording: Recording, source: Source, rule: Rule, updates: Updates) -> Bug | None:
    """It is a bug only where the values after the end are far enough from 0 to matter."""
    u = updates[updates.terminated]
    if _keeps_future(rule, u) and _matters(recording, u):
        return wrong_sum(recording, source, rule._replace(algorithm="q-learning"), u, FUTURE_KEPT)
    return None


def notes_on_endings(recording: Recording, rule: Rule, updates: Updates) -> Iterator[str]:
    """What differs at an episode's end, and is harmless."""
    alpha, gamma, u = rule.fit.alpha, rule.fit.gamma or 0.0, updates[updates.terminated]
    if _keeps_future(rule, u):
        if not _matters(recording, u):
            yield "It adds a future after the end, which is harmless while that is near 0."
    elif _differs(rule, u) and u.matches(u.reward).all():
        yield "At an episode's end it sets the value to the reward outright."
    elif _differs(rule, u):
        yield "At an episode's end it learns from a reward of its own."
    u = updates[updates.truncated]
    if len(u):
        dropped = u.matches(TIME_OUT.formula(u, u.best, alpha, gamma)) | u.matches(u.reward)
        if (dropped & (u.next_row != 0).all(axis=1)).any():
            yield "It takes a time-out for an end, which lowers some values a little."


def _differs(rule: Rule, u: Updates) -> bool:
    alpha, gamma = rule.fit.alpha, rule.fit.gamma or 0.0
    return len(u) > 0 and not u.matches(right(u, u.best, alpha, gamma)).all()


def _keeps_future(rule: Rule, u: Updates) -> bool:
    alpha, gamma = rule.fit.alpha, rule.fit.gamma or 0.0
    return _differs(rule, u) and any(
        u.matches(FUTURE_KEPT.formula(u, future, alpha, gamma)).all()
        for future in (u.best, u.doubled)
    )


def _matters(recording: Recording, u: Updates) -> bool:
    return bool(abs(u.best).max() > MATTERS * abs(recording.world.model.reward).max())


def wrong_cell(recording: Recording, source: Source) -> Bug | None:
    changes, names = recording.learned[:200], source.names
    stray = ~is_own(recording, changes, 0)
    if not stray.any() or len(np.unique(changes["step"])) < len(changes):
        return None
    taken = recording.steps[changes["step"]]
    first_states = recording.steps["state"][recording.start_of(changes["step"])]
    step, written = int(changes["step"][stray][0]), changes[stray][0]
    evidence = (
        f"At step {step + 1:,} it was in state {taken['state'][stray][0]} and took action "
        f"{taken['action'][stray][0]}, but it changed the value of state {written['state']}, "
        f"action {written['action']}."
    )
    if (changes["action"] != taken["action"]).any():
        return None
    place = source.blame(step, "")
    if (changes["state"] == taken["next_state"]).all():
        cause = "The update is written to the state after the step"
        fix = (
            "Update the state that the step began in, and only then move on to "
            f"{names['next_state']}."
        )
        return Bug("wrong-cell", place, cause, evidence, fix, step)
    if (changes["state"] == first_states).all():
        state = source.code(place).partition("[")[2].lstrip("(").replace("]", ",").partition(",")[0]
        fix = f"End each step with: {state or 'state'} = {names['next_state']}"
        return Bug("state-stuck", place, "The state is never advanced", evidence, fix, step)
    return None


def alpha_gone(recording: Recording, source: Source) -> Bug | None:
    place = next(source.assignments("alpha"), None)
    for name, values in source.settings("alpha").items():
        gone = next((t.step for t in source.traces if t.numbers.get(name, 1) < VANISHED), None)
        if (
            place
            and gone
            and gone < len(recording.steps) / 2
            and values[0] > 0.001 > VANISHED > values[-1]
        ):
            evidence = (
                f"By step {gone + 1:,} of {len(recording.steps):,}, {name} had fallen from "
                f"{values[0]:.2g} to under {VANISHED:g}, so nothing more was learned."
            )
            fix = f"Lower {name} once an episode, not at every step, and keep it above about 0.01."
            return Bug(
                "alpha-gone", place, "The learning rate vanishes too soon", evidence, fix, gone
            )
    return None


def broken_table(recording: Recording, source: Source) -> Bug | None:
    table, name = recording.table, recording.table.name
    if not (table.whole_numbers or table.shares_rows):
        return None
    place = source.made_at(name) or source.blame(0, "")
    if table.shares_rows:
        evidence = f"{name}[0] and {name}[1] are the same list, so each update changes every state."
        fix = f"Make {name} with numpy.zeros, or with a new list for each row."
        return Bug("shared-rows", place, "All of the table's rows are one list", evidence, fix, 0)
    if any(source.write_in(trace) is not None for trace in source.traces):
        evidence = f"{name} holds integers, so each new value loses its fraction."
        return Bug(
            "integer-table",
            place,
            "It is an integer table",
            evidence,
            f"Make {name} with dtype=float.",
            0,
        )
    return None


def sentence(text: str) -> str:
    """A variable's name keeps its case."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "it ", "a ", "each ")) else text
