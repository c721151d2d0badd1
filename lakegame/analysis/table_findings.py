"""What a table shows by itself."""

import math
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from lakegame.analysis.exam import EXPLORING, Exam, Finding, as_flags
from lakegame.exact.chain import Chain
from lakegame.exact.scoring import score_policy
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.figures import counted, percent, plain
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

CHECK = "Find the wrong update: env = lakegame.check(env, q, alpha=..., gamma=...)"


def impossible_values(exam: Exam) -> Finding | None:
    world, settings = exam.world, exam.settings
    q = np.where(world.playable[:, None] & ~np.isneginf(exam.case.q), exam.q, 0)
    gamma = settings.gamma if exam.knows("gamma") else 1
    low, high = (sign * _most_return(world, sign, gamma) for sign in (-1, 1))
    low, high = min(low, settings.initial_q), max(high, settings.initial_q)
    wrong = ~np.isfinite(q) | (q < low * 1.001 - 1e-6) | (q > high * 1.001 + 1e-6)
    if not wrong.any() or exam.case.memory:
        return None
    state, action = np.argwhere(wrong)[np.argmax(np.nan_to_num(abs(q[wrong]), nan=np.inf))]
    example = f"Q({state},{world.layout.actions[action].symbol}) is {q[state, action]:.4g}"
    count, states = (
        counted(int(wrong.sum()), "value"),
        tuple(np.flatnonzero(wrong.any(axis=1)).tolist()),
    )
    if not np.isfinite(q[state, action]):
        evidence = f"{example}; {count} cannot be right, and argmax picks those first."
        return Finding(
            "nan", "The table holds NaN or endless values", evidence, CHECK, None, states
        )
    fix = f"If your loop pays other rewards, give --rewards. Or: {CHECK}"
    bound = f"above {plain(high)}" if q[state, action] > high else f"below {plain(low)}"
    evidence = (
        f"{example}, but no game here returns {bound} ({count} in all). Unless the table started "
        "there or had other rewards, an update is wrong."
    )
    return Finding(
        "impossible", "It holds values that no return could produce", evidence, fix, None, states
    )


@lru_cache(8)
def _reward_extremes(world: World) -> dict[int, tuple[float, float]]:
    model = world.model
    kinds = (model.reward[model.goes_on > 0], model.reward[(model.chance > 0) & model.terminated])
    return {sign: tuple(float((sign * each).max(initial=0)) for each in kinds) for sign in (-1, 1)}  # type: ignore[misc]


def _most_return(world: World, sign: int, gamma: float) -> float:
    """A bound on any return's size in one direction. Time-outs bootstrap, so they set none."""
    on_the_way, at_the_end = _reward_extremes(world)[sign]
    return at_the_end + (on_the_way and (on_the_way / (1 - gamma) if gamma < 1 else math.inf))


def other_action_order(exam: Exam) -> Finding | None:
    world, truth = exam.world, exam.standards.solution(USUAL_GAMMA)
    if exam.case.memory:
        return None
    learned = world.playable & ~exam.untouched.all(axis=1)
    agreement = np.eye(world.actions)[exam.policy[learned]].T @ truth.best_actions[learned]
    orders = _orders(world.actions)
    order = orders[agreement[np.arange(world.actions), orders].sum(axis=1).argmax()]
    if (order == np.arange(world.actions)).all():
        return None
    score = score_policy(world, order[exam.policy])
    share = exam.standards.share(score)
    if share < 0.8 or share < 2 * exam.standards.share(exam.score):
        return None
    names = [action.name for action in world.layout.actions]
    return Finding(
        "action-order",
        "The table fits another action order",
        f"Read as {', '.join(names[action] for action in order)}, it {exam.said(score)}. "
        f"In Gymnasium's order it {exam.said(exam.score)}.",
        f"Put the columns in the order {', '.join(names)}: q = q[:, {order.argsort().tolist()}]",
    )


@cache
def _orders(actions: int) -> Ints:
    return np.array(list(permutations(range(actions))))


def other_ice(exam: Exam) -> Finding | None:
    other = exam.standards.other_ice
    if other is None or exam.case.memory:
        return None
    score = score_policy(other.world, exam.policy)
    if other.share(score) < 0.8 or 2 * _misfit(other.world, exam.q) >= _misfit(exam.world, exam.q):
        return None
    there, here = ("slippery", "firm") if other.world.rules.slippery else ("firm", "slippery")
    flag = "--slippery" if other.world.rules.slippery else "--no-slippery"
    return Finding(
        "other-ice",
        f"The table was learned on {there} ice",
        f"It {exam.said(score)} on {there} ice, whose rules its values fit, and "
        f"{exam.said(exam.score)} on {here} ice.",
        f"Play it with {flag}, or train again on {here} ice.",
        {"slippery": other.world.rules.slippery},
    )


def _misfit(world: World, q: Floats) -> float:
    """How far the best values are from the Bellman equation, at the discount that fits best."""
    states = np.flatnonzero(world.playable & q.any(axis=1))
    taken, best = (states, q[states].argmax(axis=1)), q.max(axis=1)
    ahead = (world.model.goes_on[taken] * best[world.model.next_state[taken]]).sum(axis=1)
    rest = best[states] - world.step_means[..., 1][taken]
    gamma = np.clip(rest @ ahead / (ahead @ ahead or 1), 0, 1)
    return float(abs(rest - gamma * ahead).sum())


def action_never_tried(exam: Exam) -> Finding | None:
    untouched = exam.untouched[exam.world.playable]
    never = np.flatnonzero(untouched.all(axis=0))
    if not exam.case.memory:
        # argmax gives ties to action 0, which leaves crumbs there even if it is never explored.
        moved = abs(exam.q - exam.settings.initial_q)[exam.world.playable].max(axis=0)
        never = np.flatnonzero(moved < 1e-3 * np.median(moved))
    # A bare table with few values has zeros everywhere, whatever was tried.
    if not len(never) or (not exam.case.memory and (~untouched).sum() < 2 * exam.world.actions):
        return None
    name = exam.world.layout.actions[never[0]].name
    evidence = (
        f"All values of {name} (action {never[0]}) are still about {exam.settings.initial_q:g}."
    )
    if exam.case.memory:
        evidence = f"It never took {name} in {counted(exam.case.memory.steps, 'step')}."
        remedy = exam.default_options("epsilon", "ties")
        return Finding(
            "action", "An action was never tried", evidence, f"Explore: {as_flags(remedy)}", remedy
        )
    fix = "Explore with env.action_space.sample(); randint(1, 4) never gives 0."
    return Finding("action", "An action was never tried, or never paid", evidence, fix)


def state_never_advanced(exam: Exam) -> Finding | None:
    learned, starts = ~exam.untouched.all(axis=1), exam.world.model.starts > 0
    only_starts = learned.any() and not (learned & ~starts).any()
    if exam.case.memory or not only_starts or exam.world.step_means[learned, :, 0].any():
        return None
    if exam.q.max() <= exam.settings.initial_q:  # Costs alone can come from the first step.
        return None
    evidence = "Only the rows of starting states have values, yet no win is one step from there."
    fix = "End each step with state = next_state."
    return Finding("stale", "The loop never moves on from its first state", evidence, fix)


def states_never_tried(exam: Exam) -> Finding | None:
    world, route = exam.world, exam.standards.route
    missed = np.flatnonzero(route & exam.untouched.all(axis=1))
    if not len(missed):
        return None
    how = (
        "were never visited" if exam.case.memory else f"still hold only {exam.settings.initial_q:g}"
    )
    remedy = exam.default_options(*EXPLORING)
    return Finding(
        "states",
        "States on the way to the goal were never " + ("tried" if exam.case.memory else "learned"),
        f"{len(missed):,} of the {route.sum():,} states that optimal play passes through {how}, "
        f"such as {missed[0]} ({world.layout.describe(missed[0])}).",
        f"Explore more: {as_flags(remedy)}",
        remedy,
        tuple(missed.tolist()),
    )


def greedy_loop(exam: Exam) -> Finding | None:
    trap = Chain.following(exam.world, exam.policy).usual_trap(exam.world)
    if trap is None:
        return None
    states, unfinished = trap
    where = f"it stays in state {states[0]}"
    if states[1:]:
        where = (
            f"it circles through states {', '.join(map(str, states[:6]))}{'…' * bool(states[6:])}"
        )
    remedy = exam.default_options(*EXPLORING)
    fix = f"Train for longer, with more exploring: {as_flags(remedy)}"
    if exam.knows("gamma") and exam.settings.gamma == 1 and exam.defaults.gamma < 1:
        remedy = {"gamma": USUAL_GAMMA}
        fix = f"At γ 1 pacing costs nothing. Make it cost: {as_flags(remedy)}"
    evidence = f"{percent(unfinished)} of its games never finish; most often {where}."
    return Finding(
        "loop", "The greedy policy goes round in a loop", evidence, fix, remedy, tuple(states)
    )
