"""A world that is only its transition table. All that is said of it is read from that."""

from typing import Any, ClassVar

import numpy as np

from lakegame.base.errors import InputError
from lakegame.base.numerals import counted
from lakegame.worlds.kind import ARROWS, Action, Cell
from lakegame.worlds.model import Flags, Model
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiled import Tiled

LETTERS = "ABCDFGHILMNOQRST"
"""For actions that are not moves on a grid. E, J, K and P are keys of the game."""
SIGNS = {"left": "←", "up": "↑", "down": "↓", "right": "→"}
MOST_ACTIONS, MOST_STATES, MOST_OUTCOMES = len(LETTERS), 128 * 128, 2_000_000
LONGEST_ROW = 8
"""Up to this many states with no shape are drawn in one row."""


def check_size(states: int, actions: int, outcomes: int = 1) -> None:
    for noun, count, most in (
        ("actions", actions, MOST_ACTIONS),
        ("states", states, MOST_STATES),
        (
            "outcomes (states × actions × the longest list)",
            states * actions * outcomes,
            MOST_OUTCOMES,
        ),
    ):
        if count > most:
            raise InputError(f"This world has {count:,} {noun}, and can have {most:,} at most.")


class Plain(Tiled):
    options = frozenset[str]()
    rewards_are = "unknown"
    measure = "mean_return"
    goal, hazard = "win", "loss"
    aim = "Earn as much as you can."
    tile_names: ClassVar[dict[str, str]] = {"S": "start", "F": "cell", "H": "end", "G": "end"}

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        assert rules.table
        self._model = model = rules.table
        check_size(*model.chance.shape)
        self.states = len(model.chance)
        in_rows = self.states if self.states <= LONGEST_ROW else int(np.ceil(self.states**0.5))
        self.columns = rules.columns or in_rows
        self.rows = -(-self.states // self.columns)
        self.actions = self._name_actions()

        tiles = np.full(self.states, "F")
        ends = (model.chance > 0) & model.terminated & model.reached[:, None, None]
        stays = (model.next_state == np.arange(self.states)[:, None, None]) & model.terminated
        tiles[(stays | (model.chance == 0)).all(axis=(1, 2))] = "H"
        tiles[model.next_state[ends]] = "H"
        tiles[model.next_state[ends & self.wins(model)]] = "G"
        tiles[model.reached] = "F"
        if np.count_nonzero(model.starts) == 1:
            tiles[model.starts.argmax()] = "S"
        self.tiles = "".join(tiles)

    def _name_actions(self) -> tuple[Action, ...]:
        """On a grid, an action that mostly goes one way, as no other does, is that arrow."""
        count = self._model.chance.shape[1]
        if count == 1:
            return (Action("step", "»", LETTERS[0]),)
        keys = self._usual_ways() if self.rules.columns else [""] * count
        return tuple(
            Action(key, SIGNS[key], key)
            if key and keys.count(key) == 1
            else Action(f"#{number}", LETTERS[number], LETTERS[number])
            for number, key in enumerate(keys)
        )

    def _usual_ways(self) -> list[str]:
        model, live = self._model, self._model.reached
        row, column = np.divmod(np.flatnonzero(live)[:, None, None], self.columns)
        to_row, to_column = np.divmod(model.next_state[live], self.columns)
        moved = model.chance[live] * ((to_row != row) | (to_column != column))
        keys = [""] * moved.shape[1]
        for key, (down, right) in ARROWS.items():
            that_way = moved * ((to_row - row == down) & (to_column - column == right))
            for action in np.flatnonzero(that_way.sum((0, 2)) > moved.sum((0, 2)) / 2):
                keys[action] = key
        return keys

    def make_env(self) -> Any:
        from lakegame.worlds.table_env import TableEnv

        return TableEnv(self.rules, self._model)

    def make_model(self) -> Model:
        return self._model

    @property
    def title(self) -> str:
        return f"{counted(self.states, 'state')}, {counted(len(self.actions), 'action')}"

    def describe(self, state: int) -> str:
        if self.rules.columns:
            return super().describe(state)
        return {"S": "the start", "F": "play goes on from here"}.get(self.tiles[state], "an end")

    def holds(self, cell: Cell) -> bool:
        """The last row may be short."""
        return super().holds(cell) and cell[0] * self.columns + cell[1] < self.states

    def state_at(self, cell: Cell, like: int) -> int:
        state: int = np.minimum(super().state_at(cell, like), self.states - 1).tolist()
        return state

    def wins(self, model: Model) -> Flags:
        """An end is a win if it pays something. Where nothing pays, the best end is one too,
        unless it costs more than every step on the way.
        """
        possible = (model.chance > 0) & model.reached[:, None, None]
        ends, on_the_way = possible & model.terminated, model.reward[possible & ~model.terminated]
        best = model.reward[ends].max(initial=-np.inf)
        is_a_goal = (on_the_way <= 0).all() and best >= on_the_way.min(initial=0)
        won: Flags = ends & ((model.reward > 0) | (is_a_goal & (model.reward == best)))
        return won

    def penalties(self, model: Model) -> Flags:
        return model.terminated & model.reached[:, None, None] & ~self.wins(model)

    def directions(self, action: int) -> tuple[int, ...]:
        return (action,)

    def event(self, state: int, action: int, next_state: int, reward: float) -> str:
        return "stayed put" if next_state == state else ""
