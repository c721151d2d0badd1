"""The rules of an environment that is not one of Gymnasium's three: its `P`, tried out."""

import copy
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from scipy import special

from lakegame.base.errors import InputError
from lakegame.worlds.model import Floats, Model
from lakegame.worlds.plain import check_size
from lakegame.worlds.rules import Rules

FEWEST_STEPS, MOST_STEPS, STEPS_FOR_EACH_MOVE = 4000, 30_000, 100
LONGEST_EPISODE = 2000
FEWEST_RESETS, RESETS_FOR_EACH_STATE = 4000, 25
TOO_UNLIKELY = 1e-10
"""The table is refused if the sampled counts are less likely than this under it."""

Outcome = tuple[int, float, bool]


def rules_of_own(env: Any, max_steps: int) -> Rules:
    """`env` is unwrapped. Only a copy of it is stepped."""
    name = type(env).__name__
    spaces = [getattr(env, space, None) for space in ("observation_space", "action_space")]
    for what, space in zip(("states", "actions"), spaces, strict=True):
        if not isinstance(space, Discrete) or space.start:
            raise InputError(f"{name}'s {what} must be Discrete and count from 0, not {space}.")
    states, actions = (int(space.n) for space in spaces if space is not None)
    check_size(states, actions)
    if not hasattr(env, "P"):
        raise InputError(
            f"{name} has no transition table. Give it a P, where P[state][action] lists "
            "(chance, next_state, reward, terminated)."
        )
    try:
        with _dice_of_its_own():
            trial = copy.deepcopy(env)
            trial.render_mode = None
            model = _read(env, states, actions, _starts(trial, states))
            own_limit = _try_out(trial, model)
    except InputError as problem:
        raise InputError(f"{name}: {problem}") from None
    except Exception as error:
        raise InputError(f"{name} failed when a copy of it was tried out: {error!r}") from error
    return Rules(
        "plain",
        min(filter(None, (max_steps, own_limit)), default=0),
        table=model,
        columns=_columns(env, states),
        sampled_starts=_stated_starts(env) is None and bool(np.count_nonzero(model.starts) > 1),
    )


@contextmanager
def _dice_of_its_own() -> Iterator[None]:
    """Many environments draw from the global generators, which must be left as they were."""
    python, numpy = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def _read(env: Any, states: int, actions: int, starts: Floats) -> Model:
    table: Any = defaultdict(dict)
    for state, action in np.ndindex(states, actions):
        try:
            outcomes = [
                (float(p), int(to), float(r), bool(end)) for p, to, r, end in env.P[state][action]
            ]
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"P[{state}][{action}] is not a list of (chance, next_state, reward, terminated)."
            ) from None
        # Some tables list nothing for the states where play is over.
        table[state][action] = outcomes or [(1.0, state, 0.0, True)]
        check_size(states, actions, len(outcomes))
    return Model.read(table, starts)


def _stated_starts(env: Any) -> Any:
    return getattr(env, "initial_state_distrib", getattr(env, "isd", None))


def _starts(env: Any, states: int) -> Floats:
    """As it states them, or else as often as they come: equally, if the counts allow that."""
    env.reset(seed=0)
    resets = max(FEWEST_RESETS, RESETS_FOR_EACH_STATE * states)
    counts = Counter(_reset(env, states) for _ in range(resets))
    if (stated := _stated_starts(env)) is not None:
        starts = np.array(stated, float)
        if starts.shape != (states,) or _misfit(counts, dict(enumerate(starts))) is not None:
            raise InputError("reset does not start where its initial_state_distrib says.")
        return starts
    is_even = _misfit(counts, dict.fromkeys(counts, 1 / len(counts)), 1e-3 / len(counts)) is None
    starts = np.zeros(states)
    starts[list(counts)] = 1 if is_even else list(counts.values())
    shares: Floats = starts / starts.sum()
    return shares


def _reset(env: Any, states: int) -> int:
    state, _ = env.reset()
    if not 0 <= state < states:
        raise InputError(f"reset gave {state}, which is not one of its states.")
    return int(state)


def _try_out(env: Any, model: Model) -> int:
    """Play at random, and refuse what the table does not tell. Returns its own step limit, or 0."""
    states, actions = model.chance.shape[:2]
    count = min(max(STEPS_FOR_EACH_MOVE * states * actions, FEWEST_STEPS), MOST_STEPS)
    seen: dict[tuple[int, int], Counter[Outcome]] = defaultdict(Counter)
    state, length, longest, cut_at = _reset(env, states), 0, 0, set()
    for step, action in enumerate(np.random.default_rng(0).integers(actions, size=count).tolist()):
        after, reward, terminated, truncated, _ = env.step(action)
        seen[state, action][_outcome(after, reward, terminated)] += 1
        state, length = int(after), length + 1
        longest = max(longest, length)
        if truncated:
            cut_at.add(length)
        # Short episodes get out of dead ends, and long ones find its step limit.
        enough = 3 * states if step < count // 2 else LONGEST_EPISODE
        if terminated or truncated or length >= enough or not 0 <= state < states:
            state, length = _reset(env, states), 0
    table = model.table()
    for (state, action), counts in seen.items():
        chances: dict[Outcome, float] = defaultdict(float)
        for chance, *outcome in table[state][action]:
            chances[_outcome(*outcome)] += chance
        if (odd := _misfit(counts, chances)) is not None:
            raise InputError(
                f"its step does not agree with its P. From state {state}, action {action} gave "
                f"(next_state, reward, terminated) = {odd} in {counts[odd]} of {counts.total()} "
                f"tries, and P gives that a chance of {chances.get(odd, 0):.3g}."
            )
    if cut_at - {longest}:
        raise InputError("it truncates episodes at no fixed step, which P cannot tell.")
    return longest if cut_at else 0


def _outcome(state: Any, reward: Any, terminated: Any) -> Outcome:
    """A float32 reward is the same reward."""
    return int(state), float(np.float32(reward)), bool(terminated)


def _misfit(counts: Counter[Any], chances: dict[Any, float], bar: float = TOO_UNLIKELY) -> Any:
    """What came far too often or too seldom for its chance, if anything did."""
    total = counts.total()
    for key in [*counts, *chances]:
        chance, count = min(chances.get(key, 0), 1), counts[key]
        if min(special.bdtr(count, total, chance), special.bdtrc(count - 1, total, chance)) < bar:
            return key
    return None


def _columns(env: Any, states: int) -> int:
    for shape in (getattr(env, "shape", ()), [getattr(env, side, 0) for side in ("nrow", "ncol")]):
        if np.shape(shape) == (2,) and math.prod(shape) == states:
            return int(list(shape)[1])
    return 0
