import csv
import io
import json
import os
import pickle
from collections import defaultdict
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lakegame
from lakegame import InputError
from lakegame.files.tables.opening import Opener

NAMES = {
    4: ["left", "down", "right", "up"],
    6: ["South", "North", "East", "West", "Pick up", "Drop off"],
}


@cache
def trained(world):
    return lakegame.train(world).q


def written(write):
    def to_bytes(q):
        buffer = io.BytesIO()
        write(buffer, q)
        return buffer.getvalue()

    return to_bytes


def sheet(q, header=None, index=None, separator=",", point=".", top=""):
    rows = [[repr(value).replace(".", point) for value in row] for row in q.tolist()]
    if index is not None:
        rows = [[f"{index}{state}", *row] for state, row in enumerate(rows)]
    return (top + "\n".join(map(separator.join, [header] * bool(header) + rows)) + "\n").encode()


def numbered(q):
    return [str(action) for action in range(q.shape[1])]


def visited(q):
    return {state: row for state, row in enumerate(q) if row.any()}


def printed(q):
    with np.printoptions(threshold=10**6, precision=17, floatmode="unique"):
        return str(q).encode()


FORMS = {
    "npy": written(np.save),
    "fortran big-endian npy": written(
        lambda file, q: np.save(file, np.asfortranarray(q.astype(">f8")))
    ),
    "npy of a dict": written(lambda file, q: np.save(file, visited(q))),
    "npz": written(np.savez_compressed),
    "npz among others": written(lambda file, q: np.savez(file, rewards=[1, 2], Q=q)),
    "savetxt": written(np.savetxt),
    "savetxt commas": written(
        lambda file, q: np.savetxt(file, q, delimiter=",", header=",".join(NAMES[q.shape[1]]))
    ),
    "savetxt with states": written(lambda file, q: np.savetxt(file, np.c_[range(len(q)), q])),
    "print": printed,
    "pandas": lambda q: sheet(q, ["", *numbered(q)], ""),
    "pandas no index": lambda q: sheet(q, numbered(q)),
    "index only": lambda q: sheet(q, index=""),
    "state labels": lambda q: sheet(q, ["state", *NAMES[q.shape[1]]], "S"),
    "european": lambda q: sheet(
        q, ["Zustand", *(f"Aktion {n}" for n in numbered(q))], "", ";", ","
    ),
    "tabs under a title": lambda q: sheet(q, separator="\t", top="\ufeffMy table, run 3\n\n"),
    "reversed names": lambda q: sheet(q[:, ::-1], NAMES[q.shape[1]][::-1]),
    "reversed numbers": lambda q: sheet(q[:, ::-1], numbered(q)[::-1]),
    "json": lambda q: json.dumps(q.tolist()).encode(),
    "json under a key": lambda q: json.dumps({"q_table": q.tolist(), "episodes": 5}).encode(),
    "json dict": lambda q: json.dumps({s: row.tolist() for s, row in visited(q).items()}).encode(),
    "json by name": lambda q: json.dumps(
        {
            s: dict(zip(NAMES[len(row)][::-1], row[::-1], strict=True))
            for s, row in visited(q).items()
        }
    ).encode(),
    **{f"pickle {protocol}": partial(pickle.dumps, protocol=protocol) for protocol in range(6)},
    "pickled lists": lambda q: pickle.dumps(q.tolist()),
    "pickled dict": lambda q: pickle.dumps({np.int64(s): row for s, row in visited(q).items()}),
    "defaultdict": lambda q: pickle.dumps(defaultdict(partial(np.zeros, 4), visited(q))),
    "sparse": lambda q: pickle.dumps(
        defaultdict(
            dict, {s: {a: v for a, v in enumerate(row) if v} for s, row in visited(q).items()}
        )
    ),
    "pairs": lambda q: pickle.dumps(defaultdict(float, dict(np.ndenumerate(q)))),
}


def opened(data, world=None, name="table.dat", **options):
    Path(name).write_bytes(data)
    return Opener(world, options).open(Path(name))


@pytest.mark.parametrize("world", ["lake", "lake8", "taxi"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table_and_world(form, world):
    case = opened(FORMS[form](trained(world))).case
    assert case.world.name == world
    assert np.array_equal(case.q, trained(world))


def test_headers_in_another_language_are_honoured_or_said_to_be_unknown():
    q = trained("lake")
    assert np.array_equal(
        opened(sheet(q[:, [3, 1, 0, 2]], ["Haut", "Bas", "Gauche", "Droite"])).case.q, q
    )
    assert "not known names" in opened(sheet(q, ["vasen", "alas", "oikea", "ylös"])).notes[-1]


def test_the_hugging_face_course_names_its_world(command):
    model = {"env_id": "FrozenLake-v1", "map_name": "8x8", "max_steps": 99, "gamma": 0.95}
    model |= {"eval_seed": [], "learning_rate": 0.7, "qtable": trained("lake8")}
    world = opened(pickle.dumps(model)).case.world
    assert (world.name, world.max_steps, world.rules.slippery) == ("lake8", 99, True)
    firm = pickle.dumps(model | {"slippery": False})
    assert not opened(firm).case.world.rules.slippery
    assert opened(firm, slippery=True, max_steps=200).case.world.same_as(
        lakegame.make_world("lake8")
    )


def test_a_table_that_does_not_say_its_ice_is_scored_on_both(command):
    np.save("firm.npy", lakegame.train("lake", slippery=False).q)
    result = command("score firm.npy --json").json
    assert result["score"]["win_rate"] < 0.1
    assert result["score_if_firm"]["win_rate"] == 1
    assert "Assumed lake" in command("score firm.npy").out
    assert "score_if_firm" not in command("score firm.npy --slippery --json").json


class Trap:
    def __reduce__(self):
        return os.mkdir, ("ran",)


HUGE_NPY = written(
    lambda file, _: np.lib.format.write_array_header_1_0(
        file, {"descr": "<f8", "fortran_order": False, "shape": (10**9, 10**3)}
    )
)(None)
ZEROS = np.zeros((16, 4))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (written(np.save)(ZEROS.T), "transposed"),
        (sheet(ZEROS.T), "transposed"),
        (written(np.save)(np.zeros((25, 4))), "25×4, which fits no named world"),
        (written(np.save)(np.zeros(64)), "flat list of 64"),
        (written(np.save)(ZEROS)[:-9], "cut off"),
        (HUGE_NPY, "larger than any world"),
        (sheet(ZEROS).replace(b"0.0,0.0\n", b",0.0\n", 1), "empty cell on line 1, in column 3"),
        (sheet(ZEROS, index="").replace(b"\n7,", b"\n6,"), "two rows for state 6"),
        (sheet(ZEROS, ["up", "up", "left", "down"]), "do not match"),
        (json.dumps([[0, None, 0, 0]] * 16).encode(), "empty cell"),
        (str(np.zeros((500, 6))).encode(), "left rows out"),
        (b"Dear teacher, my dog ate it", "no rows of numbers"),
        (pickle.dumps({10**12: [0, 0, 0, 0]}), "larger than any world"),
        (pickle.dumps([[0.0] * 10_000] * 10_000), "larger than any world"),
        (b"\x80\x04\x8e" + (2**60).to_bytes(8, "little"), "damaged"),
        *((pickle.dumps(Trap(), protocol), "numpy.save") for protocol in (0, 2, 5)),
        (pickle.dumps({"qtable": ZEROS, "extra": Trap()}), "mkdir"),
        (written(np.save)(np.array([Trap()])), "numpy.save"),
        (pickle.dumps(Path("a")), "only plain data"),
    ],
    ids=range(21),
)
def test_what_cannot_be_read_is_named_and_never_run(data, says):
    with pytest.raises(InputError, match=says):
        opened(data, name="table.pkl")
    assert not Path("ran").exists()


@pytest.mark.parametrize("form", ["npy", "npz", "european", "json dict", "pickle 0", "defaultdict"])
@given(st.floats(0, 1), st.binary(max_size=3), st.booleans())
def test_a_damaged_table_is_read_or_refused(form, place, junk, cut):
    data = FORMS[form](trained("lake"))
    at = int(place * len(data))
    try:
        case = opened(data[:at] + junk + data[at + 1 :] * (not cut)).case
    except InputError as refusal:
        assert "table.dat" in str(refusal)
    else:
        assert case.q.shape == (case.world.states, case.world.actions)


def test_a_class_is_graded_with_a_row_for_every_file(command):
    np.save("good.npy", trained("taxi"))
    np.save("=cmd[bold].npy", np.zeros((500, 6)))
    Path("broken.pkl").write_bytes(pickle.dumps(Trap()))
    files = ["=cmd[bold].npy", "broken.pkl", "gone.npy", "good.npy"]
    result = command("score --world taxi --csv grades.csv", *files)
    assert "=cmd[bold].npy" in result.out
    with Path("grades.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["file"] for row in rows] == ["'=cmd[bold].npy", *files[1:]]
    assert [row["score"] for row in rows] == ["-200.0", "", "", "7.93"]
    assert (rows[3]["share_of_optimal"], rows[3]["finding"]) == (
        "1.0",
        "This is as good as it gets",
    )
    assert "only plain data" in rows[1]["finding"]


def test_the_sheet_never_replaces_a_submission(command):
    Path("ann.csv").write_bytes(sheet(ZEROS))
    assert "one of the tables" in command("score ann.csv --csv ann.csv").err
    assert Path("ann.csv").read_bytes() == sheet(ZEROS)


def test_the_step_limit_follows_the_id_of_the_large_lake():
    model = {"env_id": "FrozenLake8x8-v1", "max_steps": 200, "qtable": trained("lake8")}
    assert opened(pickle.dumps(model)).case.world.same_as(lakegame.make_world("lake8"))


def test_a_sheet_of_only_the_visited_states_and_the_json_of_pandas():
    q, names = trained("lake"), NAMES[4]
    lines = sheet(q, ["state", *names], "").splitlines()
    kept = [line for line in lines if not line.endswith(b",0.0,0.0,0.0,0.0")]
    assert np.array_equal(opened(b"\n".join(kept)).case.q, q)
    for keys in (names, range(4)):
        columns = {
            key: dict(enumerate(column)) for key, column in zip(keys, q.T.tolist(), strict=True)
        }
        records = [dict(zip(keys, row, strict=True)) for row in q.tolist()]
        for data in (columns, records):
            assert np.array_equal(opened(json.dumps(data).encode()).case.q, q)
    with pytest.raises(InputError, match="only empty cells on line 6"):
        opened(sheet(q).replace(b"0.0,0.0,0.0,0.0", b",,,", 1))
