"""What the screens of Play, Watch and Train share: the ways to look at their table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.board_options import EVERY_VALUE, USUAL
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.table_mode import TableMode
from lakegame.app.session import Session
from lakegame.app.widgets.inspector import Inspection, Inspector
from lakegame.app.widgets.lines import Text
from lakegame.app.widgets.q_panel import QPanel
from lakegame.app.widgets.raw_table import RawTable
from lakegame.render.art.motion import Motion
from lakegame.render.boards.overlays import overlay_for
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, strong
from lakegame.render.values import Values
from lakegame.worlds.named import NAMED

Shown = TypeVar("Shown", bound=TableMode)


class TableScreen(GameScreen[Shown]):
    """Its own panels and story give way to the inspector's while a cell is selected."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.q_panel, self._inspector, self._table = QPanel(), Inspector(), RawTable()
        self._inspection: Inspection | None = None

    def compose_board(self) -> ComposeResult:
        yield self.board
        yield self._table

    def compose_panels(self) -> ComposeResult:
        yield self._inspector
        yield from self.compose_own_panels()

    def compose_own_panels(self) -> ComposeResult:
        raise NotImplementedError

    def own_story(self) -> Text:
        raise NotImplementedError

    def own_advice(self) -> Text:
        return []

    def wants_board(self) -> bool:
        return True

    def chances(self, state: int) -> Sequence[float]:
        """Of each action being chosen there, where that is known."""
        return ()

    @property
    def world_title(self) -> str:
        world = self.mode.world
        if world.name in NAMED or world.name.startswith("random:"):
            return world.title
        size_and_ice = world.title.removeprefix("Frozen Lake ").removeprefix("Gridworld ")
        return f"{Path(world.name).stem[:20]} · {size_and_ice}"

    def heading(self) -> Line:
        return [strong(self.world_title)._replace(key="w")]

    def applies(self, panel: Widget) -> bool:
        return (panel is self._inspector) == self.mode.board.inspecting

    def story(self) -> Text:
        if self._inspection:
            return self._inspection.working(with_reason=not self._inspector.display)
        return self.own_story()

    def advice(self) -> Text:
        return [] if self._inspection else self.own_advice()

    def show_table(self, scene: Scene, motion: Motion) -> None:
        """The scene, as the user has chosen to look at it."""
        workspace, options, truth = self.mode.workspace, self.mode.board, self.mode.truth
        self._inspection = None
        if options.inspecting:
            chances = self.chances(options.focus_or(0))
            self._inspection = seen = Inspection(workspace, truth, chances)
            self._inspector.show_inspection(seen)
            scene = Scene(seen.world, workspace.values, seen.state, selected=seen.state)
            scene.named, scene.numbered = [seen.state, *seen.reason.named], not self.page
        self.set_class(options.inspecting, "-inspecting")
        for widget in self.explanation.siblings:
            widget.display = self.applies(widget)
        if options.overlay != USUAL:
            tries = workspace.source.tries
            scene.overlay = overlay_for(options.overlay, scene.values.q, tries, truth)
        scene.every_value = options.overlay == EVERY_VALUE
        scene.route = list(takewhile(scene.shows, self.mode.route))
        if options.art == "art alone":
            scene = replace(scene, values=Values.blank(scene.world))
        self._table.display = options.as_table
        self.board.display = not options.as_table and self.wants_board()
        self.show_board(scene, motion, art=options.art != "plain cells")
        if options.as_table:
            self._table.show(scene, options.table_pages)

    def on_raw_table_picked(self, event: RawTable.Picked) -> None:
        self.act(partial(self.mode.board.select, event.state))
