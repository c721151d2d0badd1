"""Bugs in how a script writes to its table."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lakegame.analysis.check.inference import Rule
from lakegame.analysis.check.mistakes import FUTURE_KEPT, TIME_OUT, Mistake, right
from lakegame.analysis.check.recording import Place, Recording
from lakegame.analysis.check.source import ROLL, Bug, Source
from lakegame.analysis.check.updates import Updates, is_own
from lakegame.numerals import plain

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


def judge_endings(
    recording: Recording, source: Source, rule: Rule, updates: Updates
) -> Iterator[Bug | str]:
    """Bugs, and notes on what is harmless."""
    alpha, gamma, world = rule.fit.alpha, rule.fit.gamma or 0.0, recording.world
    if rule.fit.last_alpha is not None or rule.shaped:
        return
    u = updates[updates.terminated]
    if len(u) and not u.matches(right(u, u.best, alpha, gamma)).all():
        kept = any(
            u.matches(FUTURE_KEPT.formula(u, f, alpha, gamma)).all() for f in (u.best, u.doubled)
        )
        if kept and abs(u.best).max() > MATTERS * abs(world.model.reward).max():
            yield from filter(
                None,
                [
                    wrong_sum(
                        recording, source, rule._replace(algorithm="q-learning"), u, FUTURE_KEPT
                    )
                ],
            )
        elif kept:
            yield "It adds a future after the end, which is harmless while that is near 0."
        elif u.matches(u.reward).all():
            yield "At an episode's end it sets the value to the reward outright."
        else:
            yield "At an episode's end it learns from a reward of its own."
    u = updates[updates.truncated]
    if len(u):
        dropped = u.matches(TIME_OUT.formula(u, u.best, alpha, gamma)) | u.matches(u.reward)
        if (dropped & (u.next_row != 0).all(axis=1)).any():
            yield "It takes a time-out for an end, which lowers some values a little."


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


def unlearned_win(recording: Recording, source: Source) -> Bug | None:
    """The last step's reward never gets into the table, though other steps run the update."""
    steps, changes = recording.steps, recording.learned
    paid = np.flatnonzero(steps["terminated"] & (steps["reward"] != 0))
    values = recording.mean_rows(steps["state"][paid], paid)[
        np.arange(len(paid)), steps["action"][paid]
    ]
    due = paid[abs(values - steps["reward"][paid]) > 1e-3]
    cells = steps["state"][due].astype(int) * 8 + steps["action"][due]
    if (
        not len(due)
        or np.isin(changes["state"].astype(int) * 8 + changes["action"], cells)[
            steps["terminated"][changes["step"]]
        ].any()
    ):
        return None
    for last in (trace for trace in source.traces if trace.step in due):
        for usual in source.traces:
            write = source.write_in(usual)
            if usual.calls != last.calls or steps["terminated"][usual.step] or write is None:
                continue
            names, step = source.names, last.step
            evidence = (
                f"Step {step + 1:,} ended the game with reward {steps['reward'][step]:g}, and no "
                "value changed."
            )
            if usual.lines[write] not in last.lines:
                place = _parting(source, usual.lines[: write + 1], last.lines)
                cause = (
                    "The update is skipped on an episode's last step, so its reward is never "
                    "learned"
                )
                fix = (
                    f"Update {names['cell']} on that step too, before any break, with "
                    f"{names['reward']} as the target."
                )
                return Bug(
                    "last-step",
                    place,
                    cause,
                    evidence,
                    fix,
                    step,
                )
            if not len(changes):
                place = next(
                    (p for p in usual.lines[write:0:-1] if names["gamma"] in source.code(p)),
                    usual.lines[write],
                )
                fix = f"The update is: {right_line(source, 'q-learning')}"
                return Bug(
                    "no-reward",
                    source.start_of(place),
                    "The reward never gets into the table",
                    evidence,
                    fix,
                    step,
                )
    return None


def _parting(source: Source, usual: list[Place], last: list[Place]) -> Place:
    """The test at which the last step goes another way. That of ε is none of this."""
    ways = set(pairwise(last))
    for place, following in pairwise(usual):
        code = source.code(place)
        is_test = code.startswith(("if ", "while ")) and not re.search(ROLL, code)
        if is_test and place in last and (place, following) not in ways:
            return source.start_of(place)
    return source.start_of(usual[-1])


def sentence(text: str) -> str:
    """A variable's name keeps its case."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "it ", "a ", "each ")) else text
