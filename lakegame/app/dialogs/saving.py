"""The dialog that saves a run, or exports a table, a curve or the screen."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import TRANSPARENT
from textual.containers import Horizontal, Vertical
from textual.renderables.background_screen import BackgroundScreen
from textual.widgets import Button, Input, OptionList, Static

from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.screens.editor.state import Editor
from lakegame.app.screens.game_screen import GameScreen
from lakegame.errors import InputError
from lakegame.numerals import printable
from lakegame.render.svg import as_svg
from lakegame.reports.exports import PAGE_SUFFIX, RUN_SUFFIXES, save, write_curve
from lakegame.reports.replay import replay_page
from lakegame.storage.tables.writing import TABLE_SUFFIXES, write_table
from lakegame.training.source import StepSource
from lakegame.worlds.maps import write_map
from lakegame.worlds.saved import RUN_SUFFIX
from lakegame.writing import check_writable, write_whole


class Kind(NamedTuple):
    about: str
    ending: str
    suffixes: tuple[str, ...]
    write: Callable[[Path], None]
    """This runs in a job. Nothing moves behind a dialog, so what it reads holds still."""


class SaveDialog(Dialog[str]):
    """Its result is what to tell the user."""

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = "SaveDialog OptionList { margin: 1 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "choose(-1)"),
        Binding("down", "choose(1)"),
    ]

    def __init__(self, game: GameScreen[Any]) -> None:
        super().__init__()
        self._game, self._jobs = game, game.session.context.jobs
        self._may_replace: Path | None = None
        self._saving, self._picture = False, ""
        workspace, mode = game.session.place.workspace, game.session.mode
        name = "".join(filter(str.isprintable, mode.world.name))
        self._stem = Path(name.replace(":", "").replace(" ", "-")).stem

        def whole_or_table(path: Path) -> None:
            save(workspace.run, path)
            if path.suffix.lower() == RUN_SUFFIX:
                workspace.mark_saved()

        def curve(path: Path) -> None:
            write_curve(path, workspace.run)

        def picture(path: Path) -> None:
            write_whole(path, self._picture.encode())

        self._kinds = [
            Kind("The whole run, to open again", RUN_SUFFIX, RUN_SUFFIXES, whole_or_table),
            Kind("The table, for NumPy", ".npy", RUN_SUFFIXES, whole_or_table),
            Kind("The table, for a spreadsheet", ".csv", RUN_SUFFIXES, whole_or_table),
            Kind("A replay, as a web page", PAGE_SUFFIX, RUN_SUFFIXES, whole_or_table),
            Kind("The curve", "-curve.csv", (".csv",), curve),
            Kind("The screen, as a picture", ".svg", (".svg",), picture),
        ]
        if replay := workspace.replay:
            of_script = partial(_write_script_result, replay)
            suffixes = (*TABLE_SUFFIXES, PAGE_SUFFIX)
            self._kinds[:-1] = [
                kind._replace(suffixes=suffixes, write=of_script) for kind in self._kinds[1:4]
            ]
        if isinstance(mode, Editor):
            lake = partial(_write_painted, mode)
            self._kinds[:-1] = [Kind("The lake, as a map file", ".txt", (".txt", ".map"), lake)]

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Save"
            box.border_subtitle = "↑↓ what · type a name · enter save · esc cancel"
            kinds = OptionList(*(kind.about for kind in self._kinds), compact=True)
            kinds.can_focus = False
            yield kinds
            yield Input(compact=True, id="name")
            yield Static(classes="problem", markup=False)
            with Horizontal(classes="buttons"):
                yield Button("Save", "primary", id="save", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def action_cancel(self) -> None:
        if not self._saving:
            super().action_cancel()

    @property
    def _kind(self) -> Kind:
        return self._kinds[self.query_one(OptionList).highlighted or 0]

    def action_choose(self, by: int) -> None:
        kinds = self.query_one(OptionList)
        kinds.highlighted = ((kinds.highlighted or 0) + by) % len(self._kinds)

    @on(OptionList.OptionHighlighted)
    def _suggest_name(self) -> None:
        field = self.query_one(Input)
        stem = os.path.splitext(field.value)[0].removesuffix("-curve")  # noqa: PTH122
        field.value = (stem or self._stem) + self._kind.ending
        field.select_all()

    @on(Input.Changed)
    def _forget_question(self) -> None:
        self._may_replace = None
        self._say("")

    @on(Input.Submitted)
    @on(Button.Pressed, "#save")
    def _save(self) -> None:
        if self._saving:
            return
        kind, typed = self._kind, self.query_one(Input).value.strip()
        name = os.path.expanduser(typed)  # noqa: PTH111 - Path's can raise.
        path = Path(name if Path(name).suffix else name + kind.ending.removeprefix("-curve"))
        try:
            check_writable(path, kind.suffixes)
        except InputError as problem:
            self._refused(problem)
            return
        if path.exists() and path != self._may_replace:
            self._may_replace = path
            self._say(f"{path} exists. Press enter again to replace it, or rename.")
            return
        if kind.ending == ".svg":
            self._picture = as_svg(BackgroundScreen(self._game, TRANSPARENT), *self.app.size)
        self._saving = True
        self._say("Saving…")
        self._jobs.start(partial(kind.write, path), partial(self._saved, path), self._refused)

    def _saved(self, path: Path, _: None) -> None:
        if self.is_active:
            self.dismiss(f"Saved {path.resolve()}")

    def _refused(self, problem: InputError) -> None:
        self._saving = False
        self._say(str(problem))

    def _say(self, text: str) -> None:
        self.query_one(".problem", Static).update(printable(text))


def _write_script_result(source: StepSource, path: Path) -> None:
    if path.suffix.lower() == PAGE_SUFFIX:
        write_whole(path, replay_page(source, "Your own script").encode())
    else:
        write_table(path, source.q, source.world)


def _write_painted(editor: Editor, path: Path) -> None:
    write_map(path, editor.world.rules)
    editor.saved = editor.world.rules
