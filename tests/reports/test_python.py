"""Results from Python: their reprs, the doctor, plots and rows."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import lakegame
from tests.helpers import posix_only


def test_plain_reprs_are_one_useful_line():
    run, solution = lakegame.train("cliff"), lakegame.solve("lake")
    assert repr(run.world) == "<World cliff: 48 states, 4 actions>"
    assert repr(run).startswith("<Run of Q-learning on cliff: 500 episodes, ")
    assert repr(solution) == "<Solution of lake at γ 0.99: optimal play wins 74%>"
    assert repr(lakegame.score(run.q, "cliff")) == (
        "Score(win_rate=1, mean_return=-13, mean_steps=13, mean_penalties=0, std_return=0)"
    )


@posix_only
def test_every_result_has_a_card_in_which_a_name_stays_text():
    Path("<b>&.txt").write_text("SFF\nFHG")
    world = lakegame.make_world("<b>&.txt")
    run = lakegame.train(world)
    results = [world, run, lakegame.Run(world), lakegame.solve(world), lakegame.doctor(run)]
    for result in [*results, lakegame.compare(world, seeds=2), lakegame.score(run.q, world)]:
        card = result._repr_html_()
        assert "&lt;b&gt;&amp;.txt" in card
        assert "<b>" not in card
        assert "<svg" in card or result not in results


def test_the_doctor_finds_what_the_command_finds(command):
    q = lakegame.train("lake", alpha=0.9, seed=1).q
    np.save("q.npy", q)
    expected = command("doctor q.npy --world lake --alpha 0.9 --json").json["findings"]
    findings = lakegame.doctor(q, "lake", alpha=0.9)
    assert [(each.cause, each.fix) for each in findings] == [
        (each["cause"], each["fix"]) for each in expected
    ]
    assert repr(findings).startswith("α is too high.")
    with pytest.raises(lakegame.InputError, match="taxi needs 500×6"):
        lakegame.doctor(q, "taxi")


def test_plots_and_rows():
    comparison = lakegame.compare("cliff", seeds=3, algorithm=["q-learning", "sarsa"])
    rows = pd.DataFrame(comparison.rows).set_index("variant")
    assert rows.loc["q-learning", "score"] == -13
    figure = lakegame.plot(comparison)
    assert isinstance(figure, Figure)
    assert [line.get_label() for line in figure.axes[1].lines] == ["q-learning", "sarsa", "optimal"]
    assert lakegame.plot(lakegame.train("cliff")).axes[1].lines[0].get_ydata()[-1] == -13
    for wrong in (np.zeros((17, 4)), "lake", lakegame.Run()):
        with pytest.raises(lakegame.InputError):
            lakegame.plot(wrong)


@pytest.mark.parametrize(
    ("world", "options"),
    [
        ("taxi", {"rainy": True}),
        ("cliff", {"slippery": True}),
        ("cliff", {"slippery": True, "max_steps": 50}),
        ("lake", {"rewards": "5,-3,-0.1"}),
    ],
)
def test_std_return_agrees_with_play_in_gymnasium(world, options):
    world = lakegame.make_world(world, **options)
    solution, env, returns = lakegame.solve(world), world.make_env(), np.zeros(3000)
    for game in range(len(returns)):
        state, over = env.reset(seed=game)[0], False
        while not over:
            state, reward, terminated, truncated, _ = env.step(int(solution.policy[state]))
            returns[game] += reward
            over = terminated or truncated
    assert solution.score.std_return == pytest.approx(returns.std(), rel=0.06)


def test_std_return_is_exact(command):
    score = command("solve lake --json").json["score"]
    assert score["std_return"] == pytest.approx((0.740165 * (1 - 0.740165)) ** 0.5, abs=1e-6)
    endless = lakegame.solve("lake", gamma=1, max_steps=0).score
    assert pickle.loads(pickle.dumps(endless)).std_return == pytest.approx((14 * 3) ** 0.5 / 17)
    assert lakegame.score(np.zeros((48, 4)), "cliff").std_return == np.inf


def test_outside_a_notebook_nothing_imports_ipython():
    code = (
        "import sys, lakegame; run = lakegame.train('cliff'); run._repr_html_(); "
        "lakegame.save(run, 'a.html'); sys.exit(bool({'IPython', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
