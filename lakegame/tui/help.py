"""Help: the keys that work now, and how to read the screen."""

from itertools import groupby
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from lakegame.game.mode import ARROWS, Command, distinct
from lakegame.game.session import Session
from lakegame.render.board import PAINTERS
from lakegame.render.chrome import KEY_SIGNS
from lakegame.render.look import Look

READING = (
    ("Q-value", "What the agent expects to earn by taking an action and then doing its best."),
    ("numbers", "A cell's values, each on the side that its move goes to."),
    ("colour", "The cell's best value; the scale is at the top right."),
    ("→ + ·", "The best action; a tie for best; not tried yet (new, in the panel)."),
    ("▸", "In the panel, the chosen action. On the board, the trail."),
    ("┏━┓ ╭─╮", "In Train, the cell just updated, and the cell that it learned from."),
    ("greedy", "Always taking the best known action. Its score is exact, not sampled."),
    ("return", "The sum of an episode's rewards."),
)


class HelpScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q,enter", "dismiss")]

    def __init__(self, session: Session, commands: list[Command], look: Look) -> None:
        super().__init__()
        self._session, self._commands, self._look = session, commands, look

    def compose(self) -> ComposeResult:
        keys = [command for command in distinct(self._commands) if command.has_key]
        rows = []
        for _, group in groupby(keys, lambda c: c.hint if c.key in ARROWS else c.key):
            together = list(group)
            signs = " ".join(KEY_SIGNS.get(command.key, command.key) for command in together)
            rows.append(
                (signs, together[0].hint.capitalize() if together[1:] else together[0].about)
            )
        rows.append(("ctrl+p", "Every command, by name. The mouse works too."))
        symbols = PAINTERS[self._session.desk.world.rules.kind].key
        reading = [*((symbol.text, meaning.capitalize()) for symbol, meaning in symbols), *READING]
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Help", "↑↓ scroll · esc close"
            yield Static(self._table("Keys", rows))
            yield Static(self._table("\nReading the screen", reading))

    def on_click(self) -> None:
        if self.is_active:
            self.dismiss()

    def _table(self, title: str, rows: list[tuple[str, str]]) -> Table:
        table = Table.grid(padding=(0, 2))
        table.title, table.title_justify, table.title_style = title, "left", "bold"
        table.add_column(style=f"bold {self._look.colour('accent')}", justify="right", width=8)
        table.add_column()
        for name, meaning in rows:
            table.add_row(Text(name), Text(meaning))
        return table
