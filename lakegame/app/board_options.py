"""How the table is being looked at. A workspace's modes share this."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial

from lakegame.app.commands import Command
from lakegame.app.prompts import Prompts
from lakegame.worlds.kind import ARROWS, Cell, WorldKind

USUAL, EVERY_VALUE = "best move", "every value"
OVERLAYS = {
    USUAL: "each cell's best move, and its value.",
    EVERY_VALUE: "each move's value, on its side. Small cells show colours; i gives numbers.",
    "state value": "the best of a cell's values: what it is worth to be there.",
    "policy": "the action that the agent thinks best.",
    "visits": "how many steps the agent has taken from each cell.",
    "error": "the largest gap between a cell's learned values and the true ones.",
    "mistakes": "the agent's choice, then ✗ and the optimal one.",
}
ART = ("art with values", "art alone", "plain cells")


class BoardOptions:
    def __init__(self, kind: WorldKind, prompts: Prompts) -> None:
        self._kind, self._prompts = kind, prompts
        self.overlay = USUAL
        self.art = ART[0]
        self.as_table = False
        self.inspecting = False
        self.selected: int | None = None
        """The state last chosen, which is remembered after inspecting ends."""
        self.action: int | None = None
        """The value of it that is chosen; None for the best."""
        self.table_pages = 0
        """How far the keys have scrolled the raw table, in all."""

    def copy(self) -> "BoardOptions":
        other = copy(self)
        other.leave()
        return other

    @property
    def shows_the_truth(self) -> bool:
        return self.inspecting or self.overlay in ("error", "mistakes")

    def inspecting_commands(self, jump: Callable[[], None]) -> Iterator[Command]:
        """These take the arrows, so they come before a mode's own."""
        if not self.inspecting:
            return
        yield from self.selecting_commands()
        yield Command("tab", "Select another of its values", self._next_action, "value")
        yield Command("j", "Jump to the update that last changed that value", jump, "its update")
        for number, action in enumerate(self._kind.actions):
            select = partial(self.select_action, number)
            yield Command(f"value:{number}", f"Select the value of {action.name}", select)
        yield Command("escape", "Stop inspecting", self.leave, "done")

    def selecting_commands(self) -> Iterator[Command]:
        for key in ARROWS:
            yield Command(key, f"Select the cell {key}", partial(self._move, key), "select")
        for key, part in self._kind.other_parts.items():
            yield Command(key, f"Select another {part}", partial(self._vary, part), part)

    def commands(self, focus: Callable[[], int], learned: bool) -> Iterator[Command]:
        toggle = self.leave if self.inspecting else lambda: self.select(focus())
        about, hint = "Next overlay: every value, visits, mistakes and more", "every value"
        if self.overlay != USUAL:
            hint = "next overlay"
        yield Command("o", about, self.next_overlay, hint if learned else "")
        about = "Inspect a cell: learned and true values, and why"
        yield Command("i", about, toggle, "ask why" if learned else "", label="ask why")
        yield Command(
            "v", "The raw Q-table, in place of the board", self._toggle_table, label="table"
        )
        if self.as_table:
            yield Command("pageup", "Scroll the table up", partial(self._scroll, -1))
            yield Command("pagedown", "Scroll the table down", partial(self._scroll, 1))
            yield Command("escape", "Back to the board", self._toggle_table, "board")

    def art_command(self) -> Command:
        def next_art() -> None:
            self.art = ART[(ART.index(self.art) + 1) % len(ART)]
            self.overlay, self.as_table = USUAL, False
            self._prompts.tell(f"Board: {self.art}.")

        return Command("a", "Art with values, art alone, or plain cells", next_art)

    def next_overlay(self) -> None:
        names = list(OVERLAYS)
        self.overlay = names[(names.index(self.overlay) + 1) % len(names)]
        self.as_table = False
        self._prompts.tell(f"Overlay · {self.overlay}: {OVERLAYS[self.overlay]}")

    def select(self, state: int) -> None:
        self.inspecting, self.selected, self.action = True, state, None

    def select_cell(self, cell: Cell, focus: int) -> None:
        if self._kind.holds(cell):
            self.select(self._kind.state_at(cell, self.focus_or(focus)))

    def leave(self) -> None:
        self.inspecting = False

    def focus_or(self, usual: int) -> int:
        return self.selected if self.inspecting and self.selected is not None else usual

    def select_action(self, action: int) -> None:
        self.action = action

    def _scroll(self, pages: int) -> None:
        self.table_pages += pages

    def _toggle_table(self) -> None:
        self.as_table = not self.as_table

    def _move(self, key: str) -> None:
        state, (down, right) = self.focus_or(0), ARROWS[key]
        if self.as_table:
            self.select(min(max(state + down + right, 0), self._kind.states - 1))
        else:
            row, column = self._kind.cell(state)
            self.select_cell((row + down, column + right), state)

    def _vary(self, part: str) -> None:
        self.select(self._kind.with_another(part, self.focus_or(0)))

    def _next_action(self) -> None:
        self.action = 0 if self.action is None else (self.action + 1) % len(self._kind.actions)
