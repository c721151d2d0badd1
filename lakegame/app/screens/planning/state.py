"""Planning: value iteration and policy iteration, a sweep at a time."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from lakegame.app.board_options import BoardOptions
from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.pace import FLAT_OUT, Pace, work_off
from lakegame.app.workspace import Workspace
from lakegame.exact.planning import METHODS, Sweep, first_sweep, planning_gamma
from lakegame.exact.scoring import Score
from lakegame.worlds.kind import Cell

SPEEDS = (1, 2, 5, 10, 30, 100, FLAT_OUT)
REMEMBERED_VALUES = 1_000_000


class Planning(Mode):
    def __init__(self, workspace: Workspace) -> None:
        self.world, self.method = workspace.world, next(iter(METHODS))
        self._exact = workspace.exact
        self.score: Score | None = None
        self.asked_gamma = workspace.run.settings.gamma
        self.gamma = planning_gamma(self.world, self.asked_gamma)
        self.pace = Pace(SPEEDS, 2)
        self.board = BoardOptions(self.world.kind, workspace.context.prompts)
        can_win = self.world.step_means[..., 0].any(axis=1) & self.world.playable
        self.board.select(int(can_win.argmax()))
        self.reset()

    @property
    def sweep(self) -> Sweep:
        return self._sweeps[-1]

    @property
    def selected(self) -> int:
        return self.board.focus_or(0)

    def update(self) -> None:
        self.score = self._exact.score(self.sweep.policy)

    def commands(self) -> Iterator[Command]:
        if not self.sweep.done:
            yield Command("n", "One sweep", self.one_sweep, "sweep")
        if len(self._sweeps) > 1:
            yield Command("b", "One sweep back", self._back, "back")
        if not self.sweep.done:
            if self.method == "Policy iteration":
                yield Command(
                    "e",
                    "On to the next improvement",
                    partial(self._hurry, "improvement"),
                    "improve",
                )
            yield Command("f", "Finish, at once", partial(self._hurry, "end"), "finish")
            yield from self.pace.commands()
        yield from self.board.selecting_commands()
        yield Command("c", "Change between value and policy iteration", self._switch, "method")
        yield Command("r", "Start again", self.reset, "reset")

    def reset(self) -> None:
        self._sweeps = deque([first_sweep(self.world)], REMEMBERED_VALUES // self.world.states)
        self._pause()

    def click_cell(self, cell: Cell) -> None:
        self.board.select_cell(cell, self.selected)

    @property
    def busy(self) -> bool:
        return self.pace.running or bool(self._until)

    def tick(self, seconds: float) -> bool:
        sweeps = FLAT_OUT if self._until else self.pace.due(seconds)
        work_off(sweeps, 1, self._take)
        return sweeps > 0

    def _take(self, _: int = 1) -> bool:
        self._sweeps.append(METHODS[self.method](self.world, self.gamma, self.sweep))
        if self.sweep.done or self.sweep.kind == self._until:
            self._pause()
        return self.busy

    def _pause(self) -> None:
        self.pace.running, self._until = False, ""

    def one_sweep(self) -> None:
        self._pause()
        self._take()

    def _back(self) -> None:
        self._pause()
        self._sweeps.pop()

    def _hurry(self, until: str) -> None:
        self._until = until
        self.tick(0)

    def _switch(self) -> None:
        self.method = next(method for method in METHODS if method != self.method)
        self.reset()
