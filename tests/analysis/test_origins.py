"""Where a table was learned, told from its values."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import lakegame
from lakegame import make_world, solve, train
from lakegame.analysis.doctor.checkup import Checkup
from lakegame.analysis.doctor.diagnose import causes, diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.worlds.world import World
from tests.analysis.known_tables import known_table, taxi_mask

TABLES = 3000 if os.environ.get("LAKEGAME_LONG") else 400
ORIGINS = {"action-order", "mask", "other-map", "other-rewards", "other-ice"}
BUGS = {"nan", "impossible", "no-fit", "stale", "no-gamma"}


def first(q, world):
    return next(diagnose(Subject(make_world(world), q)))


def is_false(known):
    """Whether the first finding claims what is not so, or misses why a good table does badly."""
    checkup = Checkup(Subject(known.world, known.q))
    finding = next(causes(checkup))
    if finding.kind in ORIGINS:
        return not checkup.origin.differences <= known.causes
    if finding.kind in BUGS:
        return not (finding.kind == "impossible" and "rewards" in known.causes)
    if finding.kind == "healthy":
        best = solve(known.world).score.mean_return
        return lakegame.score(known.q, known.world).mean_return < best - 0.05 * abs(best)
    return bool(known.causes) and known.share > 0.95


def test_the_first_finding_is_false_for_one_table_in_a_hundred_at_most():
    tables = [known_table(seed) for seed in range(TABLES)]
    assert sum(bool(known.causes) and known.share > 0.95 for known in tables) > TABLES / 5
    false = [known.about for known in tables if is_false(known)]
    assert len(false) <= TABLES / 100, false


def test_firm_ice_is_not_taken_for_another_order(command):
    settings = "--alpha 0.1 --epsilon 1:0.01 --episodes 10000 --initial-q 0"
    command(f"run lake8 --no-slippery {settings} --out q.npy")
    [finding] = command("doctor q.npy --json").json["findings"]
    assert finding["cause"] == "The table was learned on firm ice"


def test_slips_on_the_cliff_are_not_taken_for_another_order():
    assert first(solve("cliff", slippery=True).q, "cliff").cause.endswith("learned with slips")


def test_another_order_and_firm_ice_are_found_together():
    finding = first(solve("lake", slippery=False).q[:, [3, 1, 0, 2]], "lake")
    assert finding.cause == "The table fits another action order, on firm ice"
    assert "q = q[:, [2, 1, 3, 0]]" in finding.fix


def test_a_table_trained_with_the_mask_is_not_said_to_loop():
    finding = first(np.where(taxi_mask(), solve("taxi", 0.9).q, 0), "taxi")
    assert finding.cause == "The table was learned with action_mask"
    assert "Played so, it earns 7.93" in finding.evidence


def test_other_rewards_are_named():
    finding = first(solve("lake", 0.9, rewards=(10, -5, -0.1)).q, "lake")
    assert (finding.kind, "--rewards 10,-5,-0.1" in finding.fix) == ("other-rewards", True)


def test_another_map_is_named():
    Path("other.txt").write_text("SHFF\nFFFF\nFFHF\nFFFG")
    finding = first(train("other.txt").q, "lake")
    assert finding.kind == "other-map"
    assert "SHFF / FFFF / FFHF / FFFG" in finding.evidence


def test_the_old_taxi_map_is_named():
    taxi = make_world("taxi")
    next_state = taxi.model.next_state.copy()
    west_of_wall = np.arange(120, 140)
    next_state[west_of_wall, 2, 0], next_state[west_of_wall + 20, 3, 0] = (
        west_of_wall + 20,
        west_of_wall,
    )
    old = World("old", taxi.rules, replace(taxi.model, next_state=next_state))
    finding = first(train(old).q, "taxi")
    assert "Taxi-v2" in finding.evidence
    assert "Played so, it earns 8.46" in finding.evidence


@pytest.mark.parametrize("world", ["lake", "lake8", "taxi"])
def test_it_says_when_no_rules_fit(world):
    q = np.random.default_rng(0).random(solve(world).q.shape)
    assert first(q, world).kind == "no-fit"


def test_a_table_that_started_high_is_not_accused():
    assert first(train("lake", initial_q=5, slippery=False).q, "lake").kind == "other-ice"
