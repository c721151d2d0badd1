"""The world picker."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Checkbox, Input, Label, OptionList, Static

from lakegame.app.commands import Command
from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.dialogs.offers import Offer, offers
from lakegame.app.looks import styles_beside
from lakegame.app.opening import is_saved_run, open_workspace
from lakegame.app.screens.editor.state import Editor
from lakegame.app.session import Session
from lakegame.app.widgets.board import Board
from lakegame.app.workspace import RunWorkspace, Workspace
from lakegame.base.errors import InputError
from lakegame.base.numerals import printable
from lakegame.catalog import make_world, named_world
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.worlds.lake import SMALL_MAP, Lake, lake_rules
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World

GUEST_SIDE = 32
FIELDS = {
    "path": ("File", "a run or a map"),
    "size": ("Size", "8"),
    "seed": ("Seed", "0"),
    "success_rate": ("Success rate", "usual"),
    "rewards": ("Goal,hole,step", "usual"),
    "wind": ("Wind", "0,0,1,…"),
    "start": ("Start state", "usual"),
    "max_steps": ("Step limit", "usual; 0: none"),
}


class WorldList(OptionList):
    """One click only chooses, so that the mouse can still reach the options; two open."""

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1:
            event.prevent_default()
            self.highlighted = event.style.meta.get("option", self.highlighted)


class Tick(Checkbox):
    """Textual's own shows an X either way, and tells on from off by colour alone."""

    BUTTON_INNER = "✓"

    def watch_value(self) -> None:
        self.BUTTON_INNER = "✓" if self.value else " "
        super().watch_value()


class WorldPicker(Dialog[Editor | Workspace]):
    DEFAULT_CSS = styles_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,w", "cancel")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._offers = session, offers(session)
        self._building = False
        labels = (
            Content.assemble((f"{printable(offer.name):14} ", "bold"), offer.about)
            for offer in self._offers
        )
        self._worlds = WorldList(*labels, compact=True)

    def compose(self) -> ComposeResult:
        self._worlds.highlighted = self._open_now()
        with Vertical(classes="box") as box:
            box.border_title = "Choose a world"
            self.name_keys(box, "↑↓ choose · tab options · enter open · esc cancel")
            with Horizontal(id="columns"):
                yield self._worlds
                with Vertical(id="options"):
                    yield Board()
                    yield Tick("Slippery", True, id="slippery", compact=True)
                    for name, (label, usual) in FIELDS.items():
                        with Horizontal(id=f"{name}-row", classes="field"):
                            yield Label(label)
                            yield Input(placeholder=usual, id=name, compact=True, max_length=4000)
            yield Static(classes="problem", markup=False)
            with Horizontal(classes="buttons"):
                yield Button("Open", "primary", id="open", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def commands(self) -> Iterator[Command]:
        yield Command("up", "The world above", self._worlds.action_cursor_up)
        yield Command("down", "The world below", self._worlds.action_cursor_down)
        yield Command("enter", "Open it", self._open, "open")
        yield from super().commands()

    def _open_now(self) -> int:
        workspace = self._session.place.workspace
        for index, offer in enumerate(self._offers):
            if offer.piece is workspace:
                return index
        names = [offer.name for offer in self._offers]
        return names.index(workspace.world.name) if workspace.world.name in names else 0

    @property
    def _offer(self) -> Offer:
        return self._offers[self.query_one(OptionList).highlighted or 0]

    @property
    def _rules(self) -> Rules:
        return self._offer.world.rules if self._offer.world else lake_rules(SMALL_MAP)

    @property
    def _options(self) -> frozenset[str]:
        return self._offer.world.kind.options if self._offer.world else Lake.options

    @property
    def _switch(self) -> str:
        return "rainy" if "rainy" in self._options else "slippery"

    @on(OptionList.OptionHighlighted)
    def _show_offer(self) -> None:
        offer = self._offer
        fields = {"start", "max_steps", *self._options, *offer.fields}
        if offer.path or (offer.piece and not isinstance(offer.piece, RunWorkspace)):
            fields = set()
        for name in FIELDS:
            self.query_one(f"#{name}-row").display = name in fields
            self.query_one(f"#{name}", Input).value = ""
        switch = self.query_one(Checkbox)
        switch.display = self._switch in fields
        switch.label, switch.value = self._switch.capitalize(), self._rules.slippery
        if world := offer.preview():
            self.query_one(Board).show_art(Scene.at_start(world))
        else:
            self.query_one(Board).show(Canvas)

    @on(OptionList.OptionSelected)
    @on(Input.Submitted)
    @on(Button.Pressed, "#open")
    def _open(self) -> None:
        if self._building:
            return
        offer = self._offer
        typed = {name: self.query_one(f"#{name}", Input).value.strip() for name in FIELDS}
        path = os.path.expanduser(typed.pop("path"))  # noqa: PTH111 - Path's can raise.
        if "path" in offer.fields and not path:
            self.query_one("#path").focus()
            return
        size, seed = typed.pop("size") or FIELDS["size"][1], typed.pop("seed") or FIELDS["seed"][1]
        options: dict[str, Any] = {name: text for name, text in typed.items() if text}
        if (switch := self.query_one(Checkbox).value) != self._rules.slippery:
            options[self._switch] = switch
        if offer.piece and not options:
            self.dismiss(offer.piece)
            return
        choice = offer.world or path or str(offer.path)
        if "size" in offer.fields:
            choice = f"random:{size}:{seed}"
        self._building = True
        self.query_one(".problem", Static).update("Getting it ready…")
        jobs = self._session.context.jobs
        jobs.start(partial(self._build, choice, options), self._built, self._refused)

    def _build(self, choice: str | World, options: dict[str, Any]) -> RunWorkspace | World:
        context = self._session.context
        if isinstance(choice, str) and context.guest:
            # Never a file, whatever was typed; and no more than a shared machine can hold.
            known = named_world(choice, GUEST_SIDE)
            if known is None:
                raise InputError("Size and seed are whole numbers.")
            choice = World(*known)
        if isinstance(choice, str) and is_saved_run(choice):
            return open_workspace(context, choice, options)
        return make_world(choice, **options)

    def _built(self, built: RunWorkspace | World) -> None:
        assert self._session.navigator
        try:
            workspace = (
                self._session.navigator.workspace_for(built) if isinstance(built, World) else built
            )
        except InputError as problem:
            self._refused(problem)
            return
        if self.is_active:
            self.dismiss(workspace)

    def _refused(self, problem: InputError) -> None:
        self._building = False
        if self.is_active:
            self.query_one(".problem", Static).update(printable(str(problem)))
