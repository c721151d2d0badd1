from pathlib import Path

import numpy as np
import pytest

import lakegame
from lakegame import make_world, score, train
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from tests.helpers import Game

FIRM = {"slippery": False}
BROKEN_RUNS = {
    "ties": ("lake", FIRM | {"ties": "first", "epsilon": 0.1, "episodes": 2000}),
    "no-reward": ("random:16:1", FIRM | {"initial_q": 0, "epsilon": 1, "episodes": 1000}),
    "epsilon": ("lake8", {"epsilon": (1, 0), "decay_over": 0.01, "episodes": 3000}),
    "alpha": ("lake", {"alpha": 0.9}),
    "gamma": ("lake", {"gamma": 0.6}),
    "loop": ("taxi", {"episodes": 300}),
    "states": ("lake8", {"episodes": 1000, "epsilon": 0.02}),
    "action": (
        "lake",
        {
            "epsilon": 0,
            "ties": "first",
            "start": 13,
            "episodes": 200,
            "max_steps": 400,
            "initial_q": -1,
        },
    ),
    "step-limit": ("lake8", {"max_steps": 100}),
    "rewards": ("lake", FIRM | {"rewards": (1, 0, 1), "gamma": 0.9}),
}


def kinds(subject):
    return [finding.kind for finding in diagnose(subject)]


@pytest.mark.parametrize("kind", BROKEN_RUNS)
def test_a_broken_run_gets_its_finding_and_the_fix_raises_its_score(kind):
    world, options = BROKEN_RUNS[kind]
    run = train(world, **options)
    findings = {finding.kind: finding for finding in diagnose(Subject.of_run(run))}
    assert "healthy" not in findings
    fixed = train(world, **options | findings[kind].remedy)
    assert score(fixed.q, fixed.world).headline(run.world) > score(run.q, run.world).headline(
        run.world
    )


def test_the_expected_wait_is_the_known_one():
    world, options = BROKEN_RUNS["ties"]
    evidence = next(diagnose(Subject.of_run(train(world, **options)))).evidence
    assert "once in about 185,000 episodes; with random ties, once in about 72" in evidence


def test_pacing_at_gamma_one_is_a_loop_that_a_discount_cures():
    [loop, *_] = diagnose(Subject.of_run(train("lake", gamma=1, alpha=1, **FIRM)))
    assert (loop.kind, loop.remedy, loop.states) == ("loop", {"gamma": 0.99}, (0,))


@pytest.mark.parametrize(
    ("world", "options"), [("lake", {}), ("lake", FIRM), ("taxi", {}), ("lake-tutorial", {})]
)
def test_healthy_runs_raise_no_alarm_at_any_point(world, options):
    world = make_world(world, **options)
    for seed in range(100):
        run = lakegame.Run(world, seed=seed)
        for _ in range(4):
            run.advance(episodes=run.episodes * 4 + 1)
            assert kinds(Subject.of_run(run)) == []
        run.finish()
        assert kinds(Subject.of_run(run)) == kinds(Subject(world, run.q)) == ["healthy"]


@pytest.mark.parametrize(("world", "order"), [("lake", [3, 2, 1, 0]), ("taxi", [1, 0, 3, 2, 4, 5])])
def test_another_action_order_is_found_with_the_line_that_mends_it(world, order):
    good = train(world).q
    q = good[:, order]
    [finding] = diagnose(Subject(make_world(world), q))
    assert finding.kind == "action-order"
    assert score(eval(finding.fix.split("q = ")[1].rstrip(".")), world) == score(good, world)


@pytest.mark.parametrize("slippery", [True, False])
def test_other_ice_is_found(slippery):
    q = train("lake", slippery=slippery).q
    assert kinds(Subject(make_world("lake", slippery=not slippery), q)) == ["other-ice"]


@pytest.mark.parametrize(
    ("value", "kind"), [(np.nan, "nan"), (7, "impossible"), (-1, "impossible")]
)
def test_values_that_cannot_be(value, kind):
    q = train("lake").q
    q[9, 2] = value
    assert kinds(Subject(make_world(), q))[0] == kind


def test_a_bare_table_gets_no_claim_about_its_settings_until_they_are_given(command):
    np.save("q.npy", train("lake", alpha=0.9).q)
    bare = command("doctor q.npy --world lake --json").json["findings"]
    told = command("doctor q.npy --world lake --alpha 0.9 --json").json["findings"]
    assert not any(letter in finding["cause"] for finding in bare for letter in "αεγ")
    assert told[0]["kind"] == "alpha"
    assert {"cause", "evidence", "fix"} <= told[0].keys()


def test_the_doctor_shows_a_loop_on_the_board(command):
    command("run taxi --episodes 300 --out run.lakegame")
    out = command("doctor run.lakegame").out
    assert "round in a loop" in out
    assert "═" in out


def test_train_warns_at_once_and_one_key_fixes_it():
    game = Game(tab="train", learning={"ties": "first", "epsilon": 0.1}, slippery=False)
    assert "ties always go to the first action" in game.screen()
    assert "Break ties at random" in game.press("k").screen()
    assert "it wins 100%" in game.press("x").screen()


def test_actions_barred_with_minus_infinity_are_no_fault():
    q = train("taxi").q
    q[q < q.max(axis=1, keepdims=True)] = -np.inf
    assert kinds(Subject(make_world("taxi"), q)) == ["healthy"]


def test_a_lake_that_cannot_be_won_is_no_good_news():
    Path("shut.txt").write_text("SH\nHG")
    assert kinds(Subject(make_world("shut.txt"), np.zeros((4, 4)))) == ["no-way"]


def test_one_lucky_win_does_not_hide_the_ties():
    q = np.zeros((16, 4))
    q[14, 2] = 0.1
    options = {"epsilon": 0.1, "ties": "first", "alpha": 0.1}
    assert kinds(Subject(make_world(slippery=False), q).knowing(options))[0] == "ties"


def test_bugs_in_a_loop_show_in_its_table():
    never_left = train("lake").q * [1e-6, 1, 1, 1]
    assert kinds(Subject(make_world(), never_left))[0] == "action"
    only_first_row = np.zeros((16, 4))
    only_first_row[0] = [0.01, 0.2, 0.1, 0.02]
    assert kinds(Subject(make_world(), only_first_row)) == ["stale"]
