import json
import os
import zipfile
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lakegame
from lakegame import InputError, Run

SAMPLE = Path(__file__).parent / "samples" / "format-1.lakegame"


def with_json(change):
    """A copy of the sample, with its description changed."""
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile("changed.lakegame", "w") as new:
        about = json.loads(old.read("run.json"))
        change(about)
        for name in old.namelist():
            new.writestr(name, json.dumps(about) if name == "run.json" else old.read(name))
    return "changed.lakegame"


def test_the_kept_sample_opens_whole():
    run = lakegame.load(SAMPLE)
    assert (run.world.name, run.world.rules.success_rate, run.settings.seed) == ("lake", 0.8, 7)
    assert (run.steps, run.furthest.episodes) == (3000, 600)
    assert [(done.step, done.what) for done in run.interventions] == [
        (500, "alpha"),
        (500, "steer"),
    ]
    assert np.array_equal(run.q, np.load(SAMPLE.with_suffix(".npy")))
    assert run.earlier_curve.points["episodes"][-1] == 600
    run.seek(10)
    run.seek(3000)
    assert np.allclose(run.q, np.load(SAMPLE.with_suffix(".npy")), rtol=1e-9)


def test_the_sample_with_rocks_exits_and_wind_keeps_its_world():
    rules = lakegame.load(SAMPLE.with_stem("format-2-exits-and-wind")).world.rules
    assert (rules.tiles, rules.exits, rules.wind) == (("FFFE", "S#HE"), (5, -1), (0, 0, 1, 0))


@pytest.mark.parametrize(
    "damage", [{"exits": [1]}, {"exits": "many"}, {"exits": 3}, {"wind": [1]}, {"wind": [-1] * 4}]
)
def test_damaged_exits_and_wind_are_refused(damage):
    with pytest.raises(InputError):
        lakegame.load(with_json(lambda about: about["rules"].update(damage)))


@pytest.mark.parametrize(
    "path", sorted(SAMPLE.parent.glob("*.lakegame")), ids=lambda path: path.stem
)
def test_every_sample_still_rewinds_to_the_very_same_run(path):
    run = lakegame.load(path)
    steps, q, step = run.steps, run.q, run.last_step
    assert np.array_equal(q, np.load(path)["q"][0])
    run.seek(run.furthest.steps)
    end = run.q
    run.seek(1)
    run.advance(steps - 1)
    assert (run.q.tolist(), run.last_step) == (q.tolist(), step)
    run.advance(run.furthest.steps - steps)
    assert np.array_equal(run.q, end)


@pytest.mark.parametrize(
    ("algorithm", "part"),
    [("dyna-q", "own_next_states"), ("monte-carlo", "own_length"), ("sarsa-lambda", "own_states")],
)
def test_a_learners_own_arrays_are_checked_too(algorithm, part):
    lakegame.save(lakegame.train(algorithm=algorithm, episodes=5), "run.lakegame")
    with zipfile.ZipFile("run.lakegame") as old, zipfile.ZipFile("bad.lakegame", "w") as new:
        for name in old.namelist():
            with new.open(name, "w") as file:
                if name == f"{part}.npy":
                    np.save(file, np.load("run.lakegame")[part] + 5000)
                else:
                    file.write(old.read(name))
    with pytest.raises(InputError, match="damaged"):
        lakegame.load("bad.lakegame")


def test_a_run_from_other_dice_keeps_its_table_and_curves_and_says_why_it_cannot_rewind():
    run, usual = (
        lakegame.load(with_json(lambda about: about["probe"].reverse())),
        lakegame.load(SAMPLE),
    )
    assert np.array_equal(run.q, usual.q)
    assert np.array_equal(run.curve.points, usual.curve.points)
    assert run.earlier_curve.points["episodes"][-1] == 600
    run.advance(steps=100)
    lakegame.save(run, "again.lakegame")
    with pytest.raises(InputError, match="before step 3,000"):
        lakegame.load("again.lakegame").seek(10)


def test_an_edited_world_and_a_given_table_are_saved():
    env = gymnasium.make("FrozenLake-v1", is_slippery=False)
    env.unwrapped.P[0][3] = [(1.0, 15, 3.0, True)]
    run = Run(env, table=np.full((16, 4), 0.25))
    run.advance(steps=50)
    lakegame.save(run, "run.lakegame")
    opened = lakegame.load("run.lakegame")
    opened.seek(0)
    assert (opened.q == 0.25).all()
    assert lakegame.solve(opened.world).score.mean_return == 3


def test_the_commands_write_and_refuse_to_alter_a_saved_run(command):
    steps = command("run taxi --episodes 50 --out t.lakegame --json").json["training"]["steps"]
    assert lakegame.load("t.lakegame").steps == steps
    assert "leave out alpha" in command("train t.lakegame --alpha 0.2").err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"SFFF\nFHFH\n", "not a saved lakegame run"),
        (b"PK\x05\x06" + bytes(18), "zip file, but not"),
        (SAMPLE.read_bytes()[:-200], "cut off"),
    ],
    ids=["empty", "text", "other zip", "cut off"],
)
def test_a_foreign_file_is_named_for_what_it_is(content, cause):
    Path("x.lakegame").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        lakegame.load("x.lakegame")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer lakegame"),
        ({"interventions": [[5, 0, "steer", 9]]}, "damaged"),
        ({"curve_stride": 1}, "damaged"),
    ],
)
def test_a_newer_or_unsound_file_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        lakegame.load(with_json(lambda about: about.update(change)))


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_a_flipped_byte_is_refused_or_harmless(tmp_path_factory, place, bits):
    data = bytearray(SAMPLE.read_bytes())
    data[int(place * len(data))] ^= bits
    path = tmp_path_factory.mktemp("runs") / "flipped.lakegame"
    path.write_bytes(data)
    try:
        opened = lakegame.load(path)
    except InputError as refusal:
        assert "flipped.lakegame" in str(refusal)
    else:
        assert np.array_equal(opened.q, lakegame.load(SAMPLE).q)


def test_a_full_disk_leaves_the_old_file_and_no_litter(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("run.lakegame").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        lakegame.save(Run(), "run.lakegame")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("run.lakegame", "old")]
