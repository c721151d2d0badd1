import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import lakegame
from lakegame import make_world, score, train
from lakegame.analysis.doctor import experiments
from lakegame.analysis.doctor.checkup import Checkup
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.experiments import SEEDS, Cancelled, Lab
from lakegame.analysis.doctor.subject import Subject
from tests.helpers import Game

FIRM = {"slippery": False}
SPOILED = [
    ("lake", {"alpha": 0}, {"alpha": 0.1}, "α is too low"),
    ("lake", {"alpha": 0.9}, {"alpha": 0.1}, "α is too high"),
    ("lake", {"gamma": 0}, {"gamma": 0.9}, "γ is too low"),
    ("lake", FIRM | {"gamma": 1, "alpha": 1}, {"gamma": 0.99}, "γ is too high"),
    ("lake", FIRM | {"ties": "first", "epsilon": 0.1}, {"ties": "random"}, "Ties always go"),
    ("taxi", {"alpha": 0.0005}, {"alpha": 0.1}, "α is too low"),
    ("taxi", {"episodes": 150}, {"episodes": 5000}, "It needs more episodes"),
]


def kinds(subject):
    return [finding.kind for finding in diagnose(subject)]


@pytest.mark.parametrize(("world", "options", "change", "cause"), SPOILED)
def test_the_one_change_that_mends_a_run_is_its_cause(world, options, change, cause):
    [finding] = lakegame.doctor(train(world, **options))
    assert finding.change == change
    assert finding.cause.startswith(cause)
    runs = [train(world, **options | change, seed=seed) for seed in range(4)]
    best = lakegame.solve(runs[0].world).score.mean_return
    assert sum(score(run.q, run.world).mean_return >= 0.95 * best for run in runs) >= 3


def test_the_evidence_counts_real_runs():
    [finding] = lakegame.doctor(train("lake", alpha=0.9))
    mended, as_it_is = (
        sum(score(train(alpha=alpha, seed=seed).q).win_rate >= 0.95 * 0.740165 for seed in SEEDS)
        for alpha in (0.1, 0.9)
    )
    assert f"{mended} of 8 runs come near optimal; as it is, {as_it_is} of 8." in finding.evidence


def test_two_changes_are_given_only_when_no_single_one_works():
    [finding] = lakegame.doctor(train("lake", alpha=0, gamma=0))
    assert finding.change.keys() == {"alpha", "gamma"}


def test_it_says_so_when_nothing_helps():
    first, *_ = lakegame.doctor(
        train("lake", alpha=0, gamma=0, epsilon=0, ties="first", episodes=5)
    )
    assert (first.kind, first.change) == ("no-cause", {})


def test_a_run_whose_settings_usually_work_was_unlucky():
    run = next(
        r for seed in range(99) if score((r := train(alpha=0.1, seed=seed)).q).win_rate < 0.7
    )
    first, *_ = lakegame.doctor(run)
    assert (first.cause, first.change) == ("This run was unlucky", {})


def test_sarsa_by_the_cliff_is_doing_what_it_should():
    book = {"algorithm": "sarsa", "alpha": 0.5, "epsilon": 0.1, "episodes": 500}
    [finding] = lakegame.doctor(train("cliff", **book).q, "cliff", **book)
    assert (finding.cause, finding.alarm) == ("SARSA plays safe, as it should", False)


def test_experiments_repeat_a_slider_that_was_moved_but_not_one_moved_after_the_end():
    run = lakegame.Run("lake")
    run.advance(episodes=2000)
    run.change("alpha", 1)
    run.finish()
    run.change("epsilon", 0)
    [finding] = lakegame.doctor(run)
    assert finding.change.keys() == {"alpha"}
    assert "in place of one that ended at 1," in finding.evidence


@pytest.mark.parametrize(
    ("world", "options", "kind"),
    [
        ("lake8", {"max_steps": 100}, "step-limit"),
        ("lake", FIRM | {"rewards": (1, 0, 1), "gamma": 0.9}, "rewards"),
    ],
)
def test_what_holds_back_even_optimal_play_is_no_matter_of_settings(world, options, kind):
    [finding] = lakegame.doctor(train(world, **options))
    assert (finding.kind, finding.change) == (kind, {})


def test_the_step_limit_is_not_blamed_for_a_poor_table():
    q = train("lake8", max_steps=100, episodes=300).q
    assert "step-limit" not in kinds(Subject(make_world("lake8", max_steps=100), q))


def test_settings_that_cannot_have_given_a_table_get_no_advice():
    q = train("taxi", episodes=600).q
    first, *_ = lakegame.doctor(q, "taxi", alpha=0, gamma=0.99, epsilon=0.1, episodes=50)
    assert (first.kind, first.change) == ("not-reproduced", {})


def test_a_course_pickle_gives_its_own_settings(command):
    settings = {"learning_rate": 0.7, "gamma": 0.95, "n_training_episodes": 1000}
    falling = {"max_epsilon": 1.0, "min_epsilon": 0.0, "decay_rate": 0.9}
    world = {"env_id": "FrozenLake-v1", "map_name": "4x4", "slippery": False}
    Path("q.pkl").write_bytes(
        pickle.dumps(world | settings | falling | {"qtable": np.zeros((16, 4))})
    )
    assert command("doctor q.pkl --json").json["findings"][0]["change"] == {"ties": "random"}


def test_experiments_are_bounded_and_can_be_cancelled(monkeypatch):
    subject = Subject.of_run(train("lake", alpha=0))
    (lab := Lab(subject)).cancel()
    with pytest.raises(Cancelled):
        diagnose(subject, lab)
    monkeypatch.setattr(experiments, "MOST_IN_A_RUN", 1000)
    done = []
    assert not diagnose(subject, Lab(subject, done.append))[0].change
    assert max(outcome.steps for each in done for outcome in each.outcomes) <= experiments.CHUNK


@pytest.mark.parametrize(
    ("world", "options"), [("lake", {}), ("lake", FIRM), ("taxi", {}), ("lake-tutorial", {})]
)
def test_healthy_runs_raise_no_alarm_at_any_point(world, options):
    world = make_world(world, **options)
    for seed in range(40):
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
    command("run taxi --episodes 300 --out q.npy")
    out = command("doctor q.npy").out
    assert "round in a loop" in out
    assert "═" in out and "give the settings" in out


def test_train_warns_early_and_one_key_applies_the_winning_experiment():
    game = Game(tab="train", learning={"ties": "first", "epsilon": 0.1}, slippery=False)
    game.mode.to_episode(300)
    game.mode.leave_unexplained()
    assert "Ties always go to the first action" in game.screen()
    assert re.search("✗{8} +as it is.*✓{8} +random ties", game.press("k").words())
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


def test_an_action_with_no_values_is_named():
    never_left = train("lake").q * [0, 1, 1, 1]
    assert kinds(Subject(make_world(), never_left))[0] == "action"


def test_the_bounds_of_a_value_follow_from_the_rewards_and_the_discount():
    checkup = Checkup(Subject.of_run(train("taxi", gamma=0.9, episodes=1)))
    assert checkup.bounds == pytest.approx((-10 / (1 - 0.9), 20))
