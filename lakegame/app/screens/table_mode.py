"""What Play, Watch and Train have in common: a workspace, and ways to look at its table."""

from abc import abstractmethod
from collections.abc import Iterator

from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import Workspace
from lakegame.exact.solving import Solution
from lakegame.worlds.kind import Cell


class TableMode(Mode):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.world, self.board = workspace, workspace.world, workspace.board
        self.truth: Solution | None = None
        """At the run's own γ, while the inspector or an overlay needs it."""

    @property
    @abstractmethod
    def focus(self) -> int:
        """The state that board and panel are about, unless another is being inspected."""

    @abstractmethod
    def own_commands(self) -> Iterator[Command]: ...

    def commands(self) -> Iterator[Command]:
        yield from self.own_commands()
        if self.workspace.ready:
            yield from self.board.commands(lambda: self.focus)

    def update(self) -> None:
        self.truth = None
        if self.board.shows_the_truth:
            self.truth = self.workspace.exact.solution(self.workspace.source.settings.gamma)

    @property
    def shows_optimal_play(self) -> bool:
        return self.board.shows_the_truth

    def selected_update(self) -> int:
        """The step that last changed the inspected value; 0 if none has."""
        source, state, action = self.workspace.source, self.board.focus_or(0), self.board.action
        return source.changed_at(state, int(source.q[state].argmax()) if action is None else action)

    def click_cell(self, cell: Cell) -> None:
        if self.workspace.ready:
            self.board.select_cell(cell, self.focus)
