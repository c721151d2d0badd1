import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakegame import InputError, make_world
from lakegame.worlds.maps import map_text, parse_map
from lakegame.worlds.model import Model

ROWS = ["SFFHF", "FHFFS", "GFHFG"]
FORMS = {
    "plain": "\n".join(ROWS),
    "windows": "\ufeff" + "\r\n".join(ROWS) + "\r\n\r\n",
    "old mac": "\r".join(ROWS),
    "lower case": "\n".join(ROWS).lower(),
    "comments": "# my [first] lake\n\n" + "  # row\n\n".join(ROWS),
    "title": "My frozen lake\n" + "\n".join(ROWS),
    "spaces": "\n".join(" ".join(row) for row in ROWS),
    "commas": "\n".join(",".join(row) for row in ROWS) + "\n,,,,\n",
    "pandas": "0,1,2,3,4\n" + "\n".join(",".join(row) for row in ROWS),
    "quoted lines": "\n".join(f'"{row}",' for row in ROWS),
    "python": "desc = [\n" + "".join(f"    '{row}',  # it's a row\n" for row in ROWS) + "]",
    "call": f"env = gym.make('FrozenLake-v1', desc={ROWS}, reward_schedule=[1, 0, 0])",
    "characters": str([list(row) for row in ROWS]),
    "numpy": str(np.array([list(row) for row in ROWS], "c")),
    "json": json.dumps(ROWS),
    "json map": json.dumps({"tags": ["easy", "small"], "map": ROWS}, indent=2),
    "json desc": json.dumps({"desc": [list(row) for row in ROWS]}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_lake_that_gymnasium_makes(form):
    Path("lake.txt").write_bytes(FORMS[form].encode())
    env = gymnasium.make("FrozenLake-v1", desc=ROWS).unwrapped
    assert make_world("lake.txt").model.same_as(Model.read(env.P, env.initial_state_distrib))


@pytest.mark.parametrize("line", ["run", "solve", "inspect"])
def test_a_map_is_a_world_on_commands(command, line):
    Path("column.txt").write_text("S\nF\nG\n")
    result = command(f"{line} column.txt {'0' * (line == 'inspect')} --no-slippery --json").json
    assert result["world"] == "column.txt"
    assert line == "inspect" or result["score"]["mean_steps"] == 2


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("SFF\n\nFF\nFFG", r"2 tiles in row 2 \(line 3\), but 3"),
        ("SFF\nFXF\nFFG", r"'X' as tile 2 of row 2 \(line 2\)"),
        ("SXX\nFFF\nFFG", r"'X' as tile 2 of row 1"),
        ("[\n'SF',\n'F?',\n'FG']", r"'\?' as tile 2 of row 2 \(line 3\)"),
        ("FF\nFG", "no start"),
        ("SF\nFH", "no goal"),
        ("# nothing", "holds no map"),
        ("['SF', 'FG'", "never closed"),
        ("a = ['SF', 'FG']\nb = ['SH', 'FG']", "more than one map"),
        ("S" + "F" * 127 + "G", "128×128"),
        ("SG\n" * 400_000, "128×128"),
        ("SG".encode("utf-16").decode("latin-1"), "UTF-8"),
        ("__import__('os').mkdir('ran')", "as tile 1"),
    ],
    ids=range(13),
)
def test_a_bad_map_is_refused_with_the_place(text, says):
    Path("bad.txt").write_text(text, "latin-1")
    with pytest.raises(InputError, match=says):
        make_world("bad.txt")
    assert not Path("ran").exists()


def test_slip_and_rewards_survive_saving():
    rules = make_world("lake", success_rate=0.8, rewards=(5, -1, -0.04)).rules
    assert parse_map(map_text(rules)) == rules


@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 200),
    st.text("[]'\"#,\nSFx\0 ", max_size=3),
)
def test_a_damaged_map_is_read_or_refused(text, place, junk):
    try:
        rules = parse_map(text[:place] + junk + text[place + 1 :])
    except InputError as refusal:
        assert "\n" not in str(refusal)
    else:
        assert len(set(map(len, rules.tiles))) == 1
