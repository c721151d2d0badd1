import csv
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import lakegame


def sheet(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_run_solve_and_score_speak_of_the_same_optimum(command):
    trained = command("run random:20 --episodes 2000 --out q.npy --json").json
    assert trained["optimal"]["gamma"] == trained["settings"]["gamma"] > 0.99
    assert command("solve random:20 --json").json["optimal"] == trained["optimal"]
    assert command("score q.npy --world random:20 --json").json["optimal"] == trained["optimal"]


@pytest.mark.parametrize("line", ["random:20 --episodes 300", "lake --gamma 0.8 --episodes 30"])
def test_one_report_has_one_optimal(command, line):
    best = command(f"run {line} --out run.lakegame --json").json["optimal"]
    gamma = best["gamma"]
    out = " ".join(command(f"doctor run.lakegame --gamma {gamma}").out.split())
    assert f"{best['win_rate']:.2%}" in out
    assert set(re.findall(r"ptimal play wins (\d+%)", out)) <= {f"{best['win_rate']:.0%}"}


def test_a_files_own_discount_does_not_set_its_bar(command):
    model = {"env_id": "FrozenLake-v1", "gamma": 0.6, "qtable": lakegame.solve("lake", 0.6).q}
    Path("q.pkl").write_bytes(pickle.dumps(model))
    result = command("score q.pkl --json").json
    assert result["optimal"]["gamma"] == 0.99
    assert result["share_of_optimal"] == approx(result["score"]["win_rate"] / 0.740165, abs=1e-5)


def test_a_share_goes_by_what_the_world_pays_and_is_never_over_one(command):
    np.save("zeros.npy", np.zeros((16, 4)))
    paid = command("score zeros.npy --world lake --rewards 1,-10,0 --json").json
    assert paid["share_of_optimal"] == 0
    np.save("patient.npy", lakegame.solve("lake").q)
    beaten = command("score patient.npy --world lake --gamma 0.5 --json").json
    assert beaten["score"]["win_rate"] > beaten["optimal"]["win_rate"]
    assert beaten["share_of_optimal"] == 1


def test_a_loop_that_left_gamma_out_is_not_as_good_as_it_gets(command):
    np.save("right.npy", lakegame.train("taxi", gamma=0.9).q)
    np.save("wrong.npy", lakegame.train("taxi", gamma=1).q)
    command("score right.npy wrong.npy --gamma 0.9 --csv grades.csv")
    right, wrong = sheet("grades.csv")
    assert (right["score"], wrong["score"]) == ("7.93", "7.93")
    assert float(right["value_error"]) < 0.01 < 5 < float(wrong["value_error"])
    assert right["finding"] == "This is as good as it gets"
    assert wrong["finding"] == "Its values are those of γ 1, not of γ 0.9"


def test_the_error_is_the_mean_gap_on_the_way_of_optimal_play(command):
    q = lakegame.solve("lake", 0.9, slippery=False, start=13).q
    q[13] += 0.02
    q[0] += 0.3  # Play from 13 never comes here.
    np.save("q.npy", q)
    line = "score q.npy --world lake --no-slippery --start 13 --json"
    assert command(f"{line} --gamma 0.9").json["value_error"] == approx(0.01)
    assert command(line).json["value_error"] is None


def test_identical_tables_are_marked_in_whatever_form(command):
    q = lakegame.train("lake").q
    np.save("ann.npy", q)
    np.save("bob.npy", lakegame.train("lake", seed=1).q)
    np.savetxt("cat.txt", q)
    out = command("score ann.npy bob.npy cat.txt --csv grades.csv").out
    assert [row["same_as"] for row in sheet("grades.csv")] == ["cat.txt", "", "ann.npy"]
    assert "Identical to ann.npy" in out


def test_a_refusal_reads_as_a_sentence_in_the_sheet(command):
    np.save("odd.npy", np.zeros((25, 4)))
    Path("empty.csv").touch()
    command("score odd.npy empty.csv --csv grades.csv")
    odd, empty = (row["finding"] for row in sheet("grades.csv"))
    assert odd.startswith("Not scored. The table is 25×4")
    assert empty == "Not scored. The file is empty."
