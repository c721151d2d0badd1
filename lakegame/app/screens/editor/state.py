"""The editor: paint a lake, and see its best play change with every stroke."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from lakegame.app.commands import Command
from lakegame.app.context import Context
from lakegame.app.exact_cache import ExactCache
from lakegame.app.mode import Mode
from lakegame.app.sliders import Sliders, slip_of, with_slip
from lakegame.catalog import make_world
from lakegame.errors import InputError
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Ceiling, Solution, ceiling
from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.lake import SMALL_MAP, lake_rules
from lakegame.worlds.maps import write_map
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import World

BRUSHES = {"H": "hole", "F": "ice", "S": "start", "G": "goal"}
REWARDS = ("goal", "hole", "step")
LONGEST_SIDE = 32  # A larger lake takes too long to solve after every stroke.
LIMITS = (
    f"The editor takes tiles, slip and rewards, on lakes up to {LONGEST_SIDE}×{LONGEST_SIDE}. "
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
        if not like.kind.on_ice or max(like.kind.rows, like.kind.columns) > LONGEST_SIDE:
            rules = lake_rules(SMALL_MAP)
        self.solution: Solution | None = None
        self.ceiling: Ceiling | None = None
        self.score: Score | None = None
        self.cursor: Cell = (0, 0)
        self.brush = self._stroke = "H"
        self.sliders = Sliders(self._slider_values, self._adjust)
        self._past: list[Rules] = []
        self._future: list[Rules] = []
        self._show(_with_tiles(replace(rules, start=None, edge_reward=None), rules.tiles))
        self.saved = self.world.rules
        if like.kind.on_ice and self.saved != like.rules:
            context.prompts.tell(LIMITS)

    def update(self) -> None:
        self.solution = self._exact.solution()
        self.ceiling = self._exact.ask("ceiling", partial(ceiling, self.world))
        self.score = self._exact.optimal()

    # What `Work` needs to keep it

    @property
    def precious(self) -> bool:
        return self.world.rules != self.saved

    @property
    def edits(self) -> Hashable:
        return self.world.rules

    @property
    def progress(self) -> Hashable:
        return None

    @property
    def file_name(self) -> str:
        return f"{self._name.replace(' ', '_')}.txt"

    def snapshot(self) -> Callable[[Path], None]:
        return partial(write_map, rules=self.world.rules)

    # Painting

    def commands(self) -> Iterator[Command]:
        yield from self.sliders.commands()
        for key in ARROWS:
            yield Command(key, f"Move the brush {key}", partial(self._move, key), "move")
        yield Command("space", "Paint with the brush, or wipe its tile", self._dab, "paint")
        yield Command("c", "Change the brush", self._next_brush, "brush")
        yield Command("z", "Undo", partial(self._travel, self._past, self._future), "undo")
        yield Command("+", "A larger lake", partial(self.resize, 1, 1), "size")
        yield Command("-", "A smaller lake", partial(self.resize, -1, -1), "size")
        yield Command("tab", "Change the slip and the rewards", self.sliders.tab, "sliders")
        yield Command("Z", "Redo", partial(self._travel, self._future, self._past))
        for tile, name in BRUSHES.items():
            yield Command(tile, f"Paint {name}", partial(self._paint_as, tile))
            yield Command(f"brush:{tile}", f"Take the {name} brush", partial(self._take, tile))
        for key, by in ARROWS.items():
            about = f"One {'row' if by[0] else 'column'} {'more' if sum(by) > 0 else 'fewer'}"
            yield Command(f"shift+{key}", about, partial(self.resize, *by))

    def paint(self, tile: str) -> None:
        (row, column), rows = self.cursor, list(self.world.rules.tiles)
        old = rows[row][column]
        if old in "SG" and old != tile and "".join(rows).count(old) == 1:
            raise InputError(f"A lake needs a {BRUSHES[old]}. Paint another one first.")
        rows[row] = rows[row][:column] + tile + rows[row][column + 1 :]
        self._change(_with_tiles(self.world.rules, tuple(rows)))

    def resize(self, more_rows: int, more_columns: int) -> None:
        old = self.world.rules.tiles
        height, width = len(old) + more_rows, len(old[0]) + more_columns
        if min(height, width) < 1 or height * width < 2 or max(height, width) > LONGEST_SIDE:
            raise InputError(
                f"The editor takes lakes of 2 cells up to {LONGEST_SIDE}×{LONGEST_SIDE}."
            )
        cells = list("".join(row.ljust(width, "F")[:width] for row in (*old, "")[:height]))
        # A start or goal that fell off the edge comes back in its usual corner.
        for tile, other, places in (("S", "G", (0, 1)), ("G", "S", (-1, -2))):
            if tile not in cells:
                last_of_other = cells[places[0]] == other and cells.count(other) == 1
                cells[places[1] if last_of_other else places[0]] = tile
        rows = ("".join(cells[start : start + width]) for start in range(0, len(cells), width))
        self._change(_with_tiles(self.world.rules, tuple(rows)))

    def click_cell(self, cell: Cell) -> None:
        if self.world.kind.holds(cell):
            self.cursor = cell
            self._dab()
            self._stroke = self._tile

    def drag_cell(self, cell: Cell) -> None:
        if self.world.kind.holds(cell) and cell != self.cursor:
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

    def _move(self, key: str) -> None:
        cell = (self.cursor[0] + ARROWS[key][0], self.cursor[1] + ARROWS[key][1])
        self.cursor = cell if self.world.kind.holds(cell) else self.cursor

    def _slider_values(self) -> dict[str, float]:
        rules = self.world.rules
        return {"slip": slip_of(rules), **dict(zip(REWARDS, rules.rewards, strict=True))}

    def _adjust(self, name: str, value: float) -> None:
        rules, values = self.world.rules, self._slider_values() | {name: value}
        rewards = (values["goal"], values["hole"], values["step"])
        self._change(with_slip(rules, value) if name == "slip" else replace(rules, rewards=rewards))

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


def _with_tiles(rules: Rules, tiles: tuple[str, ...]) -> Rules:
    return replace(rules, tiles=tiles, max_steps=lake_rules(tiles).max_steps)
