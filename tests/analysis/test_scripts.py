"""`check` and `debug` on whole scripts."""

import ast
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from lakegame.analysis.check.judging.judge import judge
from lakegame.analysis.check.parts import read_parts
from lakegame.analysis.check.script import Script
from lakegame.app.debugging import session_for
from tests.analysis.loops import ELSEWHERE, IN_THE_UPDATE, write_loop
from tests.helpers import Game

LONG = bool(os.environ.get("LAKEGAME_LONG"))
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


def verdict_on(text):
    with Script(written(text)) as script:
        script.ended.wait()
    assert not script.failure
    return judge(script.runs[-1].so_far(), script.texts)


@pytest.mark.parametrize("seed", range(300 if LONG else 24))
def test_no_correct_loop_is_accused(seed):
    loop = write_loop(seed)
    verdict = verdict_on(loop.text)
    assert not verdict.bugs
    if verdict.rule or not LONG:
        assert (verdict.rule.algorithm, verdict.gamma) == (loop.algorithm, loop.gamma)
        assert verdict.rule.rates.last_alpha or verdict.alpha == loop.alpha


def test_nineteen_faults_in_twenty_are_named_and_those_of_the_update_with_their_line():
    cases = [
        (fault, seed) for fault in IN_THE_UPDATE + ELSEWHERE for seed in range(20 if LONG else 2)
    ]
    missed = []
    for fault, seed in cases:
        loop = write_loop(seed, fault)
        bugs = verdict_on(loop.text).bugs
        if [bug.kind for bug in bugs] != [fault] or loop.line not in (None, bugs[0].place.line):
            missed.append((fault, seed, bugs))
    assert len(missed) <= len(cases) / 20, missed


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
    assert (
        "q_table[state, action] += alpha * (reward + gamma * max(q_table[next_state])" in bug["fix"]
    )


def test_a_cell_is_run_only_if_its_magic_runs_python():
    runs = ["%%time", "%%timeit -n 1", "%%capture", "%%prun", "%%python", "\n%%time\n%%check"]
    skipped = ["%%bash", "%%writefile a.py", "%%html", "%%time\n%%bash", "%%checkpoint"]
    cells = [{"cell_type": "code", "source": f"{magic}\nx = 1"} for magic in runs + skipped]
    parts = read_parts(written(json.dumps({"cells": cells}), "a.ipynb")).values()
    lines = [[node.lineno for node in ast.parse(text).body] for text in parts]
    assert lines == [[2]] * 5 + [[4]] + [[]] * 5


@pytest.mark.parametrize(
    ("old", "new", "kind", "on_line"),
    [
        (
            "    state, done = env.reset(), False",
            "    env.reset()\n    done = False",
            "stale-start",
            "    env.reset()",
        ),
        (
            "        state = next_state",
            "        state = next_state\n        alpha *= 0.99",
            "alpha-gone",
            "alpha *=",
        ),
        ("np.argmax(q_table[state])", "np.argmax(q_table[state] > 0)", "not-greedy", "> 0)"),
        ("random.uniform(0, 1)", "np.random.randn()", "normal-roll", "randn"),
    ],
)
def test_other_bugs_outside_the_update(old, new, kind, on_line):
    text = TAXI_TUTORIAL.replace("601", "150").replace('v2").env', 'v3")').replace(old, new)
    [bug] = verdict_on(text).bugs
    assert bug.kind == kind
    assert on_line in text.splitlines()[bug.place.line - 1]


def test_a_table_keyed_by_text_is_found():
    text = (
        LAKE_TUTORIAL.replace("Q[s, a]", "Q[s][a]")
        .replace("[s]", "[str(s)]")
        .replace("[s1]", "[str(s1)]")
    )
    text = re.sub(r"Q = .*", "Q = {str(n): [0.0] * 4 for n in range(16)}", text)
    assert verdict_on(text).gamma == 0.95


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
            "CartPole-v1 cannot be followed",
        ),
        ("print(1)", "ended with no step"),
        ("import gym\ne = gym.make('Taxi-v3')\ne.step(0)", "no Q-table was found"),
        ("x = (", "SyntaxError"),
        ("import nothing_like_it", "line 1, in <module>\n    import nothing_like_it"),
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
    assert "No bug" not in said
    assert "α" not in said


def test_a_script_that_learns_nothing_is_told_so(command):
    Path("mine.py").write_text(
        SHORT_SIGHTED.format(discount=0.9).replace("= 0.9, 0.5", "= 0, 0.5").replace("2500", "5")
    )
    assert command("check mine.py --json").json["findings"]
