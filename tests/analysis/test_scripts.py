"""`check` and `debug` on whole scripts."""

import ast
import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest

from lakegame import make_world
from lakegame.analysis.check.parts import read_parts
from lakegame.analysis.check.script import Script
from lakegame.analysis.standards import standards_of
from lakegame.app.debugging import session_for
from lakegame.exact.scoring import score_policy
from tests.helpers import Game

ODD_WORLD = """
class Maze:
    def reset(self): return 0
    def step(self, state, action): return state, 0
Maze().step(0, 1)
1 / 0
"""
TAXI_TUTORIAL = """
import gym, random
import numpy as np
from IPython.display import clear_output
from time import sleep

env = gym.make("Taxi-v2").env
random.seed(0); env.seed(0); env.action_space.seed(0)
env.render()
env.s = env.encode(3, 1, 2, 0)
print(env.P[328], env.nS)
for _ in range(300):
    state, reward, done, info = env.step(env.action_space.sample())
    env.render(mode="ansi")
    sleep(5)

q_table = np.zeros([env.observation_space.n, env.action_space.n])
alpha, gamma, epsilon = 0.1, 0.6, 0.1
for i in range(1, 601):
    state, done = env.reset(), False
    while not done:
        if random.uniform(0, 1) < epsilon:
            action = env.action_space.sample()
        else:
            action = np.argmax(q_table[state])
        next_state, reward, done, info = env.step(action)
        old_value = q_table[state, action]
        next_max = np.max(q_table[next_state])
        new_value = (1 - alpha) * old_value + alpha * (reward + gamma * next_max)
        q_table[state, action] = new_value
        state = next_state
    clear_output(wait=True)
np.save("own.npy", q_table)
print("Finished.")
"""
LAKE_TUTORIAL = """
import gym
import numpy as np

env = gym.make("FrozenLake-v0", is_slippery=False)
np.random.seed(0); env.action_space.seed(0)
Q = np.zeros((env.observation_space.n, env.action_space.n))
lr, y, eps = 0.8, 0.95, 1.0
for episode in range(1000):
    s = env.reset()
    for _ in range(99):
        a = env.action_space.sample() if np.random.rand() < eps else np.argmax(Q[s])
        s1, r, d, _ = env.step(a)
        if s1 == s or (d and not r):
            r = -1
        Q[s, a] += lr * (r + y * np.max(Q[s1]) - Q[s, a])
        s = s1
        if d:
            break
    eps = max(0.01, eps - 0.0025)
"""


def written(text, name="agent.py"):
    Path(name).write_text(text)
    return Path(name)


def test_the_taxi_tutorial_passes_as_written_for_the_old_gym(command):
    report = command(f"check {written(TAXI_TUTORIAL)} --json --out q.npy").json
    assert [report[name] for name in ("algorithm", "alpha", "gamma", "bugs")] == [
        "q-learning",
        0.1,
        0.6,
        [],
    ]
    assert "Taxi-v2 is retired" in " ".join(report["notes"])
    assert np.array_equal(np.load("q.npy"), np.load(Path(report["written"]["folder"], "own.npy")))


def test_the_lake_tutorial_passes_with_its_own_rewards_noted(command):
    report = command(f"check {written(LAKE_TUTORIAL)} --json").json
    assert (report["alpha"], report["gamma"], report["score"]["win_rate"]) == (0.8, 0.95, 1)
    assert "rewards of its own" in " ".join(report["notes"])


@pytest.mark.parametrize("magic", ["%%check --steps 9", "#@title Train\r\n\n%%capture\n%%check"])
def test_a_notebooks_bug_has_its_cell_its_line_and_a_fix_in_its_own_names(command, magic):
    first, second = TAXI_TUTORIAL.replace("q_table[next_state]", "q_table[state]").split(
        "q_table = "
    )
    cells = ["!pip install gym\n%matplotlib inline" + first, f"{magic}\nq_table = {second}"]
    notebook = {"cells": [{"cell_type": "code", "source": text.splitlines(True)} for text in cells]}
    result = command(f"check {written(json.dumps(notebook), 'a.ipynb')} --json --steps 5000")
    [bug] = json.loads(result.out)["bugs"]
    assert (result.code, bug["file"], bug["cell"]) == (1, "a.ipynb", 2)
    assert "next_max =" in cells[1].splitlines()[bug["line"] - 1]
    assert bug["fix"] == "next_max = np.max(q_table[next_state])"


def test_a_cell_is_run_only_if_its_magic_runs_python():
    runs = ["%%time", "%%timeit -n 1", "%%capture", "%%prun", "%%python", "\n%%time\n%%check"]
    skipped = ["%%bash", "%%writefile a.py", "%%html", "%%time\n%%bash", "%%checkpoint"]
    cells = [{"cell_type": "code", "source": f"{magic}\nx = 1"} for magic in runs + skipped]
    parts = read_parts(written(json.dumps({"cells": cells}), "a.ipynb")).values()
    lines = [[node.lineno for node in ast.parse(text).body] for text in parts]
    assert lines == [[2]] * 5 + [[4]] + [[]] * 5


def test_a_bug_in_another_file_is_found_there(command):
    written(
        "def learn(q, s, a, r, s2, lr, gamma):\n    q[s, a] += lr * (r + gamma * q[s2].max())\n",
        "rule.py",
    )
    text = TAXI_TUTORIAL.replace("601", "20").replace(
        "q_table[state, action] = new_value",
        "learn(q_table, state, action, reward, next_state, alpha, gamma)",
    )
    result = command(f"check {written('from rule import learn' + text)} --steps 5000")
    assert "BUG  rule.py, line 2: A term is missing: `- q[s, a]`" in result.out


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            "import gymnasium as g\ne = g.make('CartPole-v1')\nwhile 1: e.reset(); e.step(0)",
            "states of CartPole-v1 cannot be counted",
        ),
        ("print(1)", "ended with no step"),
        ("import gym\ne = gym.make('Taxi-v3')\ne.step(0)", "no Q-table was found"),
        ("x = (", "SyntaxError"),
        ("import nothing_like_it as n\nrange(n.size)", "pip install nothing_like_it"),
        (ODD_WORLD, "Maze's step does not take one action"),
    ],
)
def test_what_cannot_be_followed_is_refused(command, text, says):
    result = command(f"check {written(text)}")
    assert (result.code, result.out) == (2, "")
    assert says in result.err


@pytest.mark.parametrize("line", ["score", "doctor", "inspect", "run", "lesson --check"])
def test_no_other_command_runs_a_script(command, line):
    assert command(f"{line} {written('open(chr(120), chr(119))')}").code == 2
    assert not Path("x").exists()


def debugged(text):
    with Script(written(text)) as script:
        script.ended.wait()
    return Game(session=session_for(script))


def test_debug_stops_at_the_first_bug_with_its_line_and_both_numbers():
    game = debugged(
        TAXI_TUTORIAL.replace("601", "3")
        .replace("gamma * next_max", "next_max")
        .replace("for i in", "env = gym.make('Taxi-v3')\nfor i in")
    )
    words = game.words(120, 36)
    assert "BUG A term is missing: gamma." in words
    assert re.search(r"▸ \d+ new_value = \(1 - alpha\)", words)
    assert "Yours q_table(" in words
    assert "Right = " in words


def test_debug_shows_their_table_at_any_step_and_watch_plays_it():
    game = debugged(LAKE_TUTORIAL + "np.save('own.npy', Q); print('[b]all done'); 1 / 0")
    assert not game.workspace.values.q.any()
    assert "ZeroDivisionError" in game.screen()
    seen = game.press("e e e n").wait(2).screen()
    own = np.load(game.workspace.script.written.folder / "own.npy")
    assert np.array_equal(game.press("f").workspace.values.q, own)
    assert "[b]all done" in game.press("tab tab").screen()
    assert game.press("2").wait(5).mode.tally.wins > 0
    assert game.press("3 r tab e e e n").wait(2).screen().splitlines()[1:] == seen.splitlines()[1:]
    assert "Inspecting" in game.press("o o o o o v i").screen()


BEGINNER = """
import gymnasium, lakegame, numpy as np
env, dice = {env}, np.random.default_rng(0)
q = np.zeros((env.observation_space.n, 4))
for episode in range(100):
    state, _ = env.reset(seed=episode)
    for _ in range(50):
        action = int(dice.integers(4)) if dice.random() < 0.1 else np.argmax(q[state])
        after, reward, ended, {rest} = env.step(action)
        q[state, action] += 0.1 * (reward + 0.95 * q[after].max() - q[state, action])
        state = after
        if ended:
            break
"""


def test_a_loop_stuck_on_argmax_ties_is_told_so_in_its_own_world(command):
    env = "lakegame.make_world('maze').make_env()"
    Path("stuck.py").write_text(BEGINNER.format(env=env, rest="*_"))
    said = " ".join(command("check stuck.py").out.split())
    assert "ties always go to the first action" in said
    assert "np.flatnonzero(row == row.max())" in said
    assert "(maze:" in said
    assert "best at γ 0.95" in said


SHORT_SIGHTED = """
import gymnasium, numpy as np
env, dice = gymnasium.make("Taxi-v4"), np.random.default_rng(0)
discount = {discount}
lr, explore = 0.9, 0.5
q = np.zeros((500, 6))
for episode in range(2500):
    state, done = env.reset(seed=episode)[0], False
    while not done:
        action = dice.integers(6) if dice.random() < explore else q[state].argmax()
        after, reward, over, late, _ = env.step(action)
        target = reward + discount * q[after].max() * (not over)
        q[state, action] += lr * (target - q[state, action])
        state, done = after, over or late
"""


def test_advice_is_in_the_scripts_own_names_and_raises_its_score(command):
    Path("mine.py").write_text(SHORT_SIGHTED.format(discount=0.01))
    before = command("check mine.py --json").json
    [finding] = before["findings"]
    assert f"Set discount = {finding['change']['gamma']}." in finding["fix"]
    Path("mine.py").write_text(SHORT_SIGHTED.format(discount=finding["change"]["gamma"]))
    after = command("check mine.py --json").json
    assert after["score"]["win_rate"] > before["score"]["win_rate"] + 0.5


def test_a_script_that_fails_at_once_gets_its_cause_and_no_advice_on_settings(command):
    Path("old.py").write_text(BEGINNER.format(env="gymnasium.make('FrozenLake-v1')", rest="_"))
    said = command("check old.py").out
    assert "step returns five values" in said
    assert said.startswith("It failed at old.py, line 9: ValueError")
    assert "α" not in said


CLIFF = """
import gymnasium, numpy as np
{top}
env, q = gymnasium.make("CliffWalking-v1"), np.zeros((48, 4))
for episode in {episodes}:
    state, done = env.reset()[0], False
    while not done:
        action = q[state].argmax()
        after, reward, done, _, _ = env.step(action)
        q[state, action] += 0.5 * (reward + 0.9 * q[{row}].max() - q[state, action])
        state = after
{bottom}
"""


def cliff(top="", episodes="range(100)", row="after", bottom=""):
    return CLIFF.format(top=top, episodes=episodes, row=row, bottom=bottom)


def notebook(*cells):
    cells = [{"cell_type": "code", "source": text} for text in cells]
    return written(json.dumps({"cells": cells}), "a.ipynb")


def test_a_missing_package_that_learning_does_not_need_stops_nothing(command):
    text = cliff(
        "from no_bars import bar\nimport no_plots.pyplot as plt",
        "bar(range(100))",
        bottom="a, b, c = plt.subplots(3); a.plot(q); env.nrow if False else env.shape",
    )
    report = command(f"check {written(text)} --json").json
    assert (report["verdict"], report["episodes"], report["cut_short"]) == ("no-bug", 100, None)
    assert "no_plots is not installed" in " ".join(report["notes"])
    assert "env.unwrapped.shape" in " ".join(report["notes"])


def test_a_method_that_a_missing_base_class_would_have_is_no_failure_of_the_script(command):
    text = cliff(bottom="import no_models\nclass Config(no_models.Model): pass\nConfig.load()")
    report = command(f"check {written(text)} --json").json
    assert report["exception"] is None
    assert "pip install no_models" in report["cut_short"]


def test_a_notebook_goes_on_past_an_unfilled_cell_and_a_file_that_no_package_wrote(command):
    after = "import no_gifs; no_gifs.save('a.gif', q)", "open('a.gif')"
    report = command(f"check {notebook('x = # your code', cliff(), *after)} --json").json
    assert (report["verdict"], report["score"]["mean_return"]) == ("no-bug", -13)
    assert "Code cell 1 looks unfilled" in report["notes"][0]
    assert "Code cell 4 failed (it needs no_gifs)" in report["notes"][-1]


def test_a_tab_inside_a_statement_is_shown_as_spaces_so_that_its_fix_can_be_pasted(command):
    text = cliff(row="state").replace("(reward + ", "(reward +\n\t")
    assert command(f"check {written(text)}").out.count("\n      0.9 * q[") == 2


def test_a_module_is_run_with_its_arguments(command):
    Path("course").mkdir()
    written(cliff("import sys", "range(int(sys.argv[2]))"), "course/agent.py")
    assert command("check -m course.agent --json -- --episodes 70").json["episodes"] == 70


OLD_CALLS = """
import gym, numpy as np
from gym.envs.toy_text import FrozenLakeEnv
gym.logger.set_level(gym.logger.ERROR)
class Costly(gym.RewardWrapper):
    def reward(self, reward): return reward - 0.01
lake = FrozenLakeEnv(is_slippery=False)
gym.envs.make("Taxi-v3").action_space.np_random.seed(1)
assert "FHFH" in lake.render(mode="ansi").getvalue() and lake.desc.shape == (4, 4)
env = gym.make("FrozenLake-v1", is_slippery=False, new_step_api=True)
env = Costly(gym.wrappers.RecordEpisodeStatistics(env, deque_size=9))
lake.isd = np.eye(16)[9]
assert len(env.reward_range) == 2 and lake.reset(return_info=False) == 9
np.random.seed(0)
q = np.zeros((16, 4))
for episode in range(300):
    s, done = env.reset(), False
    while not done:
        a = np.random.randint(4)
        s2, r, done, late, info = env.step(a)
        q[s, a] += 0.5 * (r + 0.9 * q[s2].max() - q[s, a])
        s = s2
"""


def test_what_scripts_call_of_the_old_gym_works(command):
    report = command(f"check {written(OLD_CALLS)} --json").json
    assert (report["verdict"], report["gamma"], report["exception"]) == ("no-bug", 0.9, None)


def test_after_a_cut_it_says_how_far_it_got_and_gives_no_advice(command):
    said = " ".join(command(f"check {written(cliff())} --steps 600").out.split())
    assert re.search(r"budget of 600 steps. By then it had trained for \d+ episodes.", said)
    assert "Next:" not in said


def test_threads_that_play_at_once_are_said_not_to_be_followed(command):
    play = "t = threading.Thread(target=lambda: (env.reset(), env.step(0))); t.start(); t.join()"
    text = cliff("import threading", bottom=play)
    assert "threads are not followed" in command(f"check {written(text)} --json").json["cut_short"]


def test_a_class_gets_a_row_and_a_page_each_and_none_touches_the_rest(command):
    Path("subs").mkdir()
    scripts = {
        "good": cliff(bottom="open('wrong.py', 'w').write('gone')"),
        "sarsa": cliff()
        .replace("q[after].max()", "q[after, following]")
        .replace("action = q[state].argmax()", "action = following")
        .replace("[0], False", "[0], False; following = 0")
        .replace("(action)", "(action); following = np.random.randint(2) + (after % 12 == 11)")
        .replace("range(100)", "range(5)"),
        "wrong": cliff(row="state", episodes="range(2)"),
        "crash": cliff(bottom="print('<b>' + 1)"),
    }
    files = [written(text, f"subs/{name}.py") for name, text in scripts.items()]
    options = "--require q-learning --csv marks.csv --feedback notes --steps 5000"
    assert command(f"check {options}", *files).code == 1
    with Path("marks.csv").open(encoding="utf-8-sig") as sheet:
        good, sarsa, wrong, crash = rows = list(csv.DictReader(sheet))
    assert [row["verdict"] for row in rows] == ["no-bug", "bug", "bug", "failed"]
    assert (float(good["score"]), float(good["share_of_optimal"])) == (-13, 1)
    assert "Q-learning is required" in sarsa["bugs"]
    assert "wrong.py, line 10: The maximum is over the wrong row" in wrong["bugs"]
    assert "TypeError" in crash["cause"]
    assert files[2].read_text() == scripts["wrong"]
    assert "&lt;b&gt;" in Path("notes/crash.py.html").read_text(encoding="utf-8")


def test_scripts_that_never_end_do_not_hold_up_a_class(command):
    files = [written("while True: pass", f"{name}.py") for name in "abc"]
    command("check --csv marks.csv --seconds 1", *files)
    with Path("marks.csv").open(encoding="utf-8-sig") as sheet:
        rows = [(row["verdict"], "over 1 second" in row["cause"]) for row in csv.DictReader(sheet)]
    assert rows == [("not-judged", True)] * 3


def test_a_nearly_right_taxi_table_gets_a_better_mark_than_one_that_never_delivers():
    standards = standards_of(make_world("taxi"))
    best = standards.solution().policy
    nearly = best.copy()
    nearly[np.flatnonzero(standards.world.model.starts)[::10]] = 5  # It drops off nobody, for ever.
    marks = [standards.mark(policy) for policy in (np.zeros_like(best), nearly, best)]
    score = score_policy(standards.world, nearly)
    assert score.mean_return < 0
    assert marks == pytest.approx([0, score.win_rate, 1], abs=0.01)


def test_score_points_a_script_to_check(command):
    assert "lakegame check" in command(f"score {written(cliff())}").err
