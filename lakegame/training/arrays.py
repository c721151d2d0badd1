"""The arrays that the learning loop reads and writes. A run has no other state."""

import math
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lakegame.training.settings import Settings
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

Records = NDArray[Any]

SIDES = 2**32
"""Chances are compared with whole-number dice rolls below this."""
TRAIL_LENGTH = 128
USUAL_POINTS = 250
MOST_POINTS = 601


def record(**fields: str) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


OUTCOME = record(reward="f8", next_state="u4", terminated="?", won="?", notable="?")
CLOCK = record(
    steps="i8", episodes="i8", wins="i8", total_return="f8",
    state="u4", episode_steps="i8", episode_return="f8",
    first_reward_step="i8", first_reward_episode="i8", first_win_step="i8", first_win_episode="i8",
    promised="?", promised_action="u1", promised_best="u1", promised_epsilon="f8",
)  # fmt: skip
ORDER = record(
    last_step="i8", last_episode="i8", next_point="i8", steer="i8",
    until_state="i8", until_reward="?", until_value="?", until_policy="?",
)  # fmt: skip
POINT = record(steps="i8", episodes="i8", wins="i8", total_return="f8")
STEP = record(
    state="i8", action="i8", outcome="i8", roll="f8", epsilon="f8", steered="?", table="u1",
    best_actions="u1", alpha="f8", gamma="f8", old="f8", future="f8", target="f8", new="f8",
    truncated="?", episode="i8", episode_steps="i8", episode_return="f8", next_action="u1",
)  # fmt: skip
PLAN = record(
    key="u8", max_steps="i8", gamma="f8", random_ties="?",
    alpha_start="f8", alpha_end="f8", alpha_slope="f8", alpha_episodes="f8",
    epsilon_start="f8", epsilon_end="f8", epsilon_slope="f8", epsilon_episodes="f8",
)  # fmt: skip


class Terrain(NamedTuple):
    """A world, in the form that is quickest to sample."""

    outcomes: Records
    """Indexed by outcome, then by state × actions + action."""
    outcome_bounds: Ints
    """Outcome k happens on a roll below bound k and not below the one before."""
    starts: NDArray[np.uint32]
    start_bounds: Ints

    @staticmethod
    @lru_cache(4)
    def of(world: World) -> "Terrain":
        model = world.model
        outcomes = np.zeros(model.chance.shape, OUTCOME)
        outcomes["reward"], outcomes["next_state"] = model.reward, model.next_state
        outcomes["terminated"], outcomes["won"] = model.terminated, world.wins
        outcomes["notable"] = model.terminated | world.wins | (model.reward > 0)
        starts = np.flatnonzero(model.starts).astype(np.uint32)
        bounds, start_bounds = _bounds(model.chance), _bounds(model.starts[starts])
        return Terrain(_by_outcome(outcomes), _by_outcome(bounds), starts, start_bounds)


def _by_outcome(array: NDArray[Any]) -> NDArray[Any]:
    return np.ascontiguousarray(array.reshape(-1, array.shape[2]).T)


def _bounds(chances: Floats) -> Ints:
    running = chances.cumsum(axis=-1)
    bounds: Ints = np.rint(running / running[..., -1:] * SIDES).astype(np.int64)
    return bounds


def plan_of(world: World, settings: Settings) -> Records:
    plans = np.zeros(1, PLAN)
    plan, alpha, epsilon = plans[0], settings.alpha, settings.epsilon
    plan["key"] = np.random.SeedSequence(settings.seed).generate_state(1, np.uint64)[0]
    plan["max_steps"], plan["gamma"] = world.max_steps, settings.gamma
    plan["random_ties"] = settings.ties == "random"
    plan["alpha_start"], plan["alpha_end"] = alpha
    plan["epsilon_start"], plan["epsilon_end"] = epsilon
    if not alpha.constant:
        plan["alpha_episodes"] = settings.episodes
        plan["alpha_slope"] = math.log(alpha.end / alpha.start) / settings.episodes
    if length := settings.decay_over * settings.episodes:
        plan["epsilon_episodes"] = length
        plan["epsilon_slope"] = (epsilon.end - epsilon.start) / max(length, 1)
    return plans


class Curve(NamedTuple):
    """Running totals, and the greedy policy, at evenly spaced episodes from 0 on."""

    points: Records
    policies: NDArray[np.uint8]

    def copy(self) -> "Curve":
        return Curve(self.points.copy(), self.policies.copy())


class Logbook(NamedTuple):
    """The curve: point n holds the totals and the greedy policy after n × stride episodes."""

    points: Records
    policies: NDArray[np.uint8]
    stride: int

    @classmethod
    def starting_from(cls, q: Floats, episodes: int) -> Self:
        first = Curve(np.zeros(1, POINT), q.argmax(axis=1).astype(np.uint8)[None])
        return cls.holding(first, max(1, episodes // USUAL_POINTS))

    @classmethod
    def holding(cls, curve: Curve, stride: int) -> Self:
        count, states = curve.policies.shape
        points, policies = np.zeros(MOST_POINTS, POINT), np.zeros((MOST_POINTS, states), np.uint8)
        points[:count], policies[:count] = curve
        return cls(points, policies, stride)

    @property
    def last_episode(self) -> int:
        """The episode that fills the last place."""
        return (MOST_POINTS - 1) * self.stride

    def curve(self, episodes: int) -> Curve:
        count = episodes // self.stride + 1
        return Curve(self.points[:count], self.policies[:count])

    def thinned(self) -> Self:
        """Every other point, which leaves room for as many again."""
        return self.holding(Curve(self.points[::2], self.policies[::2]), 2 * self.stride)


class Memory(NamedTuple):
    """All that changes as a run goes on. A copy of it is a checkpoint."""

    q: Floats
    pair: Floats
    """Double Q-learning's two tables, of which `q` is the mean. Empty for other learners."""
    best_value: Floats
    """Each row's maximum, kept up to date so that no step has to search for it."""
    best_actions: NDArray[np.uint8]
    """For each state, one bit for each action that has that maximum."""
    tries: Ints
    changed_at: Ints
    """The step that last changed each value; 0 if none has."""
    trail: NDArray[np.uint32]
    """The state from which step n was taken, at n modulo the length."""
    clock: Records
    last: Records
    """What the latest step did."""

    @classmethod
    def starting_from(cls, q: Floats, algorithm: str) -> Self:
        best = q.max(axis=1)
        return cls(
            q=q.copy(),
            pair=np.repeat(q[None], 2 * (algorithm == "double-q"), axis=0),
            best_value=best,
            best_actions=np.packbits(q == best[:, None], axis=1, bitorder="little").ravel(),
            tries=np.zeros(q.shape, np.int64),
            changed_at=np.zeros(q.shape, np.int64),
            trail=np.zeros(TRAIL_LENGTH, np.uint32),
            clock=np.zeros(1, CLOCK),
            last=np.zeros(1, STEP),
        )

    def copy(self) -> "Memory":
        return Memory._make(array.copy() for array in self)

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self)

    @property
    def steps(self) -> int:
        return int(self.clock["steps"][0])

    @property
    def episodes(self) -> int:
        return int(self.clock["episodes"][0])
