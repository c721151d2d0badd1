"""An episode being played, by stepping the real Gymnasium environment."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lakegame.worlds.world import Move, World

REMEMBERED_MOVES = 100_000


class Episode:
    def __init__(self, world: World, luck: int) -> None:
        """Episodes with the same `luck` start alike, and slip alike on the same moves."""
        self.world = world
        self.luck = luck
        starts = np.flatnonzero(world.model.starts)
        # With only one start, the first frame need not wait for Gymnasium.
        self.start = self.state = int(starts[0] if len(starts) == 1 else self._env.unwrapped.s)
        self.moves: deque[Move] = deque(maxlen=REMEMBERED_MOVES)
        self.steps = self.penalties = 0
        self.total_return = 0.0
        self.over = False

    @cached_property
    def _env(self) -> Any:
        env = self.world.make_env()
        env.reset(seed=self.luck)
        return env

    @property
    def last(self) -> Move | None:
        return self.moves[-1] if self.moves else None

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.moves[-1].won

    @property
    def timed_out(self) -> bool:
        return self.over and not self.moves[-1].terminated

    @property
    def focus(self) -> int:
        """Where the player is; a final state has no values, so then where the last choice was."""
        return self.last.state if self.last and self.last.terminated else self.state

    def trail(self, length: int = 64) -> list[int]:
        recent = range(-min(length, len(self.moves)), 0)
        return [*(self.moves[index].state for index in recent), self.state]

    def step(self, action: int) -> Move:
        state, reward, terminated, truncated, info = self._env.step(action)
        # Gymnasium does not say which outcome it drew. Those that look alike end alike.
        move = next(
            move
            for move in self.world.moves(self.state, action)
            if (move.next_state, move.reward, move.chance) == (state, reward, info["prob"])
        )
        self.moves.append(move)
        self.state, self.over = state, terminated or truncated
        self.steps += 1
        self.penalties += move.penalty
        self.total_return += move.reward
        return move


@dataclass
class Tally:
    """Totals over finished games."""

    games: int = 0
    wins: int = 0
    steps: int = 0
    penalties: int = 0
    total_return: float = 0.0

    def add(self, episode: Episode) -> None:
        self.games += 1
        self.wins += episode.won
        self.steps += episode.steps
        self.penalties += episode.penalties
        self.total_return += episode.total_return
