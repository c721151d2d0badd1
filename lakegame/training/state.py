"""The arrays that the training loop reads and writes. A run has no other state."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lakegame.learners.learner import Learner, Sizes
from lakegame.learners.table import UPDATE, Records
from lakegame.training.curve import POINT, Curve
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.world import World

TRAIL_LENGTH = 128
USUAL_POINTS = 250
MOST_POINTS = 601
LONGEST_KEPT_EPISODE = 4000


def record(**fields: str) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


CLOCK = record(
    steps="i8", episodes="i8", wins="i8", total_return="f8",
    state="u4", episode_steps="i8", episode_return="f8",
    first_reward_step="i8", first_reward_episode="i8", first_win_step="i8", first_win_episode="i8",
    has_next="?", next_action="u1", next_best="u2", next_epsilon="f8",
    next_temperature="f8",
)  # fmt: skip
"""`has_next` says that the next action, SARSA's A′, is chosen. The `next_` fields say how."""
ORDER = record(
    last_step="i8", last_episode="i8", next_point="i8", steer="i8",
    until_state="i8", until_reward="?", until_value="?", until_policy="?", until_rise="?",
)  # fmt: skip
STEP = record(
    state="i8", action="i8", outcome="i8", roll="f8", epsilon="f8", temperature="f8", steered="?",
    best_actions="u2", alpha="f8", gamma="f8", truncated="?",
    episode="i8", episode_steps="i8", episode_return="f8",
)  # fmt: skip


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


class RunState(NamedTuple):
    """All that changes as a run goes on. A copy of it is a checkpoint."""

    q: Floats
    tries: Ints
    greedy: NDArray[np.uint16]
    changed_at: Ints
    updates: Records
    """Those of the latest step: the first `update_count` of them."""
    update_count: Ints
    trail: NDArray[np.uint32]
    """The state from which step n was taken, at n modulo the length."""
    clock: Records
    last: Records
    """What the latest step did."""
    chances: Floats
    """Under softmax, each action's chance: for the latest step, and for the next action."""
    memory: Any
    """The learner's own arrays."""

    @classmethod
    def starting_from(cls, q: Floats, learner: Learner, world: World) -> Self:
        episode_steps = min(world.max_steps or LONGEST_KEPT_EPISODE, LONGEST_KEPT_EPISODE)
        sizes = Sizes(world.model.chance.shape[2], episode_steps)
        return cls(
            q=q.copy(),
            tries=np.zeros(q.shape, np.int64),
            greedy=np.zeros(len(q), np.uint16),
            changed_at=np.zeros(q.shape, np.int64),
            updates=np.zeros(learner.most_updates(sizes), UPDATE),
            update_count=np.zeros(1, np.int64),
            trail=np.zeros(TRAIL_LENGTH, np.uint32),
            clock=np.zeros(1, CLOCK),
            last=np.zeros(1, STEP),
            chances=np.zeros((2, world.actions)),
            memory=learner.memory(q, sizes),
        )

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        arrays = self._asdict()
        own = arrays.pop("memory")._asdict()
        return arrays | {f"own_{name}": array for name, array in own.items()}

    def copy(self) -> "RunState":
        memory = self.memory._make(array.copy() for array in self.memory)
        return RunState._make([*(array.copy() for array in self[:-1]), memory])

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())

    @property
    def steps(self) -> int:
        return int(self.clock["steps"][0])

    @property
    def episodes(self) -> int:
        return int(self.clock["episodes"][0])
