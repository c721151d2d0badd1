"""In a real IPython kernel."""

import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest
from jupyter_client.manager import start_new_kernel

nbformat = pytest.importorskip("nbformat", exc_type=ImportError, reason="Wine cannot load it")
nbclient = pytest.importorskip("nbclient")

EXAMPLE = Path(__file__).parents[2] / "docs" / "tutorials.ipynb"
LOOP = """
for episode in range(2000):
    state, done = env.reset(seed=episode)[0], False
    while not done:
        action = dice.integers(4) if dice.random() < 0.9 else table[state].argmax()
        after, reward, terminated, truncated, _ = env.step(action)
        {update}
        state, done = after, terminated or truncated
"""
RIGHT = "table[state, action] += 0.5 * (reward + 0.9 * table[after].max() - table[state, action])"
SETUP = """
%load_ext lakegame
import gymnasium, lakegame, numpy as np
from gymnasium.envs.toy_text import FrozenLakeEnv
real_step = FrozenLakeEnv.step
q1, q2, q3, q4 = np.ones((4, 16, 4))
env, dice = gymnasium.make("FrozenLake-v1", is_slippery=False), np.random.default_rng(0)
table = np.zeros((16, 4))
"""


@pytest.fixture
def run_cell():
    manager, client = start_new_kernel()

    def run(code, interrupt_at=None):
        seen = SimpleNamespace(text="", html="", error=None)

        def take(message):
            content = message["content"]
            text = content.get("text") or content.get("data", {}).get("text/plain", "")
            if interrupt_at and interrupt_at in text and interrupt_at not in seen.text:
                manager.interrupt_kernel()
            seen.text += text
            seen.html += content.get("data", {}).get("text/html", "")

        reply = client.execute_interactive(code, output_hook=take, timeout=120, stop_on_error=False)
        seen.error = reply["content"].get("ename")
        return seen

    assert run(SETUP).error is None
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_the_example_notebook_runs_and_shows_what_it_says():
    notebook = nbclient.NotebookClient(nbformat.read(EXAMPLE, 4), timeout=180).execute()
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", [])]
    text, html = (
        " ".join(each.get(f"text/{form}", "") for each in shown) for form in ("plain", "html")
    )
    assert text.count("-2.1220864") == 2
    assert "mean_return=7.93, mean_steps=13.07" in text
    assert "α is too high" in text
    assert "line 16: The maximum is over the wrong row" in text
    assert "other rewards" not in html
    assert "Training: episode 2,000 of 2,000" in unescape(html)
    assert html.count("<iframe") == 2
    assert sum("image/png" in each for each in shown) == 1


def test_check_follows_a_cell_among_older_tables_and_leaves_no_trace(run_cell):
    seen = run_cell("%%check" + LOOP.format(update=RIGHT))
    assert "Its table is named table" in seen.html
    assert "with α 0.5 and γ 0.9" in seen.html
    assert "No bug was found" in seen.html
    assert (
        run_cell("FrozenLakeEnv.step is real_step, bool(table.max() > 0.5)").text == "(True, True)"
    )
    assert "Greedy game: move 0 of 6" in run_cell("lakegame.show(table, env)").html


def test_a_bug_in_an_earlier_cell_is_placed_there_and_its_line_stays_text(run_cell):
    run_cell(
        "class Agent:\n"
        "    def __init__(self): self.q, self.alpha, self.gamma = table, 0.5, 0.9\n"
        "    def learn(self, s, a, r, t):\n"
        "        self.q[s, a] += self.alpha * (r + self.gamma * self.q[s].max() - self.q[s, a])"
        " # <img src=x>\n"
        "agent = Agent()"
    )
    seen = run_cell("%%check" + LOOP.format(update="agent.learn(state, action, reward, after)"))
    assert "Cell [2], line 4: The maximum is over the wrong row" in seen.text
    assert "# &lt;img src=x&gt;" in seen.html
    assert "<img" not in seen.html


def test_past_the_budget_the_cell_runs_on_and_errors_are_the_cells_own(run_cell):
    seen = run_cell("%%check --steps 500" + LOOP.format(update=RIGHT))
    assert "The cell itself ran on" in seen.html
    assert run_cell("episode").text == "1999"
    seen = run_cell("%%check" + LOOP.format(update=RIGHT) + "1 / 0")
    assert (seen.error, "No bug was found" in seen.html) == ("ZeroDivisionError", True)
    ending = "env.reset(); env.unwrapped.step(a=0); 6 * 7000"
    assert "42000" in run_cell("%%check" + LOOP.format(update=RIGHT) + ending).text
    assert "with no step in a world" in run_cell("%%check\nx = 1").text
    assert "No such option" in run_cell("%%check --stepz 1\nx = 1").text
    assert run_cell("FrozenLakeEnv.step is real_step").text == "True"


def test_long_work_shows_progress_and_can_be_interrupted(run_cell):
    seen = run_cell("run = lakegame.Run('taxi', episodes=10**10); run.finish()", "Training: ")
    assert seen.error == "KeyboardInterrupt"
    assert re.search(r'<progress value="\d+" max="10000000000"', seen.html)
    rewound = "q, steps = run.q, run.steps; run.seek(steps - 9); run.seek(steps)"
    assert run_cell(f"{rewound}; bool((run.q == q).all())").text == "True"
    seen = run_cell("lakegame.compare('taxi', seeds=2, episodes=10**10)", "Comparing: ")
    assert seen.error == "KeyboardInterrupt"
    workers = "[each for each in threading.enumerate() if '_work' in each.name]"
    assert (
        run_cell(f"import threading\nfor each in {workers}: each.join(30)\n{workers}").text == "[]"
    )
