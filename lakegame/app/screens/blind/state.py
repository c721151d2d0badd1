"""Blind play: a secret lake, as the agent meets it."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.catalog import random_lake
from lakegame.worlds.episode import Episode
from lakegame.worlds.world import Move, World

SIZE, HOLE_SHARE = 3, 0.25
LETTERS = "abcd"


class Blind(Mode):
    """States and actions are shuffled, since their usual numbers would give the map away."""

    def __init__(self, draw_luck: Callable[[], int]) -> None:
        self._draw_luck = draw_luck
        self.new_secret()

    def new_secret(self) -> None:
        luck = self._draw_luck()
        dice = np.random.default_rng(luck)
        self.world = World("secret", random_lake(SIZE, luck, HOLE_SHARE, 1.0))
        self.numbers: list[int] = dice.permutation(self.world.states).tolist()
        """What each state is called."""
        self.actions: list[int] = dice.permutation(self.world.actions).tolist()
        """What each letter does."""
        self.notes: dict[tuple[int, int], Move] = {}
        self.tries = self.moves = 0
        self.revealed = False
        self.try_again()

    def try_again(self) -> None:
        self.episode = Episode(self.world, 0)
        self.tries += 1

    def commands(self) -> Iterator[Command]:
        if self.revealed:
            yield Command("enter", "Another secret world", self.new_secret, "another")
            return
        if self.episode.over:
            yield Command("enter", "Try again", self.try_again, "try again")
        else:
            for letter, action in zip(LETTERS, self.actions, strict=True):
                about, act = f"Take action {letter}", partial(self.act, action)
                yield Command(letter, about, act, "act", label=letter, is_action=True)
        yield Command("g", "Give up, and see the map", self._reveal, "give up")

    def act(self, action: int) -> None:
        move = self.episode.step(action)
        self.notes[move.state, action] = move
        self.moves += 1
        self.revealed = move.won

    def _reveal(self) -> None:
        self.revealed = True
