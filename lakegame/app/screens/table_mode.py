"""What Play, Watch and Train have in common: a workspace, and ways to look at its table."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import Workspace
from lakegame.base.errors import InputError
from lakegame.exact.solving import Solution
from lakegame.render.values import Values
from lakegame.worlds.kind import Cell

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator


class TableMode(Mode):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.world, self.board = workspace, workspace.world, workspace.board
        self.truth: Solution | None = None
        """At the run's own γ, while the inspector or an overlay needs it."""
        self.has_learned = False
        self.route: list[int] = []
        """The likeliest way in which the best actions win."""

    @property
    def values(self) -> Values:
        """The table that it shows."""
        return self.workspace.values

    @property
    @abstractmethod
    def focus(self) -> int:
        """The state that board and panel are about, unless another is being inspected."""

    @abstractmethod
    def own_commands(self) -> Iterator[Command]: ...

    def commands(self) -> Iterator[Command]:
        yield from self.own_commands()
        if self.workspace.ready:
            yield from self.board.commands(lambda: self.focus, self.has_learned)

    def links(self, go: "Navigator") -> Iterator[Command]:
        yield from self.board.inspecting_commands(partial(self._jump_to_update, go))
        yield Command("open:planning", "Planning: values from the rules", go.plan)

    def update(self) -> None:
        values = self.values
        route: list[int] | None = []
        self.has_learned = bool(values.learned.any())
        if self.has_learned:
            route = self.workspace.exact.route(values.policy, self.board.focus_or(self.focus))
        if route is not None or not self.busy:  # It must not flicker while the next is worked out.
            self.route = route or []
        self.truth = None
        if self.board.shows_the_truth:
            self.truth = self.workspace.exact.solution(self.workspace.source.settings.gamma)

    @property
    def shows_optimal_play(self) -> bool:
        return self.board.shows_the_truth

    def _jump_to_update(self, go: "Navigator") -> None:
        """To the step that last changed the inspected value."""
        source, state, action = self.workspace.source, self.board.focus_or(0), self.board.action
        step = source.changed_at(state, int(source.q[state].argmax()) if action is None else action)
        if not step:
            raise InputError("No update has changed this value yet.")
        go.learning_in(self.workspace).seek(step)
        self.board.leave()
        go.switch("train")

    def click_cell(self, cell: Cell) -> None:
        if self.workspace.ready:
            self.board.select_cell(cell, self.focus)
