import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import lakegame

PUBLISHED_ROW = [-2.27325183, -2.3639511, -2.27325183, -2.27325184, -2.1220864, -11.2732516]


def test_the_taxi_tutorial_is_reproduced(command):
    result = command("run taxi-tutorial --out q.npy --json").json
    assert np.load("q.npy")[411] == approx(PUBLISHED_ROW, abs=1e-4)
    assert (result["score"]["mean_steps"], result["score"]["mean_penalties"]) == (13.07, 0)
    assert result["random"]["mean_steps"] == approx(2479.127, abs=1e-3)
    assert result["training"]["episodes"] == 100_000
    assert command("score q.npy --world taxi-tutorial --json").json["score"] == result["score"]


def test_the_lake_tutorial_is_reproduced(command):
    result = command("run lake-tutorial --json").json
    assert 720 <= result["training"]["wins"] <= 800
    assert result["score"]["win_rate"] == 1


@pytest.mark.parametrize("state", ["328", "3,1,2,0"])
def test_inspect_gives_the_published_transitions(command, state):
    outcomes = [a["outcomes"][0] for a in command(f"inspect taxi {state} --json").json["actions"]]
    assert [o["next_state"] for o in outcomes] == [428, 228, 348, 328, 328, 328]
    assert [o["reward"] for o in outcomes] == [-1, -1, -1, -1, -10, -10]
    assert "passenger at Y; going to R" in command(f"inspect taxi {state}").out


def test_run_reports_board_curve_and_comparison(command):
    out = command("run lake").out
    for part in ("★ GOAL", "Greedy wins", "agent", "1.39%", "74.02%", "reward per move", "74.42%"):
        assert part in out


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("run lake --alpha 0.9 --seed 1", "The agent wins 0% of its games; optimal play wins 74%."),
        ("run cliff --episodes 1", "The agent can go round in a loop for ever; optimal play earns"),
        ("solve cliff", "Optimal play at γ 1 earns -13.00 a game."),
        ("score q.npy --world taxi", "This table earns 7.93 a game, as optimal play does."),
        ("doctor q.npy --world taxi", "✓ This is as good as it gets"),
    ],
)
def test_a_report_gives_the_answer_and_then_the_figures_and_the_board(command, line, answer):
    np.save("q.npy", lakegame.solve("taxi").q)
    out = command(line).out
    assert out.startswith(answer)
    assert out.index("reward per move") < max(map(out.find, "←→"))


def test_solve_writes_every_digit(command):
    assert command("solve lake8 --gamma 0.95 --out q.csv --json").json["score"][
        "win_rate"
    ] == approx(0.738576, abs=1e-6)
    written = np.loadtxt("q.csv", delimiter=",", skiprows=1)[:, 1:]
    assert np.array_equal(written, lakegame.solve("lake8", 0.95).q)


def test_a_mean_with_no_finite_value_is_null(command):
    np.save("zeros.npy", np.zeros((500, 6)))
    score = command("score zeros.npy --world taxi-tutorial --json").json["score"]
    assert score == {
        "win_rate": 0,
        "mean_return": None,
        "std_return": None,
        "mean_steps": None,
        "mean_penalties": 0,
    }


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("run moon", "lake8"),
        ("fly", "solve"),
        ("run --epsilon 2", "from 0 to 1"),
        ("run --gamma nan", "from 0 to 1"),
        ("run --alpha 0.5:0", "above 0"),
        ("run --episodes -5", "whole number from 1"),
        ("run --ties last", "random, first"),
        ("run --nonsense", "--help"),
        ("run taxi --slippery", "rainy"),
        ("run --no-slippery --success-rate 0.5", "switched off"),
        ("run --rewards 1,2", "GOAL,HOLE,STEP"),
        ("run random:1", "from 2 to 128"),
        ("run --episodes 1e12 --out nowhere/q.npy", "no folder"),
        ("run --out q.xlsx", ".npy"),
        ("play --start 5", "hole"),
        ("play", "needs a terminal"),
        ("inspect taxi 500", "0 to 499"),
        ("inspect taxi 5,0,0,1", "0 to 499"),
        ("score wide.npy --world lake", "transposed"),
        ("score missing.npy", "missing.npy"),
    ],
)
def test_bad_input_gets_a_short_refusal(command, line, says):
    np.save("wide.npy", np.zeros((4, 16)))
    result = command(line)
    assert (result.code, result.out) == (2, "")
    assert says in result.err
    assert len(result.err.splitlines()) <= 2
    assert [path.name for path in Path().iterdir()] == ["wide.npy"]


def test_the_module_runs_as_a_program():
    program = [sys.executable, "-m", "lakegame", "--version"]
    out = subprocess.run(program, capture_output=True, text=True, check=True).stdout
    assert out == f"lakegame {lakegame.__version__}\n"


def test_the_first_frame_needs_no_compiler():
    code = "import sys, lakegame.cli.game, lakegame.app.app\n"
    code += "print({'numba', 'scipy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
