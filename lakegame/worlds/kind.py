"""What each kind of world must say about itself, so that no other code asks which it is."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal, NamedTuple

from lakegame.base.errors import InputError
from lakegame.worlds.model import Flags, Model
from lakegame.worlds.rules import Rules

Cell = tuple[int, int]
ARROWS = {"left": (0, -1), "up": (-1, 0), "down": (1, 0), "right": (0, 1)}
"""How many rows and columns each move goes, by its key."""


class Action(NamedTuple):
    name: str
    """As Gymnasium's documentation has it."""
    symbol: str
    key: str

    def __str__(self) -> str:
        return f"{self.symbol} {self.name}"

    @property
    def is_move(self) -> bool:
        return self.key in ARROWS


class WorldKind(ABC):
    """Where a world's states are on its board, and what things there are called."""

    actions: tuple[Action, ...]
    env_name: ClassVar[str]
    """Of its class in Gymnasium's toy_text."""
    options: ClassVar[frozenset[str]]
    """The world options that only some kinds take."""
    rewards_are: ClassVar[Literal["near", "anywhere", "unknown"]] = "near"
    """For the defaults: whether plain exploring finds them, or that depends on the map."""
    played_both_ways: ClassVar[bool] = False
    """Whether people use it with and without slips, so that a table could be for either."""
    usual_success_rate: ClassVar[float] = 1
    slips: ClassVar[tuple[str, str]] = ("without slips", "with slips")
    measure: str
    """The field of a score that tells good play from bad here."""
    slip_cause: ClassVar[str]
    aim: str
    goal: str = "goal"
    """What a win is, in a word."""
    hazard: str
    """What a penalty is, in a word."""
    state_form: ClassVar[str]
    other_parts: ClassVar[dict[str, str]] = {}
    """What a state holds besides a cell, each under the key that changes it."""
    rows: int
    columns: int
    states: int

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def make_env(self) -> Any:
        """An unwrapped Gymnasium environment."""

    def make_model(self) -> Model:
        """That environment's table."""
        env = self.make_env()
        return Model.read(env.P, env.initial_state_distrib)

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def describe(self, state: int) -> str:
        """The state in words."""

    @abstractmethod
    def is_over(self, state: int) -> bool:
        """Whether there is no move to make here: play has ended, or can never come here."""

    def is_won(self, state: int) -> bool:
        return self.is_over(state)

    @abstractmethod
    def wins(self, model: Model) -> Flags: ...

    @abstractmethod
    def penalties(self, model: Model) -> Flags: ...

    @abstractmethod
    def directions(self, action: int) -> tuple[int, ...]:
        """The move that is really made in each outcome of a slippery action."""

    @abstractmethod
    def event(self, state: int, action: int, next_state: int, reward: float) -> str:
        """What came of a move, in a few words; empty for an ordinary one."""

    def cell(self, state: int) -> Cell:
        return divmod(state, self.columns)

    def state_at(self, cell: Cell, like: int) -> int:
        """The state that differs from `like` only in the player being on `cell`."""
        return cell[0] * self.columns + cell[1]

    def with_another(self, part: str, state: int) -> int:
        """The next state that differs in one of the `other_parts`."""
        return state

    def from_parts(self, parts: list[str]) -> int | None:
        """The state that `state_form` spells, if there is one."""
        if len(parts) != 2 or not all(part.isdecimal() for part in parts):
            return None
        row, column = map(int, parts)
        return self.state_at((row, column), 0) if self.holds((row, column)) else None

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def read_state(self, given: object) -> int:
        """A state, from its number or from its parts."""
        text = ",".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
        parts = re.split(r"[,;\s]+", text.strip("()[] "))
        state = None
        if len(text) < 40:
            numbered = len(parts) == 1 and parts[0].isdecimal()
            state = int(parts[0]) if numbered else self.from_parts(parts)
        if state is None or state >= self.states:
            raise InputError(
                f"{text} is not a state here. "
                f"Give a number from 0 to {self.states - 1}, or {self.state_form}."
            )
        return state

    @property
    def moves(self) -> list[int]:
        """The actions that go to a neighbouring cell."""
        return [number for number, action in enumerate(self.actions) if action.is_move]

    @property
    def keys(self) -> list[str]:
        """Those of its actions, with the arrows first."""
        own = [action.key for action in self.actions]
        return list(dict.fromkeys([*(key for key in ARROWS if key in own), *own]))

    def action_for(self, key: str) -> int | None:
        return next((i for i, action in enumerate(self.actions) if action.key == key), None)
