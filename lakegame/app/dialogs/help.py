"""Help: one screen with the main keys and how to read the board, and every key behind it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import wrap
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button

from lakegame.app.commands import Command, distinct
from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.looks import is_touch
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.widgets.lines import KeyClicked, Lines, Text
from lakegame.app.widgets.resizing import LatestSizeOnly
from lakegame.render.boards.legend import legend
from lakegame.render.text import Line, Span, key, length, strong
from lakegame.render.words.terms import TERM, TERMS
from lakegame.worlds.kind import ARROWS

SIGN_WIDTH, MOST_OWN, MOST_SIGNS = 8, 6, 6
MAIN = ("m", "w", "s", "q")
Row = tuple[Line, str]
BUTTONS: list[Row] = [
    ([strong("More")], "Lists all that can be done here."),
    ([strong("[Menu]")], "A name like this in a text can be tapped."),
]


class HelpDialog(Dialog[str]):
    """Its result is a key that was clicked in it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,enter", "cancel", priority=True),
        Binding("question_mark", "flip", priority=True),
    ]

    def __init__(self, game: GameScreen[Any]) -> None:
        super().__init__()
        self._game, self._lines, self._everything = game, Lines(), False
        listed = distinct(game.session.commands())
        self._commands = [each for each in listed if each.has_key and each.key != "?"]

    def compose(self) -> ComposeResult:
        self._lines.show(self._text)
        with VerticalScroll(classes="box") as box:
            box.border_title = "Help"
            self.name_keys(box, "esc closes")
            yield self._lines
            with Horizontal(classes="buttons"):
                yield Button("Close", id="cancel", compact=True)

    def action_flip(self) -> None:
        self._everything = not self._everything
        self._lines.show(self._text)
        self._lines.refresh(layout=True)

    def on_key_clicked(self, event: KeyClicked) -> None:
        event.stop()
        if event.key == "help:more":
            self.action_flip()
        elif self.is_active:
            self.dismiss(event.key)

    def _text(self, width: int) -> Text:
        more = key("help:more", "?")
        if is_touch(self.app):
            sections = {"Buttons": BUTTONS, "The board": self._signs(), "Words": self._terms()}
        elif self._everything:
            keys = [([more], "Back to the short help"), *_key_rows(self._commands)]
            keys.append(([strong("ctrl+p")], "Every command, by name"))
            sections = {"Every key": keys, "The board": self._signs(), "Words": self._terms()}
        else:
            own = _key_rows([c for c in self._commands if c.hint and c.key not in MAIN])
            others = _key_rows([command for command in self._commands if command.key in MAIN])
            keys = [
                *own[:MOST_OWN],
                *others,
                ([more], "Again: every other key, and what the words mean"),
            ]
            sections = {"Keys": keys, "The board": self._signs()[:MOST_SIGNS]}
        lines: list[Line | str] = []
        for title, rows in sections.items():
            lines += ["", [strong(title)], *_lines_of(rows, width)] if rows else []
        return lines[1:]

    def _signs(self) -> list[Row]:
        game = self._game
        signs = legend(game.scene, str(game.board.canvas)) if game.scene else ()
        return [([sign], meaning) for sign, meaning in signs]

    def _terms(self) -> list[Row]:
        """Those on the screen. They also answer to the mouse."""
        text = " ".join(lines.render().plain for lines in self._game.query(Lines) if lines.size)
        terms = dict.fromkeys(found.lower() for found in TERM.findall(text))
        return [([], TERMS[term]) for term in terms if term in TERMS]


def _key_rows(commands: list[Command]) -> list[Row]:
    """The four arrows share a row, if they all do one thing."""
    rows: list[Row] = []
    for _, group in groupby(commands, lambda c: c.about.split()[0] if c.key in ARROWS else c.key):
        first, *rest = group
        about = first.about.split()[0] if len(rest) == len(ARROWS) - 1 else ""
        if about:
            rows.append(([key(each.key, each.sign) for each in (first, *rest)], about))
        else:
            rows += [([key(each.key, each.sign)], each.about) for each in (first, *rest)]
    return rows


def _lines_of(rows: Iterable[Row], width: int) -> Iterator[Line]:
    for sign, meaning in rows:
        first, *rest = wrap(meaning, max(width - SIGN_WIDTH - 2, 10))
        yield [Span(" " * (SIGN_WIDTH - length(sign))), *sign, f"  {first}"]
        yield from ([" " * (SIGN_WIDTH + 2) + part] for part in rest)


class Palette(LatestSizeOnly, CommandPalette):
    """Every command, by name."""
