import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import lakegame
from lakegame.base.numerals import fitted, percent
from lakegame.exact.route import likeliest_route
from lakegame.render.art.picture import paint_picture
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.look import DARK, HEAT_LEVELS, luminance
from lakegame.render.values import Values
from tests.helpers import Game, cell_text

NUMBER = r"-?[\d,]*\.?\d+"


@pytest.mark.parametrize("look", ["", "a a"])
def test_every_value_is_one_key_away_and_stands_where_its_move_goes(look):
    game = Game(tab="train").press(f"f {look} o")
    left, down, right, up = (fitted(value, 4, 2) for value in game.run.q[14])
    assert list(filter(None, cell_text(game, 14))) == [[up], [left, "↓", right], [down]]


def test_a_cell_shows_nothing_until_it_has_learned_and_a_tie_shows_its_arrows():
    game = Game("lake8", "train", slippery=False, start=61).press("a a right right n b")
    assert cell_text(game, 56) == cell_text(game, 61) == [[]]
    assert cell_text(game, 62) == [["→.500"]]
    game = Game(tab="train", slippery=False).press("f a a")
    assert ["↓→"] in cell_text(game, 9)


def test_taxi_shows_fare_walls_and_all_six_values():
    game = Game("taxi", "train", start=328).press("f 1 a a")
    screen = game.screen(120, 36)
    for part in ("R★", "Y@", "[ ]", "█", "passenger at Y; going to R"):
        assert part in screen
    assert "[@]" in game.press("up left left down down p").screen(120, 36)
    assert {"P", "D"} <= set().union(*cell_text(game.press("o"), 248, (180, 50)))


def trained_scene(world, **options):
    game = Game(world, "train", **options).press("f")
    game.screen()
    return game.app.game.scene


@pytest.mark.parametrize(
    ("world", "options"), [("lake", {"slippery": False}), ("taxi-tutorial", {})]
)
def test_colour_spans_the_values_that_are_on_the_board(world, options):
    scene = trained_scene(world, **options)
    heat = scene.heat[scene.known]
    assert (heat.min(), heat.max()) == (0, HEAT_LEVELS - 1)


@pytest.mark.parametrize(
    ("value", "width", "text"),
    [(0.004, 4, ".004"), (3e-5, 4, "3e-5"), (3e-5, 3, ">0"), (-0.004, 4, "<0"), (0, 4, "0")],
)
def test_only_zero_is_written_as_zero(value, width, text):
    assert fitted(value, width, 2) == text


@pytest.mark.parametrize("size", [(48, 16), (48, 22), (74, 28), (130, 38)])
@pytest.mark.parametrize("world", ["lake", "lake8", "taxi", "cliff", "maze"])
def test_nothing_is_drawn_over_a_number_and_the_route_is_dark(world, size):
    solution = lakegame.solve(world)
    start = int(solution.world.model.starts.argmax())
    route = likeliest_route(solution.world, solution.policy, start)
    scene = Scene(solution.world, Values.true(solution), start, start)
    numbers = re.findall(NUMBER, str(paint_picture(scene, *size)))
    scene = replace(scene, route=[state for state in route if scene.shows(state)])
    scene.traces = {(state, action): 1.0 for state in route for action in range(4)}
    scene.flow, scene.flowed, scene.flagged = [(route[1], route[0])], 0.4, route
    canvas = paint_picture(scene, *size)
    assert re.findall(NUMBER, str(canvas)) == numbers
    if len(scene.route) > 2:
        assert any("route" in ink[:2] for row in canvas.inks for ink in row)


@pytest.mark.parametrize(
    ("world", "options", "most"),
    [("lake", {"slippery": False}, 50), ("taxi", {}, 65), ("maze", {}, 80)],
)
def test_a_trained_screen_has_few_numbers_and_few_keys(world, options, most):
    screen = Game(world, "train", **options).press("f").screen(120, 36)
    assert len(re.findall(NUMBER, screen)) <= most
    assert len(screen.splitlines()[-1].strip().split("   ")) <= 6


def test_a_large_board_follows_the_player():
    screen = Game("random:40", start="39,38", slippery=False).screen()
    assert all(sign in screen for sign in "@★▲◀")
    assert "▼" not in screen


def test_heat_grows_steadily_darker():
    light = [luminance(DARK.colour(f"heat{level}")) for level in range(HEAT_LEVELS)]
    assert light == sorted(set(light), reverse=True)


@given(st.floats(allow_nan=False), st.integers(4, 6))
def test_a_fitted_number_fits_and_keeps_its_sign(value, width):
    text = fitted(value, width)
    assert len(text) <= width
    assert text.startswith(("-", "<")) == (value < 0)


@pytest.mark.parametrize(("share", "text"), [(0.0019, "0.2%"), (0.9996, "99.96%"), (1, "100%")])
def test_a_percentage_is_not_rounded_to_never_or_always(share, text):
    assert percent(share) == text


def test_any_text_is_drawn_as_text():
    canvas = Canvas(20, 1)
    canvas.write(0, 0, "[b]湖\x1b[2J.npy")
    assert str(canvas) == "[b]湖?[2J.npy"
    assert cell_len("".join(canvas.characters[0])) == 20
