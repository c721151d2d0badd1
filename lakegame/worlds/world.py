"""A world: a real Gymnasium environment, its table as arrays, and its kind."""

import copy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lakegame.base.errors import InputError
from lakegame.base.shown import ShownInNotebooks
from lakegame.worlds.cliff import Cliff
from lakegame.worlds.kind import WorldKind
from lakegame.worlds.lake import Lake
from lakegame.worlds.model import Flags, Floats, Model
from lakegame.worlds.named import NAMED
from lakegame.worlds.plain import Plain
from lakegame.worlds.rules import Rules
from lakegame.worlds.taxi import Taxi

if TYPE_CHECKING:
    import gymnasium


KINDS: dict[str, type[WorldKind]] = {"lake": Lake, "taxi": Taxi, "cliff": Cliff, "plain": Plain}
OF_GYMNASIUM = (Lake, Taxi, Cliff)
CURVE_HORIZON = 200


class Move(NamedTuple):
    """One outcome of one action."""

    state: int
    action: int
    went: int
    """The action that really took place, which differs after a slip."""
    chance: float
    next_state: int
    reward: float
    terminated: bool
    won: bool
    penalty: bool

    @property
    def slipped(self) -> bool:
        return self.went != self.action


class World(ShownInNotebooks):
    """A place to play and learn in. Make one with `lakegame.make_world`."""

    def __init__(self, name: str, rules: Rules, model: Model | None = None) -> None:
        """`model` replaces the table that Gymnasium would build from the rules."""
        self.name = name
        self.rules = rules
        self.kind = KINDS[rules.kind](rules)
        self.states, self.actions = self.kind.states, len(self.kind.actions)
        self.model = self.kind.make_model()
        if rules.start is not None:
            self.model = replace(self.model, starts=np.eye(1, self.states, rules.start)[0])
        self.edited = model is not None and model != self.model
        if model is not None and self.edited:
            if model.chance.shape[:2] != (self.states, self.actions):
                raise InputError("This world's transition table does not fit its board.")
            self.model = model

    def __repr__(self) -> str:
        return f"<World {self.name}: {self.states:,} states, {self.actions} actions>"

    def same_as(self, other: "World") -> bool:
        alike = (self.name, self.rules) == (other.name, other.rules)
        return alike and self.model == other.model

    @property
    def title(self) -> str:
        if self.name in NAMED and (title := NAMED[self.name].title):
            ice = "slippery" if self.rules.slippery else "firm"
            return f"{title} · {ice}" if self.can_slip else title
        return self.kind.title

    @property
    def variation(self) -> str:
        """The options that it was made with, briefly."""
        rules = self.rules
        parts = [f"{rules.success_rate:.0%} straight" if rules.slippery else "no slips"]
        if "success_rate" not in self.kind.options:
            parts = ["starts as sampled"] if rules.sampled_starts else []
        if "rewards" in self.kind.options and rules.rewards != Rules.rewards:
            if rules.exits and not set("GH") & set("".join(rules.tiles)):
                parts.append(f"{rules.rewards[2]:g} a step")
            else:
                parts.append("rewards " + ",".join(f"{reward:g}" for reward in rules.rewards))
        if rules.wind:
            parts.append("wind " + ",".join(map(str, rules.wind)))
        if rules.start is not None:
            parts.append(f"from state {rules.start}")
        parts.append(f"{rules.max_steps:,} steps at most" if rules.max_steps else "no step limit")
        return ", ".join(parts)

    @property
    def has_choices(self) -> bool:
        """With one action, all that there is to learn is what each state is worth."""
        return self.actions > 1

    @property
    def can_slip(self) -> bool:
        """Whether its chance of slipping can be set."""
        return "success_rate" in self.kind.options and not self.edited

    @cached_property
    def has_luck(self) -> bool:
        """Whether an action can have more than one outcome."""
        return bool((self.model.chance.max(axis=2) < 1).any())

    @property
    def max_steps(self) -> int:
        """The step limit; 0 for none."""
        return self.rules.max_steps

    @property
    def horizon(self) -> int:
        """The steps scored where returns are averaged, since a loop's would be infinite."""
        return self.max_steps or CURVE_HORIZON

    @cached_property
    def wins(self) -> Flags:
        return self.kind.wins(self.model)

    @cached_property
    def penalties(self) -> Flags:
        return self.kind.penalties(self.model)

    @cached_property
    def playable(self) -> Flags:
        """The states in which there is a move to make."""
        return ~np.array([self.kind.is_over(state) for state in range(self.states)])

    @cached_property
    def step_means(self) -> Floats:
        """By state and action: one step's mean wins, reward, steps (1) and penalties."""
        amounts = (self.wins, self.model.reward, np.ones_like(self.wins), self.penalties)
        return np.stack([self.model.expected(amount) for amount in amounts], axis=-1)

    @cached_property
    def _env(self) -> Any:
        env = self.kind.make_env()
        env.world_name = self.name
        env.initial_state_distrib = self.model.starts
        if self.edited:
            env.P = self.model.table()
        return env

    def make_env(self) -> "gymnasium.Env[int, int]":
        """A Gymnasium environment of one's own to step, with this world's step limit."""
        import gymnasium

        env: Any = copy.copy(self._env)
        return gymnasium.wrappers.TimeLimit(env, self.max_steps) if self.max_steps else env

    def move(self, state: int, action: int, outcome: int) -> Move:
        model, at = self.model, (state, action, outcome)
        directions = self.kind.directions(action)
        chances = model.chance[state, action]
        can_slip = chances[0] < 1 and len(chances) >= len(directions) > outcome
        return Move(
            state,
            action,
            directions[outcome] if can_slip else action,
            float(model.chance[at]),
            int(model.next_state[at]),
            float(model.reward[at]),
            bool(model.terminated[at]),
            bool(self.wins[at]),
            bool(self.penalties[at]),
        )

    def moves(self, state: int, action: int) -> list[Move]:
        """Everything that can come of an action, the intended move first."""
        possible = np.flatnonzero(self.model.chance[state, action]).tolist()
        moves = (self.move(state, action, outcome) for outcome in possible)
        return sorted(moves, key=lambda move: move.slipped)

    def event(self, move: Move) -> str:
        return self.kind.event(move.state, move.went, move.next_state, move.reward)
