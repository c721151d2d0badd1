"""A board as a picture, with the player's last move in motion and values laid over it."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from lakegame.numerals import fitted
from lakegame.render.art.artists import ARTISTS, Artist
from lakegame.render.art.motion import FLOURISH, Motion
from lakegame.render.art.pixels import Pixels, dots, stamp, to_canvas
from lakegame.render.boards.board import PAINTERS, paint_cells
from lakegame.render.boards.grid import Grid
from lakegame.render.boards.lake import exit_label
from lakegame.render.boards.marks import draw_marks
from lakegame.render.boards.scene import Scene, Tile
from lakegame.render.boards.wind import over_wind_row
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Span, badge
from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.model import Floats
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiled import Tiled

TALLEST_CELL = 10


def paint_picture(
    scene: Scene, width: int, height: int, motion: Motion | None = None, rival: bool = False
) -> Canvas:
    """Where cells are too small for pixel art, this is the board of glyphs."""

    def paint(rows: int) -> Canvas:
        return _paint_art(scene, width, rows, motion, rival) or paint_cells(scene, width, rows)

    return over_wind_row(scene.world.rules.wind, height, paint)


def _paint_art(
    scene: Scene, width: int, height: int, motion: Motion | None, rival: bool
) -> Canvas | None:
    kind, artist_class = scene.world.kind, ARTISTS[scene.world.rules.kind]
    rows = min(height // kind.rows, TALLEST_CELL, (width // kind.columns + 1) * 2 // 3)
    columns = min(width // kind.columns, 3 * rows)
    crowded = columns < 6 and scene.known.any()
    if (
        columns < artist_class.smallest_cell[0]
        or 2 * rows < artist_class.smallest_cell[1]
        or crowded
    ):
        return None
    artist, ground = _ground(scene.world.rules, columns, 2 * rows)

    cells = product(range(kind.rows), range(kind.columns))
    states = {cell: kind.state_at(cell, scene.focus) for cell in cells}
    heat = ground.copy()
    for cell, state in states.items():
        if scene.known[state]:
            artist.patch(heat, cell)[: -1 if rows > 3 else None, :-1] = scene.heat[state]
    pixels = np.where(np.isin(ground, list(artist.floor.encode())), heat, ground)

    _draw_route(pixels, artist, [kind.cell(state) for state in scene.route])
    for cell, why in scene.frames().items():
        if why in artist.frames:
            _draw_frame(artist.patch(pixels, cell), ord(artist.frames[why]), why == "imagined")
    if not scene.traces:
        _draw_trail(pixels, artist, [kind.cell(state) for state in scene.trail])
    bare = pixels.copy()
    if scene.player is not None:
        _draw_player(pixels, artist, scene, motion or Motion(), rival)
    artist.props(pixels, scene.focus if scene.player is None else scene.player)

    canvas = to_canvas(pixels)
    canvas.grid = grid = Grid(range(kind.rows), range(kind.columns), columns, rows, 0)
    place_names = PAINTERS[scene.world.rules.kind].place_names
    covered = (pixels != bare).reshape(-1, 2, pixels.shape[1]).any(axis=1)
    for cell, state in states.items():
        left, top = grid.corner(cell)
        hidden = covered[top : top + rows, left : left + columns].sum() > 2
        _draw_values(canvas, grid, scene, cell, bool(artist.floor), hidden)
        if scene.numbered and columns >= (8 if state > 99 or place_names else 6):
            _draw_number(canvas, grid, cell, state, on_right=bool(place_names))
    for cell, name in place_names.items():
        left, top = grid.corner(cell)
        canvas.put(left + 1, top, name, Ink(f"on:{name}", name, bold=True))
    _draw_exit_rewards(canvas, grid, scene)
    draw_marks(canvas, grid, scene)
    return canvas


def _draw_exit_rewards(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    kind = scene.world.kind
    for state, reward in kind.exits.items() if isinstance(kind, Tiled) else ():
        if state != scene.player:
            text, (x, y) = exit_label(reward, grid.cell_width), grid.corner(kind.cell(state))
            label = badge("gain" if kind.is_won(state) else "loss", text)
            canvas.write(x + (grid.cell_width - len(text)) // 2, y + grid.cell_height // 2, [label])


@lru_cache(maxsize=8)
def _ground(rules: Rules, width: int, height: int) -> tuple[Artist, Pixels]:
    artist = ARTISTS[rules.kind](width, height)
    return artist, artist.ground(rules)


def _draw_values(
    canvas: Canvas, grid: Grid, scene: Scene, cell: Cell, on_floor: bool, hidden: bool
) -> None:
    """As the plain board has them. Where a figure stands, only a value that is in use shows."""
    painter, state = PAINTERS[scene.world.rules.kind], scene.world.kind.state_at(cell, scene.focus)
    (left, top), columns, rows = grid.corner(cell), grid.cell_width, grid.cell_height
    if hidden:
        if value := _value_in_use(scene, cell, columns):
            canvas.write(left + columns - len(value.text), top + rows - 1, [value])
        return
    if not scene.known[state]:
        return
    if not on_floor:
        blank = Tile(columns - 1, rows - 1, "ice")
        if not painter.shows_every_value(scene, state, blank):
            blank = Tile(min(7, columns - 1), 1, "ice")
        text = painter.draw(painter.fill(scene, state, blank))
        canvas.paste(left + (columns - text.width) // 2, top + (rows - text.height + 1) // 2, text)
        return
    blank = Tile(columns - 1, rows - 1 if rows > 3 else rows, "ice")
    text = painter.draw(painter.fill(scene, state, blank))
    for y, characters in enumerate(text.characters):
        for x, character in enumerate(characters):
            if character != " ":
                canvas.put(left + x, top + y, character, text.inks[y][x])


def _value_in_use(scene: Scene, cell: Cell, columns: int) -> Span | None:
    q, kind, width = scene.values.q, scene.world.kind, 5 if columns > 9 else 4
    if scene.updated and kind.cell(scene.updated[0]) == cell:
        return badge("deep-updated", fitted(q[scene.updated], width))
    if scene.source is not None and kind.cell(scene.source) == cell:
        row = q[scene.source]
        used = row.max() if scene.source_action is None else row[scene.source_action]
        return badge("deep-source", fitted(used, width))
    return None


def _draw_number(canvas: Canvas, grid: Grid, cell: Cell, state: int, on_right: bool) -> None:
    """In the top left corner, unless the names of places go there."""
    (x, y), text = grid.corner(cell), str(state)
    if on_right:
        x += grid.cell_width - len(text) - 1
    ground = canvas.ground_at(x, y)
    canvas.put(x, y, text, Ink(f"faint:{ground}", ground))


def _draw_frame(patch: Pixels, colour: int, dashed: bool) -> None:
    every = 2 if dashed else 1
    patch[0, ::every] = patch[-1, ::every] = patch[::every, 0] = patch[::every, -1] = colour


def _draw_route(pixels: Pixels, artist: Artist, cells: list[Cell]) -> None:
    for here, there in pairwise(cells):
        (x, y), (to_x, to_y) = artist.middle(min(here, there)), artist.middle(max(here, there))
        length = max(abs(to_x - x), abs(to_y - y), 1)
        along = np.arange(length + 1)
        if artist.floor:  # Values are written there, so it only bridges the gap between two cells.
            along = length / 2 + np.array([-2, -1, 0])
        xs, ys = x + (to_x - x) / length * along, y + (to_y - y) / length * along
        for aside in (-1, 0):
            right, down = (aside, 0) if x == to_x else (0, aside)
            dots(pixels, xs + right, ys + down, ord(artist.route))


def _draw_trail(pixels: Pixels, artist: Artist, cells: list[Cell]) -> None:
    for here, there in pairwise(cells):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) == 1:
            (x, y), (to_x, to_y) = artist.middle(here), artist.middle(there)
            shares = np.array([0.42, 0.58]) if artist.height > 4 else np.array([0.5])
            dots(pixels, x + (to_x - x) * shares, y + (to_y - y) * shares, ord("t"))


def _draw_player(pixels: Pixels, artist: Artist, scene: Scene, motion: Motion, rival: bool) -> None:
    assert scene.player is not None
    world, move = scene.world, motion.move
    kind = world.kind
    place = np.array(artist.middle(kind.cell(scene.player)))
    columns = [kind.cell(state)[1] for state in scene.trail]
    turns = [after < before for before, after in pairwise(columns) if after != before]
    figure = artist.player(scene.player, rival, leftwards=bool(turns and turns[-1]))
    travelled = min(motion.seconds / motion.travel, 1) if move else 1
    flourish = max(motion.seconds - motion.travel, 0) / FLOURISH if move else 1

    burst_at = place.copy()
    if (
        move
        and move.penalty
        and not move.terminated
        and (way := ARROWS.get(kind.actions[move.went].key))
    ):
        # A fall from the cliff: over the edge first, and only then back at the start.
        row, column = kind.cell(move.state)
        burst_at = np.array(artist.middle((row + way[0], column + way[1])))
        place = burst_at.copy() if travelled < 1 else place

    if move and travelled < 1:
        start = np.array(artist.middle(kind.cell(move.state)))
        # It leans the way that was chosen, which is all that a bump or a slip shows of that.
        lean = np.array(ARROWS.get(kind.actions[move.action].key, (0, 0)))[::-1]
        place = start + (place - start) * travelled
        if move.slipped or move.next_state == move.state:
            place += lean * np.sin(np.pi * travelled) * artist.height / 4
        if move.slipped:
            skid = start + (place - start) * np.linspace(0, 1, 6)[:, None]
            for side in (-1, 1):
                dots(pixels, skid[:, 0] + side, skid[:, 1] + side, ord("w"))
    elif kind.is_over(scene.player) and not kind.is_won(scene.player):
        sunk = round(len(figure) * 0.4 * min(3 * flourish, 1))
        figure = figure[: len(figure) - sunk]
    elif move and move.won:
        place[1] -= abs(np.sin(2 * np.pi * flourish)) * artist.height / 4
    stamp(pixels, figure, *place)

    if move and travelled == 1 and 0 < flourish < 1:
        wet = move.terminated
        colours = "ryucm" if move.won else ("wcv" if wet else "r") if move.penalty else "wy"
        reach = artist.height * (2.2 if move.won else 1 if wet else 0.7)
        _draw_burst(pixels, burst_at, reach * np.sqrt(flourish), flourish, colours)


def _draw_burst(pixels: Pixels, middle: Floats, radius: float, age: float, colours: str) -> None:
    """Confetti, spray or sparks: thrown outwards, then falling."""
    dice = np.random.default_rng(0)
    count = 9 * len(colours)
    angle, speed = dice.uniform(0, 2 * np.pi, count), dice.uniform(0.45, 1, count) * radius
    ys = middle[1] + np.sin(angle) * speed + radius * (age - 0.7) * age
    dots(pixels, middle[0] + np.cos(angle) * speed, ys, np.resize(list(colours.encode()), count))
