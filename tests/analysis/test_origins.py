"""Where a table was learned, told from its values."""

import os

import numpy as np

import lakegame
from lakegame import make_world, solve, train
from lakegame.analysis.doctor.checkup import Checkup
from lakegame.analysis.doctor.diagnose import diagnose, facts
from lakegame.analysis.doctor.subject import Subject
from tests.analysis.known_tables import known_table, taxi_mask

TABLES = 3000 if os.environ.get("LAKEGAME_LONG") else 400
ORIGINS = {"action-order", "mask", "other-ice"}
BUGS = {"nan", "impossible", "no-gamma"}


def first(q, world):
    return diagnose(Subject(make_world(world), q))[0]


def is_false(known):
    """Whether the first finding claims what is not so, or misses why a good table does badly."""
    checkup = Checkup(Subject(known.world, known.q))
    finding = facts(checkup)[0]
    if finding.kind in ORIGINS:
        return not checkup.origin.differences <= known.causes
    if finding.kind in BUGS:
        return not (finding.kind == "impossible" and known.causes & {"rewards", "map"})
    if finding.kind == "healthy":
        best = solve(known.world).score.mean_return
        return lakegame.score(known.q, known.world).mean_return < best - 0.05 * abs(best)
    return bool(known.causes) and known.causes <= {"slips", "order", "mask"} and known.share > 0.95


def test_the_first_finding_is_false_for_one_table_in_a_hundred_at_most():
    tables = [known_table(seed) for seed in range(TABLES)]
    assert sum(bool(known.causes) and known.share > 0.95 for known in tables) > TABLES / 5
    false = [known.about for known in tables if is_false(known)]
    assert len(false) <= TABLES / 100, false


def test_firm_ice_is_not_taken_for_another_order(command):
    settings = "--alpha 0.1 --epsilon 1:0.01 --episodes 10000 --initial-q 0"
    command(f"run lake8 --no-slippery {settings} --out q.npy")
    [finding] = command("doctor q.npy --json").json["findings"]
    assert finding["cause"] == "The table fits play on firm ice"


def test_slips_on_the_cliff_are_not_taken_for_another_order():
    assert first(solve("cliff", slippery=True).q, "cliff").cause.endswith("play with slips")


def test_another_order_and_firm_ice_are_found_together():
    finding = first(solve("lake", slippery=False).q[:, [3, 1, 0, 2]], "lake")
    assert finding.cause == "The table fits another action order, on firm ice"
    assert "q = q[:, [2, 1, 3, 0]]" in finding.fix


def test_a_table_trained_with_the_mask_is_not_said_to_loop():
    finding = first(np.where(taxi_mask(), solve("taxi", 0.9).q, 0), "taxi")
    assert finding.cause == "The table fits play with action_mask"
    assert "Played so, it earns 7.93" in finding.evidence


def test_a_table_that_started_high_is_not_accused():
    assert first(train("lake", initial_q=5, slippery=False).q, "lake").kind == "other-ice"
