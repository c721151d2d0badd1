import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from lakegame import InputError, make_world
from lakegame.base.reading import text_of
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
    "padded sheet": "My lake,,,,,,\n,,,,,,\n" + "".join(f",{','.join(row)},\n" for row in ROWS),
    "blank cells": "\n".join(",".join(row) for row in ROWS).replace("F", ""),
    "blank tabs": "\n".join("\t".join(row) for row in ROWS).replace("F", ""),
    "blank bars": "\n".join(f"| {' | '.join(row)} |" for row in ROWS).replace("F", " "),
    "dots": "3 5\n" + "\n".join(ROWS).replace("F", "."),
    "indented": "\n".join(f"\t{row}" for row in ROWS),
    "long string": 'lake = """' + "\n".join(ROWS) + '"""',
    "spaces in lists": str([list(row) for row in ROWS]).replace("F", " "),
    "spaces in strings": str(ROWS).replace("F", " "),
    "unquoted dots": str([list(row) for row in ROWS]).replace("F", ".").replace("'", ""),
    "quoted lines": "\n".join(f'"{row}",' for row in ROWS),
    "python": "desc = [\n" + "".join(f"    '{row}',  # it's a row\n" for row in ROWS) + "]",
    "call": f"env = gym.make('FrozenLake-v1', desc={ROWS}, reward_schedule=[1, 0, 0])",
    "characters": str([list(row) for row in ROWS]),
    "numpy": str(np.array([list(row) for row in ROWS], "c")),
    "list of one map": json.dumps([ROWS]),
    "list of one level": json.dumps([{"tags": ["easy", "small"], "map": ROWS}]),
    "rows in lists": json.dumps([[row] for row in ROWS]),
    "tuples": str([tuple(row) for row in ROWS]),
    "script": f"import gymnasium\n\ndesc = {ROWS}\n",
    "json": json.dumps(ROWS),
    "json map": json.dumps({"tags": ["easy", "small"], "map": ROWS}, indent=2),
    "json desc": json.dumps({"desc": [list(row) for row in ROWS]}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_lake_that_gymnasium_makes(form):
    Path("lake.txt").write_bytes(FORMS[form].encode())
    env = gymnasium.make("FrozenLake-v1", desc=ROWS).unwrapped
    assert make_world("lake.txt").model == Model.read(env.P, env.initial_state_distrib)


@pytest.mark.parametrize("line", ["run", "solve", "inspect"])
def test_a_map_is_a_world_on_commands(command, line):
    Path("column.txt").write_text("S\nF\nG\n")
    result = command(f"{line} column.txt {'0' * (line == 'inspect')} --no-slippery --json").json
    assert result["world"] == "column.txt"
    assert line == "inspect" or result["score"]["mean_steps"] == 2


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("SFF\n\nFF\nFFG", r"2 tiles in row 2 \(line 3\). Other rows have 3"),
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
        ("\x89PNG\r\n\x1a\n\0\0", "is not text"),
        ('[["SF","FG"],["SH","FG"]]', r"more than one map \(line 1\)"),
        ('[("SF","FG"),\n("SH","FG")]', r"more than one map \(lines 1 and 2\)"),
        ('{"map": [[["S","F"],["F","G"]], [["S","H"],["F","G"]]]}', "more than one map"),
        ('[{"map": ["SF","FG"]}, {"map": ["SH","FG"]}]', "more than one map"),
        ("SF\nFG\n\nSH\nFG", r"more than one map \(lines 1 and 4\)"),
        ('[["S","F","G"],["F","FH","F"]]', "'FH' as tile 2 of row 2"),
        ("[" * 5000, "open brackets"),
        ("import gymnasium\nenv = gymnasium.make('FrozenLake-v1')", "is a script"),
        ("version https://git-lfs.github.com/spec/v1", "is a Git LFS pointer"),
        ("SG\n# lakegame: --no-slipery", "line 2: No such option"),
        ("# lakegame: --rewards\nSG", "line 1: .*requires an argument"),
        ("# lakegame: --slippery=false\nSG", "takes no value"),
        ("# lakegame: no-slippery\nSG", "Write --no-slippery"),
        ("# lakegame: success_rate=0.8\nSG", "Write --success-rate"),
        ("__import__('os').mkdir('ran')", "as tile 1"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_map_is_refused_with_the_place(text, says):
    Path("bad.txt").write_text(text, "latin-1")
    with pytest.raises(InputError, match=says):
        make_world("bad.txt")
    assert not Path("ran").exists()


def test_slip_and_rewards_survive_saving():
    rules = make_world("lake", success_rate=0.8, rewards=(5, -1, -0.04)).rules
    assert parse_map(map_text(rules)) == rules


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Étang gelé", "utf-8"),
        ("Étang gelé", "cp1252"),
        ("Étang gelé", "utf-16"),
        ("冰湖地图", "utf-8"),
        ("My lake", "ascii"),
    ],
)
def test_a_short_map_is_read_in_each_encoding(title, encoding):
    text = f"{title}\r\nSF\r\nHG\r\n"
    assert text_of(text.encode(encoding)) == text
    Path("lake.txt").write_bytes(text.encode(encoding))
    assert make_world("lake.txt").rules.tiles == ("SF", "HG")


@pytest.mark.parametrize(
    ("comment", "options"),
    [
        ("--no-slippery", {"slippery": False}),
        ("--no-slippery --rewards 1,-1,0", {"slippery": False, "rewards": (1, -1, 0)}),
        ("--SUCCESS_RATE=0.8 --Max-Steps = 7", {"success_rate": 0.8, "max_steps": 7}),
        ('--rewards "-1, -5, 0",,,', {"rewards": (-1, -5, 0)}),
        ("--success-rate 1 / 4", {"success_rate": 0.25}),
        ("--success-rate 1 /4 as in the book", {"success_rate": 0.25}),
        ("--start 1 2 --max-steps 50 (short)", {"start": 6, "max_steps": 50}),
        ("--start 1 --start 4", {"start": 4}),
        ("Ann's slippery lake --success-rate 1/2 (week 3)", {"success_rate": 0.5}),
    ],
)
def test_options_in_a_comment_mean_what_they_do_on_the_command_line(comment, options):
    text = f"# lakegame: {comment}\nSFFF\nFHFH\nFFFH\nHFFG"
    assert parse_map(text) == make_world("lake", **options).rules


@pytest.mark.parametrize("marker", ["#", "//", "###", "%", ""])
def test_options_work_behind_any_marker(marker):
    assert parse_map(f"{marker} lakegame: --max-steps 7\nSG").max_steps == 7


@pytest.mark.parametrize("marker", ["#", "##", "//"])
def test_options_can_follow_a_row(marker):
    rules = parse_map(f"#### {marker} lakegame: --max-steps 7\n#SG#")
    assert (rules.tiles, rules.max_steps) == (("####", "#SG#"), 7)


@pytest.mark.parametrize(
    ("comment", "says"),
    [
        ("--success-rate 1 in 3", "only numbers, not 1 in 3"),
        ("--success-rate 1 out of three", "only numbers"),
        ("--success-rate 1 - 0.2", "not 1 - 0.2"),
        ("--success-rate 0 .8", "not 0 .8"),
        ("--max-steps 10 000", "not 10 000"),
        ("--max-steps 10 thousand", "only numbers"),
        ("--rewards 1,0,-1 / 25", "must be GOAL,HOLE,STEP"),
        ("--rewards 1,0,0 wind 0 1", "Write --wind"),
        ("--slippery off", "takes no value"),
        ("success rate 0.8", "Write --success-rate"),
        ("not slippery", "Write --no-slippery"),
    ],
)
def test_no_part_of_an_option_passes_for_a_remark(comment, says):
    with pytest.raises(InputError, match=says):
        parse_map(f"// lakegame: {comment}\nSG")


@pytest.mark.parametrize(("comment", "encoding"), [("ÄÖÜ äöü ß", "cp1252"), ("Озеро", "gbk")])
def test_a_comment_in_any_old_encoding_does_not_keep_a_map_from_opening(comment, encoding):
    Path("lake.txt").write_bytes(f"# {comment}\nSF\nFG".encode(encoding))
    assert make_world("lake.txt").rules.tiles == ("SF", "FG")
