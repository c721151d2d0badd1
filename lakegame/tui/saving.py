"""The dialog that saves a run, or exports a table, a curve or the screen."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from lakegame.errors import InputError
from lakegame.game.arcade.editor import Editor
from lakegame.game.session import Session
from lakegame.numerals import printable
from lakegame.render.svg import as_svg
from lakegame.storage.exports import RUN_SUFFIXES, write_curve, write_lake, write_run
from lakegame.storage.opening import RUN_SUFFIX
from lakegame.tui.stage import Stage
from lakegame.writing import check_writable, write_whole


class Kind(NamedTuple):
    about: str
    ending: str
    suffixes: tuple[str, ...]
    write: Callable[[Path], None]


class SaveDialog(ModalScreen[str | None]):
    """Its result is what to tell the user."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "choose(-1)"),
        Binding("down", "choose(1)"),
    ]

    def __init__(self, session: Session, stage: Stage) -> None:
        super().__init__()
        self._may_replace: Path | None = None
        name = "".join(filter(str.isprintable, session.mode.world.name))
        self._stem = Path(name.replace(":", "").replace(" ", "-")).stem
        canvas, desk, mode = stage.canvas, session.desk, session.mode

        def whole_or_table(path: Path) -> None:
            write_run(path, desk.run)
            if path.suffix.lower() == RUN_SUFFIX:
                desk.mark_saved()

        def picture(path: Path) -> None:
            write_whole(path, as_svg(canvas, stage.look).encode())

        self._kinds = [
            Kind("The whole run, to open again", RUN_SUFFIX, RUN_SUFFIXES, whole_or_table),
            Kind("The table, for NumPy", ".npy", RUN_SUFFIXES, whole_or_table),
            Kind("The table, for a spreadsheet", ".csv", RUN_SUFFIXES, whole_or_table),
            Kind("The curve", "-curve.csv", (".csv",), lambda path: write_curve(path, desk.run)),
            Kind("The screen, as a picture", ".svg", (".svg",), picture),
        ]
        if isinstance(mode, Editor):
            lake = Kind(
                "The lake, as a map file",
                ".txt",
                (".txt", ".map"),
                partial(write_lake, editor=mode),
            )
            self._kinds[:-1] = [lake]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Save"
            dialog.border_subtitle = "↑↓ what · type a name · enter save · esc cancel"
            kinds = OptionList(*(kind.about for kind in self._kinds), compact=True)
            kinds.can_focus = False
            yield kinds
            yield Input(compact=True, id="name")
            yield Static(classes="problem", markup=False)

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
        self.query_one(".problem", Static).update("")

    @on(Input.Submitted)
    async def _save(self, event: Input.Submitted) -> None:
        kind, problem = self._kind, self.query_one(".problem", Static)
        name = os.path.expanduser(event.value.strip())  # noqa: PTH111 - Path's can raise.
        path = Path(name if Path(name).suffix else name + kind.ending.removeprefix("-curve"))
        try:
            check_writable(path, kind.suffixes)
            if path.exists() and path != self._may_replace:
                self._may_replace = path
                problem.update(
                    printable(f"{path} exists. Press enter again to replace it, or rename.")
                )
                return
            problem.update("Saving…")
            await asyncio.to_thread(kind.write, path)
        except InputError as error:
            problem.update(printable(str(error)))
            return
        if self.is_active:
            self.dismiss(f"Saved {path.resolve()}")
