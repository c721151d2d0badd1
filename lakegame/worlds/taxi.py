"""Taxi."""

from typing import Any, ClassVar, NamedTuple

import numpy as np

from lakegame.base.errors import InputError
from lakegame.worlds.kind import Action, Cell, WorldKind
from lakegame.worlds.model import Flags, Model
from lakegame.worlds.rules import Rules

DEPOT_NAMES = "RGYB"
DEPOTS: tuple[Cell, ...] = ((0, 0), (0, 4), (4, 0), (4, 3))
ABOARD = 4
SOUTH, NORTH, EAST, WEST, PICKUP, DROPOFF = range(6)


class Fare(NamedTuple):
    """The four parts of a Taxi state."""

    row: int
    column: int
    passenger: int
    destination: int

    @classmethod
    def of(cls, state: int) -> "Fare":
        return cls(state // 100, state // 20 % 5, state // 4 % 5, state % 4)

    @property
    def state(self) -> int:
        return self.row * 100 + self.column * 20 + self.passenger * 4 + self.destination


def has_wall_to_east(cell: Cell) -> bool:
    from gymnasium.envs.toy_text import taxi

    return taxi.MAP[1 + cell[0]][2 * cell[1] + 2] == "|"


class Taxi(WorldKind):
    actions = (
        Action("south", "↓", "down"),
        Action("north", "↑", "up"),
        Action("east", "→", "right"),
        Action("west", "←", "left"),
        Action("pickup", "P", "p"),
        Action("dropoff", "D", "d"),
    )
    env_name = "TaxiEnv"
    options = frozenset({"rainy", "success_rate"})
    usual_success_rate = 0.8
    slips = ("without rain", "with rain")
    measure = "mean_return"
    slip_cause = "the rain"
    hazard = "penalty"
    other_parts: ClassVar[dict[str, str]] = {"p": "passenger", "d": "destination"}
    aim = "Drive to the passenger, pick up, drive to the marker, and drop off."
    state_form = "ROW,COLUMN,PASSENGER,DESTINATION such as 3,1,2,0"
    rows = columns = 5
    states = 500

    @classmethod
    def rules_of(cls, env: Any, max_steps: int) -> Rules:
        if env.fickle_passenger:
            raise InputError(
                "fickle_passenger is not in Taxi's transition table, so no exact answer would be "
                "right. Make the environment without it."
            )
        return Rules("taxi", max_steps, float(env.P[0][SOUTH][0][0]))

    def make_env(self) -> Any:
        from gymnasium.envs.toy_text import TaxiEnv

        return TaxiEnv(is_rainy=self.rules.slippery, rainy_probability=self.rules.success_rate)

    @property
    def title(self) -> str:
        return "Taxi · rainy" if self.rules.slippery else "Taxi"

    def describe(self, state: int) -> str:
        row, column, passenger, destination = Fare.of(state)
        taxi = f"taxi at row {row}, column {column}"
        if passenger == destination:
            return f"{taxi}; passenger delivered to {DEPOT_NAMES[destination]}"
        where = "aboard" if passenger == ABOARD else f"at {DEPOT_NAMES[passenger]}"
        return f"{taxi}; passenger {where}; going to {DEPOT_NAMES[destination]}"

    def is_over(self, state: int) -> bool:
        fare = Fare.of(state)
        return fare.passenger == fare.destination

    def wins(self, model: Model) -> Flags:
        return model.terminated

    def penalties(self, model: Model) -> Flags:
        wasted: Flags = model.next_state == np.arange(self.states)[:, None, None]
        wasted[:, :PICKUP] = False
        return wasted

    def directions(self, action: int) -> tuple[int, ...]:
        skids = {
            SOUTH: (EAST, WEST),
            NORTH: (WEST, EAST),
            EAST: (NORTH, SOUTH),
            WEST: (SOUTH, NORTH),
        }
        return (action, *skids.get(action, ()))

    def event(self, state: int, action: int, next_state: int, reward: float) -> str:
        if action < PICKUP:
            return "bumped into a wall" if next_state == state else ""
        if next_state == state:
            return f"tried a wrong {self.actions[action].name}"
        if action == PICKUP:
            return "picked up the passenger"
        if self.is_over(next_state):
            return "delivered the passenger"
        return "let the passenger out at the wrong stop"

    def cell(self, state: int) -> Cell:
        return divmod(state // 20, 5)

    def state_at(self, cell: Cell, like: int) -> int:
        return Fare.of(like)._replace(row=cell[0], column=cell[1]).state

    def with_another(self, part: str, state: int) -> int:
        fare, count = Fare.of(state), ABOARD + 1 if part == "passenger" else len(DEPOTS)
        state = fare._replace(**{part: (getattr(fare, part) + 1) % count}).state
        return self.with_another(part, state) if self.is_over(state) else state

    def from_parts(self, parts: list[str]) -> int | None:
        letters = {name: str(depot) for depot, name in enumerate(DEPOT_NAMES)}
        parts = parts[:2] + [letters.get(part.upper(), part) for part in parts[2:]]
        if len(parts) != 4 or not all(part.isdecimal() for part in parts):
            return None
        fare = Fare(*map(int, parts))
        return fare.state if Fare.of(fare.state) == fare else None
