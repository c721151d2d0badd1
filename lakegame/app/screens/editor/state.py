"""The editor: paint a lake, and see its best play change with every stroke."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lakegame.app.brush import cursor_commands, painted
from lakegame.app.commands import TABS, Command
from lakegame.app.context import Context
from lakegame.app.exact_cache import ExactCache
from lakegame.app.mode import Mode
from lakegame.app.sliders import REWARDS, Sliders, slip_of, with_setting
from lakegame.base.errors import InputError
from lakegame.catalog import make_world
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Ceiling, Solution, ceiling
from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.lake import SMALL_MAP, lake_rules
from lakegame.worlds.maps import write_map
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiles import EXIT, ROCK, exit_tile, is_end, is_exit, with_tiles, written_tiles
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator

WIND = "W"
BRUSHES = {
    "H": "hole",
    "F": "ice",
    "S": "start",
    "G": "goal",
    ROCK: "rock",
    EXIT: "exit",
    WIND: "wind",
}
STRONGEST_PAINTED_WIND = 3
LONGEST_SIDE = 32  # A larger lake takes too long to solve after every stroke.
LIMITS = (
    f"The editor takes tiles, wind, slip and rewards, up to {LONGEST_SIDE}×{LONGEST_SIDE}. "
    "The rest of your world is left out here, and stays as it was in the game."
)


def new_lake() -> World:
    """All ice, and firm, so that the first holes make a game that can be won."""
    tiles = ("SFFFF", "FFFFF", "FFFFF", "FFFFF", "FFFFG")
    return make_world(World("new", lake_rules(tiles)), slippery=False)


class Editor(Mode):
    def __init__(self, context: Context, like: World, name: str) -> None:
        """Starts from the lake that is open, if that can be edited."""
        self._context, self._name, rules = context, name, like.rules
        if not rules.tiles or max(like.kind.rows, like.kind.columns) > LONGEST_SIDE:
            rules = lake_rules(SMALL_MAP)
        self.solution: Solution | None = None
        self.ceiling: Ceiling | None = None
        self.score: Score | None = None
        self.route: list[int] | None = None
        self.cursor: Cell = (0, 0)
        self.brush = self._stroke = "H"
        self._exit_reward = 1.0
        self.sliders = Sliders(self._slider_values, self._adjust)
        self._past: list[Rules] = []
        self._future: list[Rules] = []
        self._show(with_tiles(replace(rules, start=None, edge_reward=None), written_tiles(rules)))
        self.saved = self.world.rules
        if like.rules.tiles and self.saved != like.rules:
            context.prompts.tell(LIMITS)

    def update(self) -> None:
        if self.sliders.held not in self._slider_values():
            self.sliders.release()
        self.solution = self._exact.solution()
        self.ceiling = self._exact.ask("ceiling", partial(ceiling, self.world))
        self.score = self._exact.optimal()
        start = int(self.world.model.starts.argmax())
        self.route = self._exact.route(self.solution.policy, start) if self.solution else None

    @property
    def shows_optimal_play(self) -> bool:
        return True

    # What `Work` needs to keep it

    @property
    def has_unsaved_work(self) -> bool:
        return self.world.rules != self.saved

    @property
    def edits(self) -> Hashable:
        return self.world.rules

    @property
    def progress(self) -> Hashable:
        return None

    @property
    def dropped_edits(self) -> int:
        return 0

    @property
    def file_name(self) -> str:
        return f"{self._name.replace(' ', '_')}.txt"

    def snapshot(self) -> Callable[[Path], None]:
        return partial(write_map, rules=self.world.rules)

    # Painting

    def commands(self) -> Iterator[Command]:
        yield from self.sliders.commands()
        yield from cursor_commands(self.world.kind, self.cursor, self._move)
        yield Command("space", "Paint with the brush, or wipe its tile", self._dab, "paint")
        yield Command("c", "Change the brush", self._next_brush, "brush")
        yield Command("z", "Undo", partial(self._travel, self._past, self._future), "undo")
        yield Command("+", "A larger lake", partial(self.resize, 1, 1), label="larger")
        yield Command("-", "A smaller lake", partial(self.resize, -1, -1), label="smaller")
        yield Command("tab", "Change the slip and the rewards", self.sliders.tab, "sliders")
        yield Command("Z", "Redo", partial(self._travel, self._future, self._past))
        for tile, name in BRUSHES.items():
            yield Command(tile, f"Paint {name}", partial(self._paint_as, tile))
            yield Command(f"brush:{tile}", f"Take the {name} brush", partial(self._take, tile))
        for key, by in ARROWS.items():
            about = f"One {'row' if by[0] else 'column'} {'more' if sum(by) > 0 else 'fewer'}"
            yield Command(f"shift+{key}", about, partial(self.resize, *by))

    def links(self, go: "Navigator") -> Iterator[Command]:
        open_now = go.navigation.here.workspace.world
        yield Command("n", "Start a new lake", lambda: go.menus.edit(new_lake()))
        yield Command(
            "o", "Take the lake that is open in the game", partial(go.menus.edit, open_now)
        )
        for number, tab in enumerate(TABS, 1):
            yield Command(
                str(number), f"{tab.capitalize()} on this lake", partial(go.visit, self.world, tab)
            )

    def paint(self, brush: str) -> None:
        if brush == WIND:
            self._strengthen_wind()
            return
        tile = exit_tile(self._exit_reward) if brush == EXIT else brush
        self._change(painted(self.world.rules, self.cursor, tile))

    def _strengthen_wind(self) -> None:
        """In the brush's column. After the strongest comes none."""
        wind, column = list(self.world.rules.wind or [0] * self.world.kind.columns), self.cursor[1]
        wind[column] = wind[column] + 1 if wind[column] < STRONGEST_PAINTED_WIND else 0
        self._change(_with_wind(self.world.rules, wind))

    def resize(self, more_rows: int, more_columns: int) -> None:
        rules, kind = self.world.rules, self.world.kind
        height, width = kind.rows + more_rows, kind.columns + more_columns
        if min(height, width) < 1 or height * width < 2 or max(height, width) > LONGEST_SIDE:
            raise InputError(
                f"The editor takes lakes of 2 cells up to {LONGEST_SIDE}×{LONGEST_SIDE}."
            )
        rows = [*written_tiles(rules), []][:height]
        cells = [tile for row in rows for tile in [*row, *"F" * width][:width]]
        # A start or goal that fell off the edge comes back in its usual corner.
        if "S" not in cells:
            cells[1 if is_end(cells[0]) else 0] = "S"
        if not any(map(is_end, cells)):
            cells[-2 if cells[-1] == "S" else -1] = "G"
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        wind = [*rules.wind, *[0] * width][:width]
        self._change(_with_wind(with_tiles(rules, rows), wind))

    def click_cell(self, cell: Cell) -> None:
        if self.world.kind.holds(cell):
            self.cursor = cell
            self._dab()
            self._stroke = self._tile

    def drag_cell(self, cell: Cell) -> None:
        if self.world.kind.holds(cell) and cell != self.cursor and self.brush != WIND:
            self.cursor = cell
            self.paint(self._stroke)

    @property
    def _tile(self) -> str:
        return self.world.rules.tiles[self.cursor[0]][self.cursor[1]]

    def _dab(self) -> None:
        self.paint("F" if self._tile == self.brush else self.brush)

    def _take(self, tile: str) -> None:
        self.brush = self._stroke = tile

    def _paint_as(self, tile: str) -> None:
        self._take(tile)
        self.paint(tile)

    def _next_brush(self) -> None:
        tiles = list(BRUSHES)
        self._take(tiles[(tiles.index(self.brush) + 1) % len(tiles)])

    def _move(self, cell: Cell) -> None:
        self.cursor = cell

    def _slider_values(self) -> dict[str, float]:
        rules = self.world.rules
        values = {"slip": slip_of(rules), **dict(zip(REWARDS, rules.rewards, strict=True))}
        if rules.exits or self.brush == EXIT:
            under_brush = written_tiles(rules)[self.cursor[0]][self.cursor[1]]
            values["exit"] = float(under_brush) if is_exit(under_brush) else self._exit_reward
        return values

    def _adjust(self, name: str, value: float) -> None:
        if name == "exit":
            self._exit_reward = value
            if self._tile == EXIT:
                self.paint(EXIT)
            return
        self._change(with_setting(self.world.rules, name, value))

    def _change(self, rules: Rules) -> None:
        if rules != self.world.rules:
            self._past.append(self.world.rules)
            self._future.clear()
            self._show(rules)

    def _travel(self, source: list[Rules], other: list[Rules]) -> None:
        if source:
            other.append(self.world.rules)
            self._show(source.pop())

    def _show(self, rules: Rules) -> None:
        self.world = World(self._name, rules)
        self._exact = ExactCache(self.world, self._context.jobs)
        self.solution = self.ceiling = self.score = None
        rows, columns = self.world.kind.rows, self.world.kind.columns
        self.cursor = (min(self.cursor[0], rows - 1), min(self.cursor[1], columns - 1))


def _with_wind(rules: Rules, wind: list[int]) -> Rules:
    return replace(rules, wind=tuple(wind) if any(wind) else ())
