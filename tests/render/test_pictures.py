import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from lakegame.numerals import fitted, percent
from lakegame.render.canvas import Canvas
from lakegame.render.look import DARK, HEAT_LEVELS, luminance
from tests.helpers import Game


def test_a_lake_cell_shows_its_four_values_where_their_moves_go():
    game = Game(tab="train").press("f a a")
    left, down, right, up = (fitted(value, 4, 2) for value in game.run.q[14])
    rows = [line[25:36].split() for line in game.screen().splitlines()[13:16]]
    assert rows == [["14", up], [left, "↓", right], [down]]


def test_untried_tied_and_learned_cells_differ():
    game = Game("lake8", "train", slippery=False, start=61).press("a a right right")
    bottom = game.screen().splitlines()[15]
    assert (bottom[1:6].strip(), bottom[31:36].strip(), bottom[37:42].strip()) == (
        "·",
        "+",
        "→.50",
    )


def test_taxi_shows_fare_walls_and_all_six_values():
    game = Game("taxi", "train", start=328).press("f 1 a a n")
    screen = game.screen(120, 36)
    for part in ("R★", "Y@", "[ ]", "█", "P ", "D ", "passenger at Y; going to R"):
        assert part in screen
    assert "[@]" in game.press("up left down down p").screen(120, 36)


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
    assert text.startswith("-") == (value < 0)


@pytest.mark.parametrize(("share", "text"), [(0.0019, "0.2%"), (0.9996, "99.96%"), (1, "100%")])
def test_a_percentage_is_not_rounded_to_never_or_always(share, text):
    assert percent(share) == text


def test_any_text_is_drawn_as_text():
    canvas = Canvas(20, 1)
    canvas.write(0, 0, "[b]湖\x1b[2J.npy")
    assert str(canvas) == "[b]湖?[2J.npy"
    assert cell_len("".join(canvas.characters[0])) == 20
