"""The dialog that saves a run, or exports a table, a curve or the screen."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import TRANSPARENT
from textual.containers import Horizontal, Vertical
from textual.renderables.background_screen import BackgroundScreen
from textual.widgets import Button, Input, OptionList, Static

from lakegame.app.commands import Command
from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.dialogs.exports import Kind, kinds_for, mark_saved
from lakegame.app.screens.game_screen import GameScreen
from lakegame.base.errors import InputError
from lakegame.base.numerals import printable
from lakegame.base.writing import check_suffix, check_writable, write_whole
from lakegame.render.svg import as_svg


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
        self._place, self._shared = game.session.place, game.session.context
        name = "".join(filter(str.isprintable, self._place.mode.world.name))
        self._stem = Path(name.replace(":", "").replace(" ", "-")).stem
        picture = Kind(
            "The screen, as a picture", ".svg", (".svg",), lambda _: self._picture.encode()
        )
        self._kinds = [*kinds_for(self._place), picture]
        self._chosen: Kind | None = None
        self._list = OptionList(*(kind.about for kind in self._kinds), compact=True)
        self._list.can_focus = False
        self._field = Input(self._stem + self._kinds[0].ending, compact=True, id="name")

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Save"
            self.name_keys(box, "↑↓ what · type a name · enter save · esc cancel")
            yield self._list
            yield self._field
            yield Static(classes="problem", markup=False)
            with Horizontal(classes="buttons"):
                yield Button("Save", "primary", id="save", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def commands(self) -> Iterator[Command]:
        yield Command("up", "The kind above", partial(self.action_choose, -1))
        yield Command("down", "The kind below", partial(self.action_choose, 1))
        yield Command("enter", "Save it", self._save, "save")
        yield from super().commands()

    def action_cancel(self) -> None:
        if not self._saving:
            super().action_cancel()

    @property
    def _kind(self) -> Kind:
        """Until one is chosen, the name's ending says which. After that, no name changes it."""
        suffix = Path(self._field.value.strip()).suffix.lower()
        named = (kind for kind in self._kinds if suffix in kind.suffixes)
        return self._chosen or next(named, self._kinds[0])

    @property
    def _bare_name(self) -> str:
        """Without the ending of any kind."""
        name = self._field.value.strip()
        stem, suffix = os.path.splitext(name)  # noqa: PTH122 - Path's would tidy what was typed.
        is_ending = any(suffix.lower() in kind.suffixes for kind in self._kinds)
        return stem.removesuffix("-curve") if is_ending else name

    def action_choose(self, by: int) -> None:
        self._choose((self._kinds.index(self._kind) + by) % len(self._kinds))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, index: int) -> None:
        self._chosen, self._list.highlighted = self._kinds[index], index
        self._field.value = (self._bare_name or self._stem) + self._chosen.ending
        self._field.select_all()

    @on(Input.Changed)
    def _follow_name(self) -> None:
        self._list.highlighted = self._kinds.index(self._kind)
        self._may_replace = None
        self._say("")

    @on(Input.Submitted)
    @on(Button.Pressed, "#save")
    def _save(self) -> None:
        if self._saving:
            return
        try:
            path = self._chosen_path()
        except InputError as problem:
            self._refused(problem)
            return
        if self._kind.ending == ".svg":
            self._picture = as_svg(BackgroundScreen(self._game, TRANSPARENT), *self.app.size)
        self._saving = True
        self._say("Saving…")
        self._jobs.start(
            partial(self._make, self._kind, path), partial(self._saved, path), self._refused
        )

    def _chosen_path(self) -> Path:
        """A guest's is only a name, and the host's files are never looked at for it."""
        kind, name = self._kind, self._field.value.strip()
        suffix = Path(name).suffix.lower()
        # An ending such as .png is refused below. The .5 of alpha-0.5 is part of the name.
        is_foreign = suffix[1:].isalpha() and self._bare_name == name
        if suffix not in kind.suffixes and not is_foreign:
            name = self._bare_name + kind.suffixes[0]
        if self._shared.guest:
            check_suffix(Path(name), kind.suffixes)
            return Path(Path(name).name)
        path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's can raise.
        check_writable(path, kind.suffixes)
        if path.exists() and path != self._may_replace:
            self._may_replace = path
            raise InputError(f"{path} exists. Press enter again to replace it, or rename.")
        return path

    def _make(self, kind: Kind, path: Path) -> bytes:
        data = kind.make(path.suffix.lower())
        if not self._shared.guest:
            write_whole(path, data)
        return data

    def _saved(self, path: Path, data: bytes) -> None:
        if self._shared.guest:  # It may not arrive, so the work does not count as saved.
            notice = self._shared.download(path.name, data)
        else:
            mark_saved(self._game.session, path.suffix.lower())
            notice = f"Saved {path.resolve()}"
        if self.is_active:
            self.dismiss(notice)

    def _refused(self, problem: InputError) -> None:
        self._saving = False
        self._say(str(problem))

    def _say(self, text: str) -> None:
        self.query_one(".problem", Static).update(printable(text))
