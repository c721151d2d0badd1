"""A board as a picture, with the player's last move in motion and values laid over it."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from lakegame.render.art.artists import ARTISTS, Artist
from lakegame.render.art.cells import Label, draw_face, value_room
from lakegame.render.art.motion import FLOURISH, Motion
from lakegame.render.art.pixels import CLEAR, Pixels, dots, sprite, stamp, to_canvas
from lakegame.render.art.sprites import STAR
from lakegame.render.boards.board import paint_cells
from lakegame.render.boards.faces import face_of
from lakegame.render.boards.glyphs import exit_label, painter_of
from lakegame.render.boards.grid import Grid
from lakegame.render.boards.marks import draw_marks, over_wind_row
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import badge, length
from lakegame.worlds.kind import ARROWS, Cell
from lakegame.worlds.model import Flags, Floats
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


def paint_stars(stars: int, width: int, height: int) -> Canvas:
    """Three, of which so many are gold."""
    pixels = np.full((2 * height, width), ord("_"), np.uint8)
    for place in range(3):
        star = sprite(STAR, width // 3, 2 * height, "" if place < stars else "y0")
        stamp(pixels, star, width / 2 + (place - 1) * (star.shape[1] + 1), height)
    return to_canvas(pixels)


def _paint_art(
    scene: Scene, width: int, height: int, motion: Motion | None, rival: bool
) -> Canvas | None:
    kind, smallest = scene.world.kind, ARTISTS[scene.world.rules.kind].smallest_cell
    rows = min(height // kind.rows, TALLEST_CELL, (width // kind.columns + 1) * 2 // 3)
    columns = min(width // kind.columns, 3 * rows)
    if columns < smallest[0] or 2 * rows < smallest[1]:
        return None
    with_values = bool(scene.known.any()) and not scene.large_figures
    artist, ground = _ground(scene.world.rules, columns, 2 * rows, with_values)
    grid = Grid(range(kind.rows), range(kind.columns), columns, rows, 0)
    cells = filter(kind.holds, product(grid.rows, grid.columns))
    room = value_room(columns, scene.every_value)
    faces = {cell: face_of(scene, kind.state_at(cell, scene.focus), room) for cell in cells}
    figures = np.full_like(ground, CLEAR)
    if scene.player is not None:
        _draw_player(figures, artist, scene, motion or Motion(), rival)
    if not (scene.every_value and artist.with_values):
        artist.props(figures, scene.focus if scene.player is None else scene.player, scene.player)
    taken = _taken_cells(scene, artist)

    pixels, labels = ground.copy(), list[tuple[Cell, Label]]()
    for cell, face in faces.items():
        drawn = draw_face(pixels, artist, cell, face, crowded=cell in taken)
        labels += [(cell, label) for label in drawn]
    artist.walls(pixels)
    # One more row and column, where there is room, close the frames of the last cells.
    pixels = np.pad(pixels, ((0, 2), (0, 1)), constant_values=ord("_"))
    for cell, why in scene.frames().items():
        if why in artist.frames:
            _draw_frame(pixels, artist, cell, ord(artist.frames[why]))
    if not (scene.traces or artist.with_values):
        _draw_trail(pixels, artist, [kind.cell(state) for state in scene.trail])
    covered = figures != CLEAR
    pixels[:-2, :-1][covered] = figures[covered]

    canvas = to_canvas(pixels[: 2 * height, :width])
    canvas.grid, covered = grid, covered[::2] | covered[1::2]
    for cell, (x, y, line) in labels:
        # A figure that stands in a cell hides its labels. One that only passes goes under them.
        if faces[cell].mark or cell not in taken or not covered[y, x : x + length(line)].any():
            canvas.write(x, y, line)
    _write_names(canvas, grid, scene)
    for cell, face in faces.items():
        if face.name:
            _write_number(canvas, grid, cell, face.name, covered)
    draw_marks(canvas, grid, scene)
    return canvas


def _taken_cells(scene: Scene, artist: Artist) -> set[Cell]:
    """Those in which a figure stands."""
    cells = artist.prop_cells(scene.focus if scene.player is None else scene.player)
    return cells if scene.player is None else cells | {scene.world.kind.cell(scene.player)}


def _write_names(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    """Exits' rewards, and places' letters."""
    kind = scene.world.kind
    for state, reward in kind.exits.items() if isinstance(kind, Tiled) else ():
        if state != scene.player:
            text, (x, y) = exit_label(reward, grid.cell_width), grid.corner(kind.cell(state))
            label = badge("gain" if kind.is_won(state) else "loss", text)
            x += (grid.cell_width - len(text) + 1) // 2
            canvas.write(x, y + grid.cell_height // 2, [label])
    for cell, name in painter_of(scene.world).place_names.items():
        x, y = grid.corner(cell)
        canvas.write(x + grid.cell_width - 2, y, [badge(name, name)])


def _write_number(canvas: Canvas, grid: Grid, cell: Cell, number: str, covered: Flags) -> None:
    """In a corner at the top, if one is free. A small figure is never covered."""
    left, y = grid.corner(cell)
    corners = (left + 1, left + grid.cell_width - len(number))
    free = [x for x in corners if canvas.is_free(x - 1, y, len(number) + 2)]
    if free:
        x = min(free, key=lambda x: covered[y, x : x + len(number)].sum())
        if grid.cell_height > 3 or not covered[y, x : x + len(number)].any():
            canvas.put(x, y, number, Ink("on:tag", "tag"))


@lru_cache(maxsize=8)
def _ground(rules: Rules, width: int, height: int, with_values: bool) -> tuple[Artist, Pixels]:
    artist = ARTISTS[rules.kind](width, height, with_values)
    return artist, artist.ground(rules)


def _draw_frame(pixels: Pixels, artist: Artist, cell: Cell, colour: int) -> None:
    """On the lines between the cells, so that it hides nothing."""
    top, left = cell[0] * artist.height, cell[1] * artist.width
    frame = pixels[top : top + artist.height + artist.top, left : left + artist.width + 1]
    frame[:, 0] = frame[:, -1] = colour
    if artist.top:
        frame[0] = frame[-1] = colour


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
    columns = [kind.cell(state)[1] for state in scene.trail]
    turns = [after < before for before, after in pairwise(columns) if after != before]
    figure = artist.player(scene.player, rival, leftwards=bool(turns and turns[-1]))

    def place_in(cell: Cell) -> Floats:
        return np.array(artist.standing_place(cell, figure))

    place = place_in(kind.cell(scene.player))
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
        start = place_in(kind.cell(move.state))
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
