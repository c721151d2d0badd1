"""What a table shows by itself."""

import numpy as np

from lakegame.analysis.doctor.checkup import EXPLORING, Checkup, Finding
from lakegame.exact.chain import Chain
from lakegame.numerals import counted, figure, percent, plain

CHECK = "Find the wrong update with: lakegame check SCRIPT"
FAR_OFF = 0.25
"""Values are far from the true ones if the gap is this share of them."""


def impossible_values(checkup: Checkup) -> Finding | None:
    wrong, q = checkup.impossible, checkup.subject.q
    if not wrong.any() or checkup.subject.run or checkup.subject.is_policy:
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
    fix = f"If your loop pays other rewards, give --rewards. {CHECK}"
    low, high = checkup.bounds
    bound = f"above {plain(high)}" if q[state, action] > high else f"below {plain(low)}"
    evidence = (
        f"{example}, but no game here returns {bound} ({count} in all). Unless the table started "
        "there or had other rewards, an update is wrong."
    )
    return Finding(
        "impossible", "It holds values that no return could produce", evidence, fix, None, states
    )


def values_are_off(checkup: Checkup) -> bool:
    if checkup.value_error is None:
        return False
    true_values = checkup.standards.solution(checkup.settings.gamma).values
    size = float(np.average(abs(true_values), weights=checkup.standards.visits))
    return checkup.value_error > FAR_OFF * size


def gamma_left_out(checkup: Checkup) -> Finding | None:
    """Whether its values are those of γ 1, though it is said to have been trained with less."""
    if checkup.subject.run or checkup.settings.initial_q or not checkup.value_error:
        return None
    gamma = checkup.settings.gamma
    undiscounted = checkup.standards.solution(1.0)
    gap = checkup.gap_from(undiscounted.values)
    if undiscounted.gamma != 1 or gap > FAR_OFF * checkup.value_error:
        return None
    evidence = (
        f"Where optimal play goes, its values are {figure(checkup.value_error)} from Q* at "
        f"γ {gamma:g} on average, and only {figure(gap)} from Q* at γ 1. {checkup.standing}"
    )
    fix = "Multiply the next state's value by γ: reward + gamma * max(q[next_state])."
    return Finding("no-gamma", "γ seems to be left out of the update", evidence, fix)


def action_never_tried(checkup: Checkup) -> Finding | None:
    untouched = checkup.untouched[checkup.world.playable]
    never = np.flatnonzero(untouched.all(axis=0))
    if not checkup.subject.run:
        # argmax gives ties to action 0, which leaves crumbs there even if it is never explored.
        moved = abs(checkup.q - checkup.settings.initial_q)[checkup.world.playable].max(axis=0)
        never = np.flatnonzero(moved < 1e-3 * np.median(moved))
    # A bare table with few values has zeros everywhere, whatever was tried.
    if not len(never) or (
        not checkup.subject.run and (~untouched).sum() < 2 * checkup.world.actions
    ):
        return None
    name = checkup.world.kind.actions[never[0]].name
    evidence = (
        f"All values of {name} (action {never[0]}) are still about {checkup.settings.initial_q:g}."
    )
    if checkup.subject.run:
        evidence = f"It never took {name} in {counted(checkup.subject.run.steps, 'step')}."
        remedy = checkup.default_options("epsilon", "ties")
        return Finding("action", "An action was never tried", evidence, "Explore", remedy)
    fix = "Explore with env.action_space.sample(); randint(1, 4) never gives 0."
    return Finding("action", "An action was never tried, or never paid", evidence, fix)


def state_never_advanced(checkup: Checkup) -> Finding | None:
    learned, starts = ~checkup.untouched.all(axis=1), checkup.world.model.starts > 0
    only_starts = learned.any() and not (learned & ~starts).any()
    if checkup.subject.run or not only_starts or checkup.world.step_means[learned, :, 0].any():
        return None
    if checkup.q.max() <= checkup.settings.initial_q:  # Costs alone can come from the first step.
        return None
    evidence = "Only the rows of starting states have values, yet no win is one step from there."
    fix = "End each step with state = next_state."
    return Finding("stale", "The loop never moves on from its first state", evidence, fix)


def states_never_tried(checkup: Checkup) -> Finding | None:
    world, route = checkup.world, checkup.standards.route
    missed = np.flatnonzero(route & checkup.untouched.all(axis=1))
    if not len(missed):
        return None
    how = (
        "were never visited"
        if checkup.subject.run
        else f"still hold only {checkup.settings.initial_q:g}"
    )
    remedy = checkup.default_options(*EXPLORING)
    return Finding(
        "states",
        "States on the way to the goal were never "
        + ("tried" if checkup.subject.run else "learned"),
        f"{len(missed):,} of the {route.sum():,} states that optimal play passes through {how}, "
        f"such as {missed[0]} ({world.kind.describe(missed[0])}).",
        "Explore more",
        remedy,
        tuple(missed.tolist()),
    )


def greedy_loop(checkup: Checkup) -> Finding | None:
    trap = Chain.following(checkup.world, checkup.policy).usual_trap(checkup.world)
    if trap is None:
        return None
    states, unfinished = trap
    where = f"it stays in state {states[0]}"
    if len(states) > 1:
        listed, more = ", ".join(map(str, states[:6])), "…" if states[6:] else ""
        where = f"it circles through states {listed}{more}"
    remedy = checkup.default_options(*EXPLORING)
    fix = "Train for longer, with more exploring"
    if checkup.knows("gamma") and checkup.settings.gamma == 1 and checkup.defaults.gamma < 1:
        remedy = {"gamma": checkup.defaults.gamma}
        fix = "At γ 1 pacing costs nothing, so make it cost"
    evidence = f"{percent(unfinished)} of its games never finish; most often {where}."
    return Finding(
        "loop", "The greedy policy goes round in a loop", evidence, fix, remedy, tuple(states)
    )
