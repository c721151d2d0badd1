"""Figures for slides."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import lakegame
from tests.worlds.own_worlds import random_env


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def test_a_board_shows_the_true_values_and_an_arrow_for_each_best_move():
    figure = lakegame.plot(lakegame.solve("lake"))
    assert {".54", ".86", "goal", "hole"} <= set(texts(figure))
    assert figure.axes[0].collections[-1].N == 12  # State 6 has two.


def test_a_table_of_ones_own_world_is_drawn_with_letters_for_actions():
    table = np.zeros((9, 3))
    table[:, 2] = 7
    assert texts(lakegame.plot(table, random_env(0, 3))).count("C") == 8


def test_solve_and_score_write_the_picture(command):
    command("solve taxi --out q.npy --plot true.svg")
    command("score q.npy --plot mine.pdf")
    assert "passenger at R" in Path("true.svg").read_text("utf-8")
    assert Path("mine.pdf").read_bytes().startswith(b"%PDF")


def test_a_sweep_has_a_line_for_each_learner_with_the_mean_return_of_all_training():
    options = {"episodes": 30, "epsilon": 0.1}
    learners = ["q-learning", "sarsa"]
    sweep = lakegame.compare(
        "cliff", 2, against="alpha", by="training", algorithm=learners, **options
    )
    [axes] = lakegame.plot(sweep).axes
    assert [line.get_label() for line in axes.lines] == learners
    runs = [lakegame.train("cliff", alpha=0.3, seed=seed, **options) for seed in (0, 1)]
    expected = np.mean([run.totals.total_return / 30 for run in runs])
    assert axes.lines[0].get_xydata()[2] == pytest.approx((0.3, expected))


def test_any_world_can_be_compared_by_error():
    options = {"episodes": 300, "alpha": 0.2}
    [row] = lakegame.compare("lake", 1, by="error", **options).rows
    errors = lakegame.train("lake", **options).q.max(axis=1) - lakegame.solve("lake").values
    assert row["score"] == pytest.approx(np.sqrt((errors**2).sum() / 11))


def test_a_sweep_takes_hundreds_of_variants_but_not_a_schedule():
    alphas = (np.arange(1, 201) / 200).tolist()
    assert len(lakegame.compare("lake", 1, against="alpha", alpha=alphas, episodes=5).rows) == 200
    with pytest.raises(lakegame.InputError, match="one fixed number"):
        lakegame.compare("lake", against="alpha", alpha=[0.1, "0.5:0.1"])


def test_a_run_is_saved_as_a_gif_that_moves(command):
    command("run lake --no-slippery --episodes 100 --out run.gif")
    with Image.open("run.gif") as gif:
        assert gif.n_frames > 20
