"""Training with no step limit either ends or is refused."""

import pytest

from lakegame import InputError, Run, train
from lakegame.training import endless

PAID_TO_STAY = "lake8 --max-steps 0 --rewards 1,-1,0.01 --algorithm sarsa"


@pytest.fixture(autouse=True)
def judged_sooner(monkeypatch):
    monkeypatch.setattr(endless, "STRETCH", 2_000_000)


def test_an_agent_that_is_paid_to_stay_finishes_with_its_defaults(command):
    assert command(f"run {PAID_TO_STAY} --json").json["training"]["episodes"] == 100_000


@pytest.mark.parametrize("line", [f"run {PAID_TO_STAY}", f"compare {PAID_TO_STAY} --threads 1"])
def test_episodes_that_grow_without_bound_are_refused(command, line):
    result = command(f"{line} --initial-q 0 --alpha 0.3:0.003 --epsilon 0.5:0 --decay-over 0.8")
    assert (result.code, result.out) == (2, "")
    assert "Set a step limit" in result.err


def test_advancing_by_episodes_is_refused_too():
    run = Run("lake", slippery=False, max_steps=0, rewards=(1, -1, 1), epsilon=1e-6)
    with pytest.raises(InputError, match="step limit"):
        run.advance(episodes=100_000)


def test_many_episodes_of_random_play_are_only_long():
    run = train("taxi-tutorial", epsilon=1, episodes=3000)
    assert (run.finished, run.steps > 2 * endless.STRETCH) == (True, True)
