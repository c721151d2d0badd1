import csv
import io
import json
import os
import pickle
import tracemalloc
import zipfile
from collections import defaultdict
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lakegame
from lakegame import InputError
from lakegame.base.reading import reason_of
from lakegame.storage.tables.opening import Opener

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


def records(q, **index):
    return [
        {**dict.fromkeys(index, state), **dict(zip(NAMES[len(row)], row, strict=True))}
        for state, row in enumerate(q.tolist())
    ]


def as_json(data):
    return json.dumps(data).encode()


FORMS = {
    "utf-16": lambda q: sheet(q, ["état", *NAMES[q.shape[1]]], "", "\t").decode().encode("utf-16"),
    "utf-16 json": lambda q: json.dumps(q.tolist()).encode("utf-16"),
    "cp1252": lambda q: sheet(q, top="Résultats de Zoë\n").decode().encode("cp1252"),
    "objects": written(lambda file, q: np.save(file, q.astype(object))),
    "fortran objects": lambda q: pickle.dumps(np.asfortranarray(q.astype(object))),
    "numpy keys": lambda q: as_json({f"np.int64({s})": row for s, row in enumerate(q.tolist())}),
    "numpy pairs": lambda q: as_json(
        {f"(np.int64({s}), np.int64({a}))": value for (s, a), value in np.ndenumerate(q)}
    ),
    "numpy scalars": lambda q: str([list(row) for row in q]).encode(),
    "print under a title": lambda q: b"Final Q-table:\n" + printed(q) + b"\nDone\n",
    "brackets in a title": lambda q: sheet(q, top="Seed: [1]\n"),
    "pandas split": lambda q: as_json(
        {
            "columns": NAMES[q.shape[1]][::-1],
            "index": list(range(len(q)))[::-1],
            "data": q[::-1, ::-1].tolist(),
        }
    ),
    "pandas table": lambda q: as_json(
        {"schema": {"primaryKey": ["s"]}, "data": records(q, s=True)[::-1]}
    ),
    "pandas lines": lambda q: b"\n".join(map(as_json, records(q))) + b"\n",
    "pandas records with states": lambda q: as_json(records(q, state=True)[::-1]),
    "pandas index with states": lambda q: as_json(dict(enumerate(records(q, state=True)[::-1]))),
    "pandas lists": lambda q: as_json(dict(zip(NAMES[q.shape[1]], q.T.tolist(), strict=True))),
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
    subject = opened(FORMS[form](trained(world))).subject
    assert subject.world.name == world
    assert np.array_equal(subject.q, trained(world))


def test_headers_in_another_language_are_honoured_or_said_to_be_unknown():
    q = trained("lake")
    assert np.array_equal(
        opened(sheet(q[:, [3, 1, 0, 2]], ["Haut", "Bas", "Gauche", "Droite"])).subject.q, q
    )
    assert "not known names" in opened(sheet(q, ["vasen", "alas", "oikea", "ylös"])).notes[-1]


def test_the_hugging_face_course_names_its_world(command):
    model = {"env_id": "FrozenLake-v1", "map_name": "8x8", "max_steps": 99, "gamma": 0.95}
    model |= {"eval_seed": [], "learning_rate": 0.7, "qtable": trained("lake8")}
    world = opened(pickle.dumps(model)).subject.world
    assert (world.name, world.max_steps, world.rules.slippery) == ("lake8", 99, True)
    firm = pickle.dumps(model | {"slippery": False})
    assert not opened(firm).subject.world.rules.slippery
    assert opened(firm, slippery=True, max_steps=200).subject.world.same_as(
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
        (written(np.save)(np.zeros(64)), "vector of 64 values"),
        (written(np.save)(ZEROS)[:-9], "cut off"),
        (HUGE_NPY, "larger than any world"),
        (sheet(ZEROS).replace(b"0.0,0.0\n", b",0.0\n", 1), "empty cell on line 1, in column 3"),
        (sheet(ZEROS, index="").replace(b"\n7,", b"\n6,"), "two rows for state 6"),
        (sheet(ZEROS).replace(b"0.0", b"#DIV/0!", 1), "'#DIV/0!', which is not a number"),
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
    ids=range(22),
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
        subject = opened(data[:at] + junk + data[at + 1 :] * (not cut)).subject
    except InputError as refusal:
        assert "table.dat" in str(refusal)
    else:
        assert subject.q.shape == (subject.world.states, subject.world.actions)


def test_a_class_is_graded_with_a_row_for_every_file(command):
    np.save("good.npy", trained("taxi"))
    np.save("=cmd[bold].npy", np.zeros((500, 6)))
    Path("broken.pkl").write_bytes(pickle.dumps(Trap()))
    files = ["=cmd[bold].npy", "broken.pkl", "gone.npy", "good.npy"]
    result = command("score --world taxi --csv grades.csv", *files)
    assert "=cmd[bold].npy" in result.out
    with Path("grades.csv").open(encoding="utf-8-sig") as file:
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
    assert "Cannot write ann.csv" in command("score ann.csv --csv ann.csv").err
    assert Path("ann.csv").read_bytes() == sheet(ZEROS)


def test_the_step_limit_follows_the_id_of_the_large_lake():
    model = {"env_id": "FrozenLake8x8-v1", "max_steps": 200, "qtable": trained("lake8")}
    assert opened(pickle.dumps(model)).subject.world.same_as(lakegame.make_world("lake8"))


def test_a_sheet_of_only_the_visited_states_and_the_json_of_pandas():
    q, names = trained("lake"), NAMES[4]
    lines = sheet(q, ["state", *names], "").splitlines()
    kept = [line for line in lines if not line.endswith(b",0.0,0.0,0.0,0.0")]
    assert np.array_equal(opened(b"\n".join(kept)).subject.q, q)
    for keys in (names, range(4)):
        columns = {
            key: dict(enumerate(column)) for key, column in zip(keys, q.T.tolist(), strict=True)
        }
        rows = [dict(zip(keys, row, strict=True)) for row in q.tolist()]
        for data in (columns, rows):
            assert np.array_equal(opened(json.dumps(data).encode()).subject.q, q)
    with pytest.raises(InputError, match="only empty cells on line 6"):
        opened(sheet(q).replace(b"0.0,0.0,0.0,0.0", b",,,", 1))


@pytest.mark.parametrize("world", ["lake", "taxi"])
def test_a_printed_float32_array(world):
    q = trained(world).astype(np.float32)
    with np.printoptions(threshold=10**6, floatmode="unique"):
        text = repr(q)
    assert "dtype=float32" in text
    assert np.array_equal(opened(text.encode()).subject.q.astype(np.float32), q)


VECTORS = {
    "npy": written(np.save),
    "npy column": written(lambda file, v: np.save(file, v[:, None])),
    "npz": written(lambda file, v: np.savez(file, policy=v, rewards=[1, 0])),
    "savetxt": written(np.savetxt),
    "column": lambda v: sheet(v[:, None], ["action"]),
    "pandas": lambda v: sheet(v[:, None], ["", "0"], ""),
    "pandas no index": lambda v: sheet(v[:, None], ["0"]),
    "trailing commas": lambda v: sheet(v[:, None], ["action"]).replace(b"\n", b",\n"),
    "states last": lambda v: sheet(np.c_[v, range(len(v))], ["action", "state"]),
    "one line": lambda v: sheet(v[None]),
    "print": printed,
    "json": lambda v: as_json(v.tolist()),
    "json dict": lambda v: as_json(dict(enumerate(v.tolist()))),
    "json frame": lambda v: as_json({"action": dict(enumerate(v.tolist()))}),
    "pickled list": lambda v: pickle.dumps(list(v)),
}


@pytest.mark.parametrize("world", ["lake", "lake8", "cliff", "taxi"])
@pytest.mark.parametrize("form", VECTORS)
def test_a_policy_becomes_a_one_hot_table_and_values_are_refused(form, world):
    q = trained(world)
    policy = q.argmax(axis=1)
    result = opened(VECTORS[form](policy))
    assert (result.subject.world.name, result.subject.is_policy) == (world, True)
    assert np.array_equal(result.subject.q, np.eye(q.shape[1])[policy])
    assert "is a policy" in result.notes[-1]
    with pytest.raises(InputError, match=f"vector of {len(q)} values"):
        opened(VECTORS[form](q.max(axis=1)))


def test_the_optimal_policy_gets_its_exact_score(command):
    Path("policy.json").write_text("[0, 3, 3, 3, 0, 0, 0, 0, 3, 1, 0, 0, 0, 2, 1, 0]")
    score = command("score policy.json --json").json["score"]
    assert score["win_rate"] == pytest.approx(0.740165, abs=1e-6)
    assert "is a policy" in command("inspect lake 0 --table policy.json").out


def test_zeros_and_ones_are_a_policy_only_as_integers():
    assert opened(as_json([0] * 500)).subject.q.sum(axis=0).tolist() == [500, 0, 0, 0, 0, 0]
    with pytest.raises(InputError, match="vector of 16 values"):
        opened(as_json([1.0, 0.0] * 8))


@pytest.mark.parametrize(
    ("policy", "world", "says"),
    [
        ([1, 2, 3, 4] * 4, None, "action 4 for state 3, but lake has only actions 0 to 3"),
        ([2] * 25, None, "policy for 25 states, which fits no named world"),
        ([2] * 16, "lake8", "policy for 16 states, but lake8 has 64"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(policy, world, says):
    with pytest.raises(InputError, match=says):
        opened(as_json(policy), world)


PAIRS = {
    "npz": written(lambda file, pair: np.savez(file, *pair)),
    "named npz": written(lambda file, pair: np.savez(file, Q_A=pair[0], Q_B=pair[1], wins=[1])),
    "stacked": written(np.save),
    "pickled tuple": pickle.dumps,
    "pickled list": lambda pair: pickle.dumps(list(pair), 0),
    "pickled dicts": lambda pair: pickle.dumps([visited(q) for q in pair]),
    "named": lambda pair: pickle.dumps({"q1": pair[0], "q2": pair[1], "q0": 0.0}),
    "json": lambda pair: as_json([q.tolist() for q in pair]),
}


@pytest.mark.parametrize("form", PAIRS)
def test_double_qs_two_tables_become_their_mean(form):
    q = trained("lake")
    result = opened(PAIRS[form]((q / 2, q * 1.5)))
    assert np.allclose(result.subject.q, q)
    assert "Double Q" in result.notes[-1]


def test_a_table_is_not_averaged_with_what_was_saved_beside_it():
    q = trained("lake")
    with pytest.raises(InputError, match="looks like counts"):
        opened(PAIRS["npz"]((q, np.full((16, 4), 7.0))))
    with pytest.raises(InputError, match="several arrays"):
        opened(PAIRS["npz"]((q, q.max(axis=1))))


def zipped(*names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            archive.writestr(name, b"x")
    return buffer.getvalue()


OTHER_FILES = {
    "torch.save": (zipped("model/data.pkl", "model/data/0"), "is a PyTorch file"),
    "old torch.save": (pickle.dumps(0x1950A86A20F9469CFC6C, 2) + b"\x80\x02", "is a PyTorch file"),
    "tensor": (b"\x80\x02ctorch._utils\n_rebuild_tensor_v2\n)R.", "is a PyTorch file"),
    "stable-baselines": (zipped("data", "policy.pth"), "is a PyTorch file"),
    "lfs": (b"version https://git-lfs.github.com/spec/v1\noid sha256:0a\nsize 9\n", "is a Git LFS"),
    "script": (b"import numpy as np\r\nq = np.zeros((16, 4))\r\n", "is a script"),
    "notebook": (as_json({"cells": [{"cell_type": "code"}], "nbformat": 4}), "is a Jupyter"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
}


@pytest.mark.parametrize("kind", OTHER_FILES)
def test_other_files_are_refused_by_their_real_name(kind):
    data, says = OTHER_FILES[kind]
    with pytest.raises(InputError, match=f"^q.pkl {says}"):
        opened(data, name="q.pkl")


@pytest.mark.parametrize(
    "unit", [b"0.5 ", b"1,", b"0.123456789012345678901234567890123456 ", b"[]"]
)
def test_a_huge_line_is_refused_without_being_split_into_cells(unit):
    data = unit * (18_000_000 // len(unit))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"larger than any world|far more than a Q-table"):
            opened(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(data)


def test_the_largest_table_is_within_the_limits():
    q = np.random.default_rng(0).random((128 * 128, 4))
    Path("large.txt").write_text("\n".join(["S" + "F" * 127] * 127 + ["G" * 128]))
    assert np.array_equal(opened(sheet(q, None, "", ";", ","), "large.txt").subject.q, q)


@pytest.mark.parametrize(
    ("says", "world", "slippery", "ice_unknown", "map_assumed"),
    [
        ({}, "lake", True, True, True),
        ({}, "lake8", True, True, True),
        ({"slippery": False}, "lake8", False, False, True),
        ({"map_name": "4x4"}, "lake", True, False, False),
        ({"map_name": "4x4", "slippery": False}, "lake", False, False, False),
        ({"env_id": "FrozenLake8x8-v1"}, "lake8", True, True, False),
        ({"env_id": "FrozenLake-v1-4x4-no_slippery"}, "lake", False, False, False),
    ],
)
def test_what_a_course_pickle_leaves_out_is_not_taken_as_certain(
    says, world, slippery, ice_unknown, map_assumed
):
    result = opened(pickle.dumps({"env_id": "FrozenLake-v1", "qtable": trained(world)} | says))
    assert (result.subject.world.name, result.subject.world.rules.slippery) == (world, slippery)
    assert result.subject.world.max_steps == (200 if "8x8" in says.get("env_id", "") else 100)
    notes = " ".join(result.notes)
    assert result.ice_unknown == ("whether the ice was slippery" in notes) == ice_unknown
    assert (f"Assumed {world} " in notes) == map_assumed


def test_the_old_taxi_is_not_taken_for_todays():
    data = pickle.dumps({"env_id": "Taxi-v2", "qtable": trained("taxi")})
    with pytest.raises(InputError, match="Taxi-v2 had another map"):
        opened(data)
    assert opened(data, "taxi").subject.world.name == "taxi"
    for name in ("Taxi-v1", "taxi-v2"):
        with pytest.raises(InputError, match="give taxi or Taxi-v3"):
            lakegame.make_world(name)


def test_a_reason_is_a_whole_sentence_without_the_name():
    Path("empty.csv").touch()
    np.save("turned.npy", ZEROS.T)
    reasons = []
    for name in ("empty.csv", "turned.npy", "gone.npy"):
        with pytest.raises(InputError, match=name) as refusal:
            Opener(None, {}).open(Path(name))
        reasons.append(reason_of(refusal.value))
    assert reasons == [
        "The file is empty.",
        "The table is 4×16, so it looks transposed: use q.T.",
        "It cannot be read: no such file or directory.",
    ]


def test_settings_beside_a_table_are_used_or_said_not_to_be():
    model = {"env_id": "Taxi-v3", "max_steps": 99.0, "gamma": "n/a", "learning_rate": 0.7}
    result = opened(as_json(model | {"qtable": trained("taxi").tolist()}))
    assert (result.subject.world.max_steps, result.subject.options.keys()) == (99, {"alpha"})
    assert "gamma is not a number" in result.notes[-1]


@pytest.mark.parametrize("protocol", [2, 4, 5])
def test_a_pickle_in_fortran_order_is_not_scrambled(protocol):
    q = np.asfortranarray(trained("lake"))
    assert (opened(pickle.dumps(q, protocol)).subject.q == q).all()


@pytest.mark.parametrize("letters", ["UDLR", "NSWE"])
def test_columns_named_by_letters_are_put_in_gymnasiums_order(letters):
    q = trained("lake")
    assert (opened(sheet(q[:, [3, 1, 0, 2]], list(letters))).subject.q == q).all()


def test_states_counted_from_one_are_moved_down():
    q = trained("lake")
    rows = [",".join(map(repr, [state, *row])) for state, row in enumerate(q.tolist(), 1)]
    text = "\n".join(["state,left,down,right,up", *rows])
    assert (opened(text.encode()).subject.q == q).all()


def test_one_row_of_taxi_with_its_state_is_no_policy():
    header = ",".join(["state", *NAMES[6]])
    q = opened(f"{header}\n3,0,1,2,3,4,5\n".encode(), "taxi").subject.q
    assert (q[3].tolist(), q.sum()) == ([0, 1, 2, 3, 4, 5], 15)


def test_a_file_is_said_to_name_its_world_only_if_nothing_was_assumed():
    model = {"qtable": trained("lake"), "env_id": "FrozenLake-v1"}
    assert "names its world" not in str(opened(pickle.dumps(model)).notes)
    model |= {"map_name": "4x4", "slippery": False}
    assert "names its world" in str(opened(pickle.dumps(model)).notes)
