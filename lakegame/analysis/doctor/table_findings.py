"""What a table shows by itself."""

import numpy as np

from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.base.numerals import counted, figure, percent, plain
from lakegame.exact.chain import Chain

CHECK = "Find the wrong update with: lakegame check SCRIPT"
FAR_OFF = 0.25
"""Values are far from the true ones if the gap is this share of them."""


def impossible_values(checkup: Checkup) -> Finding | None:
    wrong, q = checkup.impossible, checkup.subject.q
    if not wrong.any() or checkup.subject.is_our_run or checkup.subject.is_policy:
        return None
    state, action = np.argwhere(wrong)[np.argmax(np.nan_to_num(abs(q[wrong]), nan=np.inf))]
    example = f"Q({state},{checkup.world.kind.actions[action].symbol}) is {q[state, action]:.4g}"
    count = counted(int(wrong.sum()), "value")
    states = tuple(np.flatnonzero(wrong.any(axis=1)).tolist())
    if not np.isfinite(q[state, action]):
        evidence = f"{example}; {count} cannot be right, and argmax picks those first."
        return Finding(
            "nan", "The table holds NaN or endless values", evidence, CHECK, None, states
        )
    if checkup.subject.variables is not None:  # A script's updates have been judged themselves.
        return None
    low, high = checkup.bounds
    bound = f"above {plain(high)}" if q[state, action] > high else f"below {plain(low)}"
    evidence = (
        f"{example}, but no game here returns {bound} ({count} in all). Unless the table started "
        "there or had other rewards, an update is wrong."
    )
    return Finding(
        "impossible", "It holds values that no return could produce", evidence, CHECK, None, states
    )


def values_are_off(checkup: Checkup) -> bool:
    if checkup.value_error is None:
        return False
    true_values = checkup.standards.solution(checkup.gamma).values
    size = float(np.average(abs(true_values), weights=checkup.standards.visits))
    return checkup.value_error > FAR_OFF * size


def gamma_left_out(checkup: Checkup) -> Finding | None:
    """Whether its values are those of γ 1, though it is said to have been trained with less."""
    if checkup.subject.trained or checkup.initial_q or not checkup.value_error:
        return None
    gamma = checkup.gamma
    undiscounted = checkup.standards.solution(1.0)
    gap = checkup.gap_from(undiscounted.values)
    if undiscounted.gamma != 1 or gap > FAR_OFF * checkup.value_error:
        return None
    evidence = (
        f"Where optimal play goes, its values are {figure(checkup.value_error)} from Q* at "
        f"γ {gamma:g} on average, and only {figure(gap)} from Q* at γ 1. {checkup.standing}"
    )
    fix = "See that your target is reward + gamma * max(q[next_state])."
    return Finding("no-gamma", f"Its values are those of γ 1, not of γ {gamma:g}", evidence, fix)


def nothing_learned(checkup: Checkup) -> Finding | None:
    if (checkup.q != checkup.initial_q).any():
        return None
    cause, trained = f"Every value is still {checkup.initial_q:g}", checkup.subject.trained
    evidence = checkup.standing
    if trained:
        evidence = f"It has won {trained.wins:,} of {counted(trained.episodes, 'episode')}."
    return Finding("no-reward", cause, evidence, "")


def action_never_tried(checkup: Checkup) -> Finding | None:
    untouched, world = checkup.untouched[checkup.world.playable], checkup.world
    never = np.flatnonzero(untouched.all(axis=0))
    # A table with few values has zeros everywhere, whatever was tried.
    if not len(never) or (~untouched).sum() < 2 * world.actions:
        return None
    name = f"{world.kind.actions[never[0]].name} (action {never[0]})"
    if trained := checkup.subject.trained:
        evidence = f"It never took {name} in {counted(trained.steps, 'step')}."
        return Finding("action", "An action was never tried", evidence, "")
    evidence = f"All values of {name} are still {checkup.initial_q:g}."
    return Finding("action", "An action was never tried, or never paid", evidence, "")


def states_never_tried(checkup: Checkup) -> Finding | None:
    world, route = checkup.world, checkup.standards.route
    missed = np.flatnonzero(route & checkup.untouched.all(axis=1))
    if not len(missed):
        return None
    how = "were never visited" if checkup.subject.trained else "have learned nothing"
    evidence = (
        f"That is so of {len(missed):,} of the {route.sum():,} states that optimal play passes "
        f"through, such as {missed[0]} ({world.kind.describe(missed[0])})."
    )
    cause = f"States on the way to the goal {how}"
    return Finding("states", cause, evidence, "", states=tuple(missed.tolist()))


def greedy_loop(checkup: Checkup) -> Finding | None:
    trap = Chain.following(checkup.world, checkup.policy).usual_trap(checkup.world)
    if trap is None:
        return None
    states, unfinished = trap
    where = f"it stays in state {states[0]}"
    if len(states) > 1:
        listed, more = ", ".join(map(str, states[:6])), "…" if states[6:] else ""
        where = f"it circles through states {listed}{more}"
    evidence = f"{percent(unfinished)} of its games never finish; most often {where}."
    cause = "The greedy policy goes round in a loop"
    return Finding("loop", cause, evidence, "", states=tuple(states))
