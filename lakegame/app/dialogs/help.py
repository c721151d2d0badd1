"""Help: the keys that work now, by what they are for, and how to read what is on the screen."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from lakegame.app.commands import Command, distinct
from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.looks import look_of
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.table_screen import TableScreen
from lakegame.app.widgets.lines import Lines
from lakegame.render.boards.legend import legend
from lakegame.render.text import Span, as_text, key
from lakegame.render.words.terms import TERM, TERMS
from lakegame.worlds.kind import ARROWS

OWN = {"play": "Play", "watch": "Watch", "train": "Let it learn", "": "On this screen"}
TABLE_TOPICS = {"Look closer": "i j o v a k P g h"}
TRAIN_TOPICS = {
    "Go back in time": "b E [ ] r",
    "Change how it learns": "left up down right p d tab t c x",
}
EVERYWHERE = {
    "Go elsewhere": "1 2 3 m l w s escape q",
    "Change the look": "B L A J K",
}


class HelpDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q,enter", "cancel", priority=True)
    ]

    def __init__(self, game: GameScreen[Any]) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        game = self._game
        with VerticalScroll(classes="box") as box:
            box.border_title, box.border_subtitle = "Help", "↑↓ scroll · esc or a click closes"
            for topic, commands in self._by_topic().items():
                yield self._section(topic, _key_rows(commands))
            yield self._section("More", [(key("ctrl+p"), "Every command, by name.")])
            if game.scene and (signs := list(legend(game.scene, str(game.board.canvas)))):
                yield self._section("Reading the board", signs)
            text = " ".join(lines.render().plain for lines in game.query(Lines) if lines.size)
            terms = dict.fromkeys(found.lower() for found in TERM.findall(text))
            if rows := [(Span(""), TERMS[term]) for term in terms if term in TERMS]:
                yield self._section("Words on this screen, which also answer to the mouse", rows)

    def _by_topic(self) -> dict[str, list[Command]]:
        game, topics = self._game, dict[str, str]()
        if game.TAB == "train":
            topics |= TRAIN_TOPICS
        if isinstance(game, TableScreen):
            topics |= TABLE_TOPICS
        topics |= EVERYWHERE
        topic_of = {name: topic for topic, keys in topics.items() for name in keys.split()}
        found: dict[str, list[Command]] = {topic: [] for topic in (OWN[game.TAB], *topics)}
        for command in distinct(game.session.commands()):
            if command.has_key and command.key != "?":
                found[topic_of.get(command.key, OWN[game.TAB])].append(command)
        return {topic: commands for topic, commands in found.items() if commands}

    def _section(self, title: str, rows: Iterable[tuple[Span, str]]) -> Static:
        table = Table.grid(padding=(0, 2), expand=True)
        table.title, table.title_justify, table.title_style = title, "left", "bold"
        table.add_column(justify="right", width=11)
        table.add_column(ratio=1)
        for sign, meaning in rows:
            table.add_row(as_text([sign], look_of(self.app)), Text(meaning))
        return Static(table)

    def on_click(self, event: events.Click) -> None:
        self.action_cancel()


def _key_rows(commands: list[Command]) -> list[tuple[Span, str]]:
    """The four arrows share a row."""
    rows = []
    for _, group in groupby(commands, lambda c: c.hint if c.key in ARROWS and c.hint else c.key):
        first, *rest = group
        signs = " ".join(command.sign for command in (first, *rest))
        rows.append((key(signs), first.hint.capitalize() if rest else first.about))
    return rows
