"""Bugs in how a script writes to its table."""

import ast
from collections.abc import Iterator

import numpy as np

from lakegame.analysis.check.judging.inference import Rule, at_own_settings
from lakegame.analysis.check.judging.measuring import falling_rates
from lakegame.analysis.check.judging.mending import mend
from lakegame.analysis.check.judging.mistakes import (
    FUTURE_KEPT,
    MATTERS,
    Mistake,
    harmless_endings,
    right,
)
from lakegame.analysis.check.judging.source_code import (
    Bug,
    Fix,
    SourceCode,
    last_word,
    looks_like_a_table,
    root_of,
)
from lakegame.analysis.check.judging.training_steps import TrainingSteps
from lakegame.analysis.check.judging.updates import Updates, is_own
from lakegame.analysis.check.recording import Recording
from lakegame.base.numerals import plain

VANISHED, MOSTLY = 1e-7, 0.9
EARLY = 300
"""The example of a mistake is the worst of so many, since later values may have run away."""
OWN_ENDING = "At an episode's end it learns from a reward of its own."


def wrong_sum(
    recording: Recording, source: SourceCode, rule: Rule, u: Updates, mistake: Mistake
) -> list[Bug]:
    alpha, gamma = rule.rates.alpha, rule.rates.gamma or 0.0
    future = rule.future(u, recording)
    should, wrong = right(u, future, alpha, gamma), mistake.formula(u, future, alpha, gamma)
    shown = np.flatnonzero(abs(wrong - should) > 4 * u.slack)[:EARLY]
    if not len(shown):
        return []
    at = shown[abs(wrong - should)[shown].argmax()]
    step, about = int(u.step[at]), ""
    if rule.rates.last_alpha is not None:  # Solve for the α of this step.
        ends = [mistake.formula(u, future, each, gamma)[at] for each in (0, 1)]
        should, about = (
            right(u, future, (u.new[at] - ends[0]) / (ends[1] - ends[0]), gamma),
            "about ",
        )
    evidence = (
        f"{step_in_words(recording, step)} Its value should have gone from {plain(u.old[at], 6)} "
        f"to {about}{plain(should[at], 6)}, but became {plain(u.new[at], 6)}."
    )
    return [
        Bug(mistake.kind, place, _sentence(mistake.cause.format(**names)), evidence, fix, step)
        for place, fix, names in mend(recording, source, rule, step, mistake is FUTURE_KEPT)
    ]


def step_in_words(recording: Recording, step: int) -> str:
    taken, states, reward = recording.steps[step], recording.states, recording.steps["reward"][step]
    return (
        f"At step {step + 1:,}, action {recording.actions[taken['action']]} led from state "
        f"{states[taken['state']]} to {states[taken['next_state']]} with reward {reward:g}."
    )


def endings(
    recording: Recording, source: SourceCode, rule: Rule, updates: Updates
) -> tuple[list[Bug], list[str]]:
    """The bugs in what it learns from an episode's last step, and notes on what is harmless."""
    alpha, gamma = rule.rates.alpha, rule.rates.gamma or 0.0
    u = updates[updates.terminated | updates.truncated]
    if rule.algorithm == "sarsa":  # Its next action is not seen there.
        rule = rule._replace(algorithm="q-learning")
    future, notes = rule.future(u, recording), []
    odd = ~u.matches(right(u, future, alpha, gamma))
    largest = float(abs(recording.steps["reward"]).max())
    for note, values in harmless_endings(u, future, alpha, gamma, largest).items():
        if (odd & u.matches(values)).any():
            notes.append(note)
        odd &= ~u.matches(values)
    u, future, odd = u[u.terminated], future[u.terminated], odd[u.terminated]
    if not odd.any():
        return [], notes
    if u.matches(FUTURE_KEPT.formula(u, future, alpha, gamma)).all():
        return wrong_sum(recording, source, rule, u, FUTURE_KEPT), []
    if not u.next_row.any():
        notes.append(OWN_ENDING)
    return [], notes


def endings_as_alpha_falls(
    recording: Recording, source: SourceCode, rule: Rule, updates: Updates
) -> list[Bug]:
    """No single α gives its values, so the last steps are judged among the others."""
    u, gammas = updates[~updates.truncated], [rule.rates.gamma or 0.0]
    future = np.where(u.terminated, u.best, rule.future(u, recording))
    matters = u.terminated & (abs(future) > MATTERS * abs(recording.steps["reward"]).max())
    if (
        not matters.any()
        or falling_rates(u, right, future, gammas)
        or not falling_rates(u, FUTURE_KEPT.formula, future, gammas)
    ):
        return []
    return wrong_sum(recording, source, rule, u[matters], FUTURE_KEPT)


def unmasked_maximum(training: TrainingSteps, rule: Rule, u: Updates) -> list[Bug]:
    """It chooses among the moves that a mask allows, but its target looks at the others too."""
    if not training.plays_with_mask or rule.masked or rule.algorithm != "q-learning":
        return []
    mistake = Mistake(
        "unmasked-max",
        "the maximum includes actions that its mask forbids, which keep their starting value",
        lambda u, _, alpha, gamma: right(u, u.best, alpha, gamma),
    )
    return wrong_sum(training.recording, training.source, rule._replace(masked=True), u, mistake)


def other_rule(recording: Recording, source: SourceCode, rule: Rule, required: Rule) -> Bug:
    step = int(recording.learned["step"][0])
    place, fix = source.update_line(step), Fix(f"Write the update of {required.title}.")
    if rule.is_one_step and required.algorithm == "q-learning":
        place, fix, _ = mend(recording, source, required, step)[0]
    cause = f"It learns by {rule.title}, and {required.title} is required"
    evidence = f"Every update that was judged is that of {rule.title}."
    return Bug("other-rule", place, cause, evidence, fix, step)


def wrong_cell(recording: Recording, source: SourceCode) -> Iterator[Bug]:
    changes, states = recording.learned[:200], recording.states
    stray, taken = ~is_own(recording, changes, 0), recording.steps[changes["step"]]
    one_a_step = len(np.unique(changes["step"])) >= MOSTLY * len(changes)
    stray &= changes["action"] == taken["action"]  # One that was noticed late is not.
    if not one_a_step or stray.sum() <= len(changes) / 5:
        return
    step, written = int(changes["step"][stray][0]), changes["state"][stray][0]
    evidence = f"{step_in_words(recording, step)} It changed a value of state {states[written]}."
    place = source.update_line(step)
    starts = recording.steps["state"][recording.start_of(changes["step"])]
    if np.mean(changes["state"] == taken["next_state"]) > MOSTLY:
        fix = Fix("Update the state that the step began in, and only then move on to the next.")
        if rule := at_own_settings(source):
            mended = mend(recording, source, rule, step)[0]
            fix = mended.fix if mended.fix.is_code and mended.place == place else fix
        cause = "The update is written to the state after the step"
        yield Bug("wrong-cell", place, cause, evidence, fix, step)
    elif np.mean(changes["state"] == starts) > MOSTLY:
        fix = Fix("After this update, move on to the next state, as in: state = next_state")
        yield Bug("state-stuck", place, "The state is never advanced", evidence, fix, step)


def alpha_gone(training: TrainingSteps) -> Iterator[Bug]:
    """Its α falls so far that nothing changes in most of its training."""
    source, learned = training.source, training.recording.learned
    for name, values in source.settings("alpha").items():
        gone = next((step for step, value in values.items() if value < VANISHED), None)
        first, *_, last = *values.values(), values[max(values)]
        if not gone or not first > 0.001 > VANISHED > last or np.mean(training.steps < gone) > 0.5:
            continue
        recording, states = training.recording, np.arange(len(training.recording.states))
        moved = abs(recording.q_after(len(recording.steps)) - recording.mean_rows(states, gone))
        for place in source.ran:
            found = source.assignment(place)
            if (
                found
                and last_word(ast.unparse(found[0])) == last_word(name)
                and len(learned)
                and moved.max() < 0.01
            ):
                evidence = (
                    f"By step {gone + 1:,} of {len(training.steps):,}, {name} had fallen from "
                    f"{first:.2g} to under {VANISHED:g}, and no value moved by 0.01 after that."
                )
                fix = Fix(f"Lower {name} once an episode, and keep it above about 0.01.")
                yield Bug(
                    "alpha-gone", place, "The learning rate vanishes too soon", evidence, fix, gone
                )
                return


def broken_table(recording: Recording, source: SourceCode) -> Iterator[Bug]:
    table, name = recording.table, recording.table.name
    if not (source.training_loops and (table.whole_numbers or table.shares_rows)):
        return
    place = source.made_at(name) or source.update_line(0)
    found = source.assignment(place)
    value = getattr(found[1], "value", None) if found else None
    if not (found and looks_like_a_table(ast.unparse(root_of(found[0])), recording)) or isinstance(
        found[0], ast.Subscript
    ):
        value = None
    if table.shares_rows:
        evidence = f"{name}[0] and {name}[1] are the same list, so each update changes every state."
        fix = Fix(f"Make {name} with a new list for each row.")
        if value:
            fix = source.rewritten(place, {value: f"[list(row) for row in {ast.unparse(value)}]"})
        yield Bug("shared-rows", place, "All of the table's rows are one list", evidence, fix, 0)
    elif source.values_of("alpha") != [1] or source.values_of("gamma") != [1]:
        evidence = f"{name} holds integers, so each new value loses its fraction."
        fix = Fix(f"Make {name} with dtype=float.")
        if isinstance(value, ast.Call) and not isinstance(
            value.args[0] if value.args else None, ast.Lambda
        ):
            fix = source.rewritten(place, {value: f"{ast.unparse(value)}.astype(float)"})
        yield Bug("integer-table", place, "It is an integer table", evidence, fix, 0)


def _sentence(text: str) -> str:
    """A variable's name keeps its case."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "it ", "a ", "each ")) else text
