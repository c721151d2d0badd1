"""The world picker."""

import os
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Checkbox, Input, Label, OptionList, Static
from textual.widgets.option_list import Option

from lakegame.catalog import NAMED, make_world, named_world
from lakegame.errors import InputError
from lakegame.game.desk import Desk
from lakegame.game.session import Session
from lakegame.numerals import printable
from lakegame.storage.opening import RUN_SUFFIX, is_saved_run, open_desk
from lakegame.training.warming import warm_up
from lakegame.tui.background import in_background
from lakegame.worlds.lake import SMALL_MAP, lake_rules
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import KINDS, World

GUEST_SIDE = 32
FIELDS = {
    "path": ("File", "a run or a map"),
    "size": ("Size", "8"),
    "seed": ("Seed", "0"),
    "success_rate": ("Success rate", "usual"),
    "rewards": ("Goal,hole,step", "usual"),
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


class WorldPicker(ModalScreen[Desk | None]):
    """Worlds that were opened with options are listed too, so that going back needs no typing."""

    CSS_PATH = "picker.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,w", "dismiss")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._building = False
        usual = {(name, named.rules) for name, named in NAMED.items()}
        worlds = (desk.world for desk in session.desks)
        self._own = [world for world in worlds if (world.name, world.rules) not in usual][::-1]
        self._files: list[str] = []
        if not session.guest:
            self._files = [
                "file",
                *sorted(path.name for path in Path().glob(f"*{RUN_SUFFIX}"))[:200],
            ]
        self._choices: list[str | World] = [*NAMED, "random", *self._own, *self._files]

    def compose(self) -> ComposeResult:
        rows = [(name, named.about) for name, named in NAMED.items()]
        rows.append(("random", "A lake of any size"))
        rows += [(world.name, world.variation) for world in self._own]
        rows += [(name, "Open a file by name" * (name == "file")) for name in self._files]
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Choose a world"
            dialog.border_subtitle = "↑↓ choose · tab options · enter open · esc cancel"
            with Horizontal(id="columns"):
                prompts = (
                    Content.assemble((f"{printable(name):14} ", "bold"), about)
                    for name, about in rows
                )
                yield WorldList(*map(Option, prompts), compact=True)
                with Vertical(id="options"):
                    yield Tick("Slippery", True, id="slippery", compact=True)
                    for name, (label, usual) in FIELDS.items():
                        with Horizontal(id=f"{name}-row", classes="field"):
                            yield Label(label)
                            yield Input(placeholder=usual, id=name, compact=True, max_length=4000)
                    yield Button("Open", variant="primary", compact=True)
            yield Static(classes="problem", markup=False)

    def on_mount(self) -> None:
        world = self._session.desk.world
        here = world if world in self._own else world.name if world.name in NAMED else "lake"
        self.query_one(OptionList).highlighted = self._choices.index(here)

    @property
    def _choice(self) -> str | World:
        return self._choices[self.query_one(OptionList).highlighted or 0]

    @property
    def _rules(self) -> Rules:
        choice = self._choice
        if isinstance(choice, World):
            return choice.rules
        return NAMED[choice].rules if choice in NAMED else lake_rules(SMALL_MAP)

    @property
    def _switch(self) -> str:
        return "rainy" if "rainy" in KINDS[self._rules.kind].options else "slippery"

    @on(OptionList.OptionHighlighted)
    def _offer_options(self) -> None:
        offered = {"start", "max_steps", *KINDS[self._rules.kind].options}
        offered |= {"size", "seed"} if self._choice == "random" else set()
        if isinstance(self._choice, str) and self._choice not in (*NAMED, "random"):
            offered = {"path", *offered} if self._choice == "file" else set()
        self.query_one(Checkbox).display = self._switch in offered
        for name in FIELDS:
            self.query_one(f"#{name}-row").display = name in offered
            self.query_one(f"#{name}", Input).value = ""
        switch = self.query_one(Checkbox)
        switch.label, switch.value = self._switch.capitalize(), self._rules.slippery

    @on(OptionList.OptionSelected)
    @on(Input.Submitted)
    @on(Button.Pressed)
    def _open(self) -> None:
        if self._building:
            return
        typed = {name: self.query_one(f"#{name}", Input).value.strip() for name in FIELDS}
        path = os.path.expanduser(typed.pop("path"))  # noqa: PTH111 - Path's can raise.
        if self._choice == "file" and not path:
            self.query_one("#path").focus()
            return
        size, seed = typed.pop("size") or FIELDS["size"][1], typed.pop("seed") or FIELDS["seed"][1]
        options: dict[str, Any] = {name: text or None for name, text in typed.items()}
        if (switch := self.query_one(Checkbox).value) != self._rules.slippery:
            options[self._switch] = switch
        choice = f"random:{size}:{seed}" if self._choice == "random" else path or self._choice
        self._building = True
        self.query_one(".problem", Static).update("Getting it ready…")
        in_background(self, partial(self._build, choice, options), self._built, self._refused)

    def _build(self, choice: str | World, options: dict[str, Any]) -> Desk:
        if isinstance(choice, str) and self._session.guest:
            # Never a file, whatever was typed; and no more than a shared machine can hold.
            known = named_world(choice, GUEST_SIDE)
            if known is None:
                raise InputError("Size and seed are whole numbers.")
            choice = World(*known)
        if isinstance(choice, str) and is_saved_run(choice):
            warm_up()
            return open_desk(choice, options)
        return self._session.desk_for(make_world(choice, **options))

    def _built(self, desk: Desk) -> None:
        if self.is_active:
            self.dismiss(desk)

    def _refused(self, problem: InputError) -> None:
        self._building = False
        self.query_one(".problem", Static).update(printable(str(problem)))
